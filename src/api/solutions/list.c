/* Lists solutions, and finds one. */
#include <stdlib.h>
#include <string.h>

#include "api/call.h"
#include "api/counting/verify.h"
#include "boards/construct.h"
#include "engines/backtrack/backtrack.h"
#include "parallel/ordered_listing.h"
#include "platform/clock.h"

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
  const size_t memory = listing->memory + NQ_LISTING_BUFFER_MEMORY;
  nq_status status = nq_call_form_team(call, nq_own_memory(memory, memory));
  if (status != NQ_OK) return status;
  progress p = {.call = call};
  call->team.memory = listing->memory;
  call->team.tick = tick;
  call->team.tick_context = &p;
  status = nq_run_listing(listing, &call->team, visit, user, &p.run);
  result->threads = p.run.team.threads;
  result->warnings = p.run.team.warnings;
  result->cpu_seconds = p.run.team.cpu_seconds;
  result->chunks = p.run.subtrees;
  *solutions = p.run.solutions;
  return status;
}

/* Without a board, it lists the empty one. */
static nq_status list(int n, const nq_board *board, unsigned takes, nq_solution_fn visit,
                      void *user, const nq_options *options, nq_result *result) {
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(
      &call, (nq_request){options, takes | NQ_MAY_BE_TINY, n, NQ_MAX_N, board}, result);
  if (status != NQ_OK) return status;
  if (!visit) return NQ_ERROR_ARGUMENT;
  result->engine = NQ_ENGINE_BACKTRACK;
  result->kernel = NQ_KERNEL_PORTABLE;
  nq_listing *listing =
      board ? nq_completion_listing(board) : nq_solution_listing(n, call.options.unique);
  nq_total solutions = 0;
  status = listing ? run_listing(&call, listing, visit, user, result, &solutions) : NQ_ERROR_MEMORY;
  free(listing);
  return status == NQ_OK ? nq_verify_listing(board ? 0 : n, call.options.unique, solutions, result)
                         : status;
}

nq_status nq_list(int n, nq_solution_fn visit, void *user, const nq_options *options,
                  nq_result *result) {
  return list(n, NULL, NQ_TAKES_UNIQUE, visit, user, options, result);
}

nq_status nq_list_board(const nq_board *board, nq_solution_fn visit, void *user,
                        const nq_options *options, nq_result *result) {
  return list(0, board, 0, visit, user, options, result);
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
  find f = {.columns = columns};
  const nq_status status = list(n, board, 0, columns ? keep_first : NULL, &f, options, result);
  if (f.found) return NQ_OK;
  return status == NQ_OK ? NQ_NO_SOLUTION : status;
}

nq_status nq_first(int n, int32_t *columns, const nq_options *options, nq_result *result) {
  if (!columns || (n >= 1 && n <= NQ_MAX_N)) return search_first(n, NULL, columns, options, result);
  NQ_SCOPED_CALL call;
  const nq_status status = nq_call_begin(
      &call,
      (nq_request){.options = options, .takes = NQ_IS_TINY, .n = n, .largest_n = NQ_MAX_COLUMNS_N},
      result);
  if (status != NQ_OK) return status;
  result->threads = 1;
  nq_construct(n, columns);
  return NQ_OK;
}

nq_status nq_first_board(const nq_board *board, int32_t *columns, const nq_options *options,
                         nq_result *result) {
  NQ_SCOPED_CALL call;
  nq_status status =
      nq_call_begin(&call, (nq_request){options, NQ_IS_TINY, 0, NQ_MAX_N, board}, result);
  if (status != NQ_OK) return status;
  if (!columns) return NQ_ERROR_ARGUMENT;
  result->engine = NQ_ENGINE_BACKTRACK;
  result->kernel = NQ_KERNEL_PORTABLE;
  result->threads = 1;
  status = nq_complete_quickly(
      board, &(nq_workspace){.should_stop = nq_call_poll, .stop_context = &call}, columns);
  result->complete = status == NQ_NO_SOLUTION;
  if (status != NQ_INCOMPLETE) return status;
  const nq_options rest = nq_call_options_left(&call);
  return search_first(board->n, board, columns, &rest, result);
}
