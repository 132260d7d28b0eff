#include <math.h>

#include "call/call.h"
#include "call/pose.h"
#include "core/clock.h"
#include "run/sampling.h"

/* Samples are skewed, so an interval from a few of them misses too often. */
static bool reliable(const nq_sample_report *report) {
  return report->samples >= 20 && report->interval.high <= 1.5 * report->interval.value;
}

static nq_interval scaled(nq_interval interval, double factor) {
  return (nq_interval){interval.value * factor, interval.low * factor, interval.high * factor};
}

/* A record is "chunk", three numbers and a checksum. */
static uint64_t journal_bytes(double chunks, double count, double seconds) {
  if (chunks == 0) return 0;
  const double digits =
      log10(chunks + 1) + log10(count / chunks + 1) + log10(1e6 * seconds / chunks + 1);
  return (uint64_t)(chunks * (19 + digits));
}

/* With `cores`, the count is planned for another machine, of which only `memory` is known. The
 * samples then get no larger arenas than it would have, so that they show what the cap costs. */
static nq_status form_team(nq_call *call, nq_memory_needs needs, nq_share *planned) {
  const int cores = (int)call->options.cores;
  if (cores) {
    const nq_info other = {.numa_nodes = 1, .cores = cores, .cpus = cores, .threads = cores};
    const nq_status status =
        nq_share_out(&other, &(nq_options){.memory = call->options.memory}, needs, planned);
    call->least_memory = planned->least_memory;
    if (status != NQ_OK) return status;
    needs.wanted = planned->arena + planned->crew_arena;
    needs.shared = planned->crew_arena;
  }
  const nq_status status = nq_call_form_team(call, needs);
  if (!cores) *planned = call->share;
  return status;
}

static void summarise(const nq_call *call, const nq_plan *plan, const nq_share *planned,
                      const nq_sample_report *count, const nq_sample_report *time,
                      nq_estimate_result *result) {
  /* Machines differ from the model's by about this much. */
  const nq_interval spread = {1, 0.25, 8};
  const bool elsewhere = call->options.cores > 0;
  result->threads = elsewhere ? planned->threads : NQ_MAX(count->team.threads, 1);
  result->warnings = call->warnings | count->team.warnings | time->team.warnings;
  result->count = count->interval;
  result->core_seconds =
      time->samples ? time->interval
                    : scaled(spread, call->target.slowness * nq_plan_cost(plan, 0, plan->chunks));
  result->wall_seconds =
      scaled(result->core_seconds,
             1 / (elsewhere ? result->threads : nq_call_parallelism(call, result->threads)));
  result->memory = nq_share_bytes(planned);
  result->count_samples = count->samples;
  result->time_samples = time->samples;
  result->reliable = plan->chunks == 0 || (reliable(count) && reliable(time));
  result->chunks = plan->chunks;
  result->journal_bytes =
      journal_bytes((double)plan->chunks, result->count.value, result->core_seconds.value);
}

static nq_status sample(nq_call *call, const nq_plan *plan, double seconds, uint64_t seed,
                        nq_estimate_result *result) {
  nq_share planned;
  nq_status status = form_team(call, plan->needs, &planned);
  result->least_memory = call->least_memory;
  if (status != NQ_OK) return status;
  nq_timed_call t = {.call = call, .seconds = seconds};
  call->team.tick = nq_timed_call_tick;
  call->team.tick_context = &t;
  /* A small plan has little more to show once each chunk has come up a few times. */
  nq_sampling sampling = {NQ_PROBE_SUM, seed, seconds / 4, 256 + NQ_MIN(plan->chunks, 8000) * 8};
  nq_sample_report count;
  nq_sample_report time = {0};
  status = nq_sample_plan(plan, &call->team, sampling, &count);
  sampling.goal = NQ_PROBE_CPU_SECONDS;
  sampling.seconds = seconds - (nq_wall_seconds() - call->start);
  /* At large n one probe of time can take far longer than was asked for. */
  t.deadline = call->start + fmax(1.7 * seconds, 0.5);
  if (status == NQ_OK) status = nq_sample_plan(plan, &call->team, sampling, &time);
  if (status == NQ_STOPPED && t.overdue) status = NQ_OK;
  if (status == NQ_OK || status == NQ_STOPPED)
    summarise(call, plan, &planned, &count, &time, result);
  return status;
}

static nq_status estimate(int n, const nq_board *board, double seconds, uint64_t seed,
                          const nq_options *options, nq_estimate_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_estimate_result){0};
  char unread[NQ_MESSAGE_SIZE];
  if (!(seconds > 0) || (board ? nq_check_board_options(board, options, unread)
                               : nq_check_size(n, NQ_MAX_N, unread)) == NQ_ERROR_ARGUMENT)
    return NQ_ERROR_ARGUMENT;
  nq_call call;
  nq_status status = nq_call_begin(&call, options, NQ_TAKES_PLAN | NQ_TAKES_CORES, NULL);
  if (status == NQ_OK) {
    const nq_problem problem = nq_pose_problem(n, board, options);
    result->engine = problem.engine;
    result->kernel = call.target.kernel;
    nq_plan *plan = nq_make_plan(&problem, &call.target);
    status = plan ? sample(&call, plan, seconds, seed, result) : NQ_ERROR_MEMORY;
    nq_plan_free(plan);
  }
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}

nq_status nq_estimate(int n, double seconds, uint64_t seed, const nq_options *options,
                      nq_estimate_result *result) {
  return estimate(n, NULL, seconds, seed, options, result);
}

nq_status nq_estimate_board(const nq_board *board, double seconds, uint64_t seed,
                            const nq_options *options, nq_estimate_result *result) {
  return estimate(board ? board->n : 0, board, seconds, seed, options, result);
}
