#include "api/call.h"

#include <stdlib.h>

#include "api/resources.h"
#include "backtrack/backtrack.h"
#include "core/clock.h"
#include "join/join.h"

static unsigned options_used(const nq_options *options) {
  return (options->engine ? NQ_TAKES_ENGINE : 0) | (options->kernel ? NQ_TAKES_KERNEL : 0) |
         (options->unique ? NQ_TAKES_UNIQUE : 0) |
         (options->double_check ? NQ_TAKES_DOUBLE_CHECK : 0) |
         (options->checkpoint ? NQ_TAKES_CHECKPOINT : 0) | (options->split ? NQ_TAKES_SPLIT : 0);
}

static bool options_valid(const nq_options *options) {
  if (!NQ_RESERVED_IS_ZERO(options) || options->split > NQ_MAX_SPLIT) return false;
  if (options->double_check && (options->engine || options->checkpoint)) return false;
  if (options->shards ? options->shard >= options->shards || options->shards > NQ_MAX_SHARDS ||
                            !options->checkpoint || options->unique
                      : options->shard != 0)
    return false;
  return options->threads >= 0 && options->threads <= NQ_MAX_THREADS && options->time_limit >= 0 &&
         nq_engine_name(options->engine) && nq_kernel_name(options->kernel) &&
         nq_bind_name(options->bind);
}

nq_status nq_call_begin(nq_call *call, const nq_options *options, unsigned takes) {
  *call = (nq_call){.start = nq_wall_seconds()};
  if (options) call->options = *options;
  if (!options_valid(&call->options) || options_used(&call->options) & ~takes)
    return NQ_ERROR_ARGUMENT;
  if (!nq_find_target(call->options.kernel, &call->target)) return NQ_ERROR_KERNEL;
  call->engine = call->options.engine == NQ_ENGINE_AUTO ? NQ_ENGINE_JOIN : call->options.engine;
  if (takes & NQ_IS_TINY && call->options.bind == NQ_BIND_AUTO &&
      (call->options.threads ? call->options.threads : nq_omp_num_threads()) <= 1)
    call->options.threads = 1;
  else
    call->topology = nq_topology_open();
  nq_survey_machine(call->topology, "", &call->machine);
  return NQ_OK;
}

void nq_call_end(nq_call *call) {
  nq_topology_close(call->topology);
  free(call->places);
}

void nq_call_take_part(nq_call *call, int part, int parts) {
  if (parts == 1) return;
  bool own_cores = call->topology && nq_topology_keep_part(call->topology, part, parts);
  if (own_cores && call->options.bind == NQ_BIND_AUTO) call->options.bind = NQ_BIND_SPREAD;
  nq_survey_machine(call->topology, "", &call->machine);
  nq_share_limits(&call->machine, parts, own_cores);
}

nq_status nq_call_form_team(nq_call *call, size_t least_memory, size_t memory) {
  free(call->places);
  call->places = NULL;
  nq_share share;
  nq_status status = nq_share_out(&call->machine, &call->options, least_memory, memory, &share);
  call->least_memory = share.least_memory;
  if (status != NQ_OK) return status;
  call->team = (nq_team){.threads = share.threads, .memory = share.arena};
  if (!share.bind) return NQ_OK;
  if (!call->topology) {
    call->warnings |= NQ_WARNING_NOT_BOUND;
    return NQ_OK;
  }
  nq_bind order = call->options.bind == NQ_BIND_COMPACT ? NQ_BIND_COMPACT : NQ_BIND_SPREAD;
  call->places = malloc(share.threads * sizeof *call->places);
  if (!call->places || !nq_topology_place(call->topology, order, share.threads, call->places))
    return NQ_ERROR_MEMORY;
  call->team.places = call->places;
  call->team.bind_in = call->topology;
  return NQ_OK;
}

double nq_call_parallelism(const nq_call *call, int threads) {
  double cpus = NQ_MIN(threads, call->machine.cpus);
  return call->machine.cpu_quota > 0 ? NQ_MIN(cpus, call->machine.cpu_quota) : cpus;
}

bool nq_call_report(const nq_call *call, double fraction, double seconds_left) {
  const nq_options *options = &call->options;
  nq_progress progress = {.fraction = NQ_MIN(fraction, 1),
                          .seconds = nq_wall_seconds() - call->start,
                          .seconds_left = seconds_left};
  if (options->progress && options->progress(&progress, options->user)) return true;
  return options->time_limit > 0 && progress.seconds >= options->time_limit;
}

bool nq_timed_call_tick(void *timed_call) {
  const nq_timed_call *timed = timed_call;
  double elapsed = nq_wall_seconds() - timed->call->start;
  if (elapsed >= timed->seconds) return nq_call_report(timed->call, timed->seconds > 0, -1);
  return nq_call_report(timed->call, elapsed / timed->seconds, timed->seconds - elapsed);
}

double nq_call_seconds_left(const nq_call *call, double parallelism, double done, double cost) {
  /* Seconds for a unit of cost: a guess at first, which measurement soon outweighs. */
  const double guess_weight = 1;
  double pace = call->target.slowness / parallelism;
  if (done > 0)
    pace = (nq_wall_seconds() - call->start + guess_weight) / (done + guess_weight / pace);
  return NQ_MAX(cost - done, 0) * pace;
}

nq_problem nq_call_problem(const nq_call *call, int n) {
  return nq_empty_board(n, call->engine, (int)call->options.split);
}

static nq_plan *backtrack_plan(const nq_problem *problem, nq_search search) {
  if (problem->board.n) return nq_completion_plan(&problem->board, search);
  if (problem->slice.n) return nq_backtrack_slice_plan(&problem->slice, search);
  return nq_backtrack_plan(problem->n, search);
}

nq_plan *nq_make_plan(const nq_problem *problem, const nq_target *target) {
  nq_plan *plan = problem->engine == NQ_ENGINE_JOIN ? nq_join_plan(problem, target->join)
                                                    : backtrack_plan(problem, target->search);
  if (plan) plan->split = problem->split;
  return plan;
}
