#include "api/call.h"
#include "api/resources.h"
#include "core/clock.h"
#include "run/sampling.h"

/* Below this, intervals hold the true value too seldom: the samples are skewed. */
enum { RELIABLE_SAMPLES = 30 };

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
  size_t most_samples = 256 + NQ_MIN(plan->chunks, 8000) * 8;
  nq_sample_report report;
  status = nq_sample_plan(plan, &call->team, seconds - (nq_wall_seconds() - call->start),
                          most_samples, seed, &report);

  result->threads = report.team.threads;
  result->warnings = call->warnings | report.team.warnings;
  if (status != NQ_OK) return status;
  result->count = report.count;
  result->core_seconds = report.cpu_seconds;
  result->wall_seconds = scaled(report.cpu_seconds, 1 / nq_call_parallelism(call, result->threads));
  result->memory =
      nq_memory_overhead(result->threads) + (uint64_t)call->team.memory * result->threads;
  result->samples = report.samples;
  result->reliable = plan->chunks == 0 || report.samples >= RELIABLE_SAMPLES;
  return NQ_OK;
}

nq_status nq_estimate(int n, double seconds, uint64_t seed, const nq_options *options,
                      nq_estimate_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_estimate_result){0};
  if (n < 1 || n > NQ_MAX_N || !(seconds > 0) ||
      (options && (options->unique || options->double_check)))
    return NQ_ERROR_ARGUMENT;
  nq_call call;
  nq_status status = nq_call_begin(&call, options);
  if (status == NQ_OK) {
    result->engine = call.engine;
    result->kernel = call.target.kernel;
    nq_plan *plan = nq_call_board_plan(&call, call.engine, n);
    status = plan ? estimate(&call, plan, seconds, seed, result) : NQ_ERROR_MEMORY;
    nq_plan_free(plan);
  }
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}
