#include "api/call.h"
#include "api/resources.h"
#include "core/clock.h"
#include "run/sampling.h"

/* Samples are skewed, so an interval from a few of them misses too often. */
static bool reliable(const nq_sample_report *report) {
  return report->samples >= 20 && report->interval.high <= 1.5 * report->interval.value;
}

static nq_interval scaled(nq_interval interval, double factor) {
  return (nq_interval){interval.value * factor, interval.low * factor, interval.high * factor};
}

static nq_status estimate(nq_call *call, const nq_plan *plan, double seconds, uint64_t seed,
                          nq_estimate_result *result) {
  nq_status status = nq_call_form_team(call, plan->least_memory, plan->memory);
  result->least_memory = call->least_memory;
  if (status != NQ_OK) return status;
  call->team.tick = nq_timed_call_tick;
  call->team.tick_context = &(nq_timed_call){call, seconds};
  /* A small plan has little more to show once each chunk has come up a few times. */
  nq_sampling sampling = {NQ_PROBE_SUM, seed, seconds / 4, 256 + NQ_MIN(plan->chunks, 8000) * 8};
  nq_sample_report count;
  status = nq_sample_plan(plan, &call->team, sampling, &count);
  if (status != NQ_OK) return status;
  sampling.goal = NQ_PROBE_CPU_SECONDS;
  sampling.seconds = seconds - (nq_wall_seconds() - call->start);
  nq_sample_report time;
  status = nq_sample_plan(plan, &call->team, sampling, &time);
  result->threads = time.team.threads;
  result->warnings = call->warnings | time.team.warnings;
  if (status != NQ_OK) return status;

  result->count = count.interval;
  result->core_seconds = time.interval;
  result->wall_seconds = scaled(time.interval, 1 / nq_call_parallelism(call, result->threads));
  result->memory =
      nq_memory_overhead(result->threads) + (uint64_t)call->team.memory * result->threads;
  result->count_samples = count.samples;
  result->time_samples = time.samples;
  result->reliable = plan->chunks == 0 || (reliable(&count) && reliable(&time));
  return NQ_OK;
}

nq_status nq_estimate(int n, double seconds, uint64_t seed, const nq_options *options,
                      nq_estimate_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_estimate_result){0};
  if (n < 1 || n > NQ_MAX_N || !(seconds > 0)) return NQ_ERROR_ARGUMENT;
  nq_call call;
  nq_status status =
      nq_call_begin(&call, options, NQ_TAKES_ENGINE | NQ_TAKES_KERNEL | NQ_TAKES_SPLIT);
  if (status == NQ_OK) {
    result->engine = call.engine;
    result->kernel = call.target.kernel;
    const nq_problem problem = nq_call_problem(&call, n);
    nq_plan *plan = nq_make_plan(&problem, &call.target);
    status = plan ? estimate(&call, plan, seconds, seed, result) : NQ_ERROR_MEMORY;
    nq_plan_free(plan);
  }
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}
