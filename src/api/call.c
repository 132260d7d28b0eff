#include "api/call.h"

#include <float.h>
#include <stdlib.h>

#include "engines/choice.h"
#include "parallel/crew_choice.h"
#include "parallel/resources.h"
#include "platform/clock.h"
#include "platform/host.h"

static nq_status check_request(nq_request *request, char *message) {
  nq_status status = NQ_OK;
  if (request->board)
    status = nq_check_board_options(request->board, request->options, message);
  else if (request->largest_n)
    status = nq_check_size(request->n, request->largest_n, message);
  if (status != NQ_OK) return status;
  if (request->takes & NQ_MAY_BE_TINY) {
    const nq_problem problem = nq_problem_of(request->n, request->board);
    if (nq_is_tiny(&problem)) request->takes |= NQ_IS_TINY;
  }
  return nq_check_options_of(request->options, request->takes, message);
}

nq_status nq_call_begin(nq_call *call, nq_request request, nq_result *result) {
  *call = (nq_call){.result = result, .start = nq_wall_seconds()};
  if (!result) return NQ_ERROR_ARGUMENT;
  if (request.board) request.n = request.board->n;
  *result = (nq_result){.n = request.n};
  if (request.options) call->options = *request.options;
  const nq_status status = check_request(&request, result->message);
  if (status != NQ_OK) return status;
  call->must_bind = call->options.bind != NQ_BIND_AUTO;
  nq_find_target(call->options.kernel, &call->target);
  call->engine = call->options.engine == NQ_ENGINE_AUTO ? NQ_ENGINE_JOIN : call->options.engine;
  if (request.takes & NQ_IS_TINY && call->options.bind == NQ_BIND_AUTO &&
      (call->options.threads ? call->options.threads : nq_omp_num_threads()) <= 1) {
    call->machine = (nq_info){.cores = 1, .cpus = 1, .threads = 1};
    call->is_tiny = true;
    return NQ_OK;
  }
  call->topology = nq_topology_open();
  nq_inspect_machine(call->topology, "", &call->machine);
  return NQ_OK;
}

void nq_call_end(nq_call *call) {
  nq_topology_close(call->topology);
  free(call->places);
  free(call->leaders);
  if (!call->result) return;
  call->result->warnings |= call->warnings;
  call->result->seconds = nq_call_seconds(call);
}

nq_options nq_call_options_left(const nq_call *call) {
  nq_options options = call->options;
  /* Zero would mean no limit. */
  if (options.time_limit > 0)
    options.time_limit = NQ_MAX(options.time_limit - nq_call_seconds(call), DBL_MIN);
  return options;
}

void nq_call_share_machine(nq_call *call, nq_neighbours neighbours) {
  bool own_cores = neighbours.on_same_cpus == 1;
  if (!own_cores && call->topology &&
      nq_topology_keep_share(call->topology, neighbours.index, neighbours.on_same_cpus)) {
    own_cores = true;
    if (call->options.bind == NQ_BIND_AUTO) call->options.bind = NQ_BIND_SPREAD;
    nq_inspect_machine(call->topology, "", &call->machine);
  }
  nq_share_limits(&call->machine, neighbours, own_cores);
}

static bool place_team(nq_call *call) {
  nq_team *team = &call->team;
  if (!call->topology) {
    call->warnings |= NQ_WARNING_NOT_BOUND;
    return true;
  }
  nq_bind order = call->options.bind == NQ_BIND_COMPACT ? NQ_BIND_COMPACT : NQ_BIND_SPREAD;
  team->places = call->places = malloc(team->threads * sizeof *call->places);
  if (nq_topology_can_bind(call->topology))
    team->bind_in = call->topology;
  else if (call->must_bind)
    call->warnings |= NQ_WARNING_NOT_BOUND;
  return call->places && nq_topology_place(call->topology, order, team->threads, call->places);
}

static bool form_crews(nq_call *call) {
  nq_team *team = &call->team;
  team->leaders = call->leaders = malloc(team->threads * sizeof *call->leaders);
  team->crew_memory = call->share.crew_arena;
  call->share.crews =
      call->leaders ? nq_choose_crews(team->places, team->threads, call->share.crews, call->leaders)
                    : 0;
  return call->share.crews > 0;
}

nq_status nq_call_form_team(nq_call *call, nq_memory_needs needs) {
  free(call->places);
  free(call->leaders);
  call->places = NULL;
  call->leaders = NULL;
  /* A larger arena would get huge pages, which take longer to clear than the job does. */
  if (call->is_tiny) needs = nq_own_memory(needs.least, needs.least);
  nq_share *share = &call->share;
  nq_options options = call->options;
  options.memory =
      NQ_MAX(nq_memory_limit(&call->machine, &options), call->memory_held + 1) - call->memory_held;
  nq_info machine = call->machine;
  machine.address_limit = nq_address_space_left();
  const nq_status status = nq_share_out(&machine, &options, needs, share);
  call->result->least_memory = share->least_memory + call->memory_held;
  if (status != NQ_OK) return status;
  if (share->fewer_threads) call->warnings |= NQ_WARNING_FEWER_THREADS;
  call->team = (nq_team){.threads = share->threads, .memory = share->arena};
  if (call->topology)
    call->team.cache_bytes = nq_topology_cache_share(call->topology, share->threads);
  return (!share->bind || place_team(call)) && (!share->crews || form_crews(call))
             ? NQ_OK
             : NQ_ERROR_MEMORY;
}

double nq_call_parallelism(const nq_call *call, int threads) {
  double cpus = NQ_MIN(threads, call->machine.cpus);
  return call->machine.cpu_quota > 0 ? NQ_MIN(cpus, call->machine.cpu_quota) : cpus;
}

bool nq_call_report(const nq_call *call, double fraction, double seconds_left) {
  const nq_options *options = &call->options;
  nq_progress progress = {.fraction = NQ_MIN(fraction, 1),
                          .seconds = nq_call_seconds(call),
                          .seconds_left = seconds_left};
  if (options->progress && options->progress(&progress, options->user)) return true;
  return options->time_limit > 0 && progress.seconds >= options->time_limit;
}

bool nq_call_report_share(const nq_call *call, double share) {
  const double seconds = nq_call_seconds(call);
  return nq_call_report(call, share, share > 0 ? seconds * (1 - share) / share : -1);
}

bool nq_call_poll(void *call) {
  nq_call *c = call;
  if (nq_wall_seconds() < c->next_poll) return false;
  c->next_poll = nq_wall_seconds() + 0.1;
  return nq_call_report(c, 0, -1);
}

nq_source nq_call_source(nq_call *call, const char *path) {
  return (nq_source){.path = path, .should_stop = nq_call_poll, .stop_context = call};
}

bool nq_timed_call_tick(void *timed_call) {
  nq_timed_call *timed = timed_call;
  const double now = nq_wall_seconds();
  const double elapsed = now - timed->call->start;
  if (elapsed >= timed->seconds
          ? nq_call_report(timed->call, timed->seconds > 0, -1)
          : nq_call_report(timed->call, elapsed / timed->seconds, timed->seconds - elapsed))
    return true;
  return timed->overdue = timed->deadline > 0 && now >= timed->deadline;
}

nq_problem nq_call_problem(const nq_call *call, int n) {
  return nq_empty_board(n, call->engine, (int)call->options.split);
}
