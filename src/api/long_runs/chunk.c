/* Counts or describes one chunk, so that anyone can check one line of a journal. */
#include <inttypes.h>

#include "api/counting/plan_list.h"
#include "core/failure.h"
#include "engines/choice.h"
#include "engines/cross_check.h"
#include "engines/join/join.h"

/* The chunk as a plan of its own. */
typedef struct {
  nq_plan plan;
  nq_call *call;
  nq_problem problem;
  nq_plan *whole;
  uint64_t number;
} chosen_chunk;

/* Free `whole` whatever the status. */
static nq_status open_chunk(chosen_chunk *c, const nq_board *board, const nq_options *options,
                            nq_result *result) {
  const nq_status status =
      nq_call_begin(c->call, (nq_request){options, NQ_TAKES_PLAN, 0, NQ_MAX_N, board}, result);
  if (status != NQ_OK) return status;
  c->problem = nq_choose_engine(nq_problem_of(result->n, board), &c->call->options, NULL);
  c->whole = nq_make_plan(&c->problem, &c->call->target);
  if (!c->whole) return NQ_ERROR_MEMORY;
  result->engine = c->problem.engine;
  result->split = c->problem.split;
  result->kernel = c->call->target.kernel;
  result->chunks_needed = c->whole->chunks;
  if (c->number < c->whole->chunks) return NQ_OK;
  return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                 "this count has %" PRIu64 " chunk%s, numbered from 0, so %" PRIu64 " is none",
                 c->whole->chunks, c->whole->chunks == 1 ? "" : "s", c->number);
}

static double cost_before(const nq_plan *plan, uint64_t index) {
  const chosen_chunk *c = (const chosen_chunk *)plan;
  return nq_plan_cost(c->whole, c->number, c->number + 1) * (double)index / (double)plan->chunks;
}

static nq_status count_as_planned(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                                  nq_total *sum) {
  (void)index;
  const chosen_chunk *c = (const chosen_chunk *)plan;
  return c->whole->count(c->whole, c->number, workspace, sum);
}

static nq_status count_by_search(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                                 nq_total *sum) {
  const chosen_chunk *c = (const chosen_chunk *)plan;
  return nq_search_row_set(&c->problem, c->whole, c->number, index, c->call->target.search,
                           workspace, sum);
}

static nq_status count(chosen_chunk *c, nq_engine method, nq_result *result) {
  c->plan = (nq_plan){
      .chunks = 1, .needs = c->whole->needs, .cost_before = cost_before, .count = count_as_planned};
  if (method == NQ_ENGINE_AUTO || method == c->problem.engine) {
    /* Further threads can only help the one that has the chunk, as its crew. */
    if (c->plan.needs.shared == 0) c->call->options.threads = 1;
    c->plan.needs.crew_size = NQ_MAX_THREADS;
  } else if (method == NQ_ENGINE_BACKTRACK) {
    c->plan.chunks = nq_row_sets_of_chunk(c->whole, c->number);
    c->plan.needs = nq_own_memory(NQ_SEARCH_MEMORY, NQ_SEARCH_MEMORY);
    c->plan.count = count_by_search;
  } else {
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "only a search can count a chunk of the backtrack engine");
  }
  nq_plan_list list = {.call = c->call, .plans = {&c->plan}};
  const nq_status status = nq_run_plan_list(&list, result);
  result->complete = status == NQ_OK;
  if (result->complete) result->count = nq_total_export(list.sums[NQ_MAIN]);
  return status;
}

nq_status nq_count_chunk(const nq_board *board, uint64_t chunk, nq_engine method,
                         const nq_options *options, nq_result *result) {
  NQ_SCOPED_CALL call;
  chosen_chunk c = {.call = &call, .number = chunk};
  nq_status status = open_chunk(&c, board, options, result);
  if (status == NQ_OK) status = count(&c, method, result);
  nq_plan_free(c.whole);
  return status;
}

nq_status nq_describe_chunk(const nq_board *board, uint64_t chunk,
                            void (*describe)(const nq_chunk_description *, void *user), void *user,
                            const nq_options *options, nq_result *result) {
  if (!describe) return NQ_ERROR_ARGUMENT;
  NQ_SCOPED_CALL call;
  chosen_chunk c = {.call = &call, .number = chunk};
  nq_status status = open_chunk(&c, board, options, result);
  if (status == NQ_OK && c.problem.engine != NQ_ENGINE_JOIN)
    status =
        nq_fail(result->message, NQ_ERROR_ARGUMENT, "only a chunk of the join has a description");
  if (status == NQ_OK) status = nq_join_describe(c.whole, chunk, describe, user);
  nq_plan_free(c.whole);
  return status;
}
