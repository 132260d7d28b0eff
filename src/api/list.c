/* Lists solutions, and finds one. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "backtrack/backtrack.h"
#include "boards/construct.h"
#include "call/call.h"
#include "call/pose.h"
#include "checks/verify.h"
#include "core/clock.h"
#include "run/window.h"

typedef struct {
  const nq_call *call;
  nq_listing_run run;
} progress;

static bool tick(void *context) {
  const progress *p = context;
  return nq_call_report_share(p->call, p->run.share);
}

static nq_status run_listing(nq_call *call, nq_listing *listing, nq_solution_fn visit, void *user,
                             nq_result *result, nq_total *solutions) {
  const size_t memory = listing->memory + NQ_WINDOW_MEMORY;
  nq_status status = nq_call_form_team(call, nq_own_memory(memory, memory));
  result->least_memory = call->least_memory;
  if (status != NQ_OK) return status;
  progress p = {.call = call};
  call->team.memory = listing->memory;
  call->team.tick = tick;
  call->team.tick_context = &p;
  status = nq_run_listing(listing, &call->team, visit, user, &p.run);
  result->threads = p.run.team.threads;
  result->warnings = call->warnings | p.run.team.warnings;
  result->cpu_seconds = p.run.team.cpu_seconds;
  result->chunks = p.run.parts;
  *solutions = p.run.solutions;
  return status;
}

static nq_status check_problem(int n, const nq_board *board, const nq_options *options,
                               char *message) {
  return board ? nq_check_board_options(board, options, message)
               : nq_check_size(n, NQ_MAX_N, message);
}

/* Without a board, it lists the empty one. */
static nq_status list(int n, const nq_board *board, unsigned takes, nq_solution_fn visit,
                      void *user, const nq_options *options, nq_result *result) {
  *result = (nq_result){.n = n, .engine = NQ_ENGINE_BACKTRACK, .kernel = NQ_KERNEL_PORTABLE};
  if (!visit || check_problem(n, board, options, result->message) != NQ_OK)
    return NQ_ERROR_ARGUMENT;
  nq_call call;
  const nq_problem problem = nq_ask(n, board);
  nq_status status = nq_call_begin(&call, options, takes | (nq_is_tiny(&problem) ? NQ_IS_TINY : 0),
                                   result->message);
  nq_total solutions = 0;
  if (status == NQ_OK) {
    nq_listing *listing =
        board ? nq_completion_listing(board) : nq_solution_listing(n, call.options.unique);
    status =
        listing ? run_listing(&call, listing, visit, user, result, &solutions) : NQ_ERROR_MEMORY;
    free(listing);
  }
  if (status == NQ_OK)
    status = nq_verify_listing(board ? 0 : n, call.options.unique, solutions, result);
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}

nq_status nq_list(int n, nq_solution_fn visit, void *user, const nq_options *options,
                  nq_result *result) {
  return result ? list(n, NULL, NQ_TAKES_UNIQUE, visit, user, options, result) : NQ_ERROR_ARGUMENT;
}

nq_status nq_list_board(const nq_board *board, nq_solution_fn visit, void *user,
                        const nq_options *options, nq_result *result) {
  return result ? list(board ? board->n : 0, board, 0, visit, user, options, result)
                : NQ_ERROR_ARGUMENT;
}

typedef struct {
  int32_t *columns;
  bool found;
} find;

static int keep_first(const int32_t *columns, int n, void *user) {
  find *f = user;
  memcpy(f->columns, columns, n * sizeof *columns);
  f->found = true;
  return 1;
}

static nq_status search_first(int n, const nq_board *board, int32_t *columns,
                              const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  find f = {.columns = columns};
  const nq_status status = list(n, board, 0, columns ? keep_first : NULL, &f, options, result);
  if (f.found) return NQ_OK;
  return status == NQ_OK ? NQ_NO_SOLUTION : status;
}

nq_status nq_first(int n, int32_t *columns, const nq_options *options, nq_result *result) {
  if (!columns || !result || (n >= 1 && n <= NQ_MAX_N))
    return search_first(n, NULL, columns, options, result);
  *result = (nq_result){.n = n, .threads = 1};
  if (nq_check_size(n, NQ_MAX_COLUMNS_N, result->message) != NQ_OK) return NQ_ERROR_ARGUMENT;
  nq_call call;
  const nq_status status = nq_call_begin(&call, options, NQ_IS_TINY, result->message);
  if (status == NQ_OK) nq_construct(n, columns);
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}

nq_status nq_first_board(const nq_board *board, int32_t *columns, const nq_options *options,
                         nq_result *result) {
  if (!board || !columns || !result) return search_first(0, NULL, columns, options, result);
  const double start = nq_wall_seconds();
  *result = (nq_result){
      .n = board->n, .engine = NQ_ENGINE_BACKTRACK, .kernel = NQ_KERNEL_PORTABLE, .threads = 1};
  nq_call call = {.options = options ? *options : (nq_options){0}, .start = start};
  nq_status status = nq_check_board_options(board, options, result->message);
  if (status == NQ_OK) status = nq_check_options_of(options, 0, result->message);
  if (status == NQ_OK)
    status = nq_complete_quickly(
        board, &(nq_workspace){.should_stop = nq_call_poll, .stop_context = &call}, columns);
  result->complete = status == NQ_NO_SOLUTION;
  if (status == NQ_INCOMPLETE) {
    nq_options rest = call.options;
    if (rest.time_limit > 0)
      rest.time_limit = fmax(rest.time_limit - (nq_wall_seconds() - start), DBL_MIN);
    status = search_first(board->n, board, columns, &rest, result);
  }
  result->seconds = nq_wall_seconds() - start;
  return status;
}
