/* Counts or describes one chunk, so that anyone can check one line of a journal. */
#include <inttypes.h>
#include <stdlib.h>

#include "call/pose.h"
#include "checks/by_search.h"
#include "core/clock.h"
#include "core/failure.h"
#include "counting/stages.h"
#include "join/join.h"

/* The chunk as a plan. A search takes it one A and one B at a time. */
typedef struct {
  nq_plan plan;
  nq_call call;
  nq_problem problem;
  nq_plan *whole;
  uint64_t number;
} chosen_chunk;

static nq_status open_chunk(chosen_chunk *c, const nq_board *board, const nq_options *options,
                            nq_result *result) {
  *result = (nq_result){.n = board ? board->n : 0};
  nq_status status = nq_call_begin(&c->call, options, NQ_TAKES_PLAN, result->message);
  if (status == NQ_OK) status = nq_check_board_options(board, options, result->message);
  if (status != NQ_OK) return status;
  c->problem = nq_pose_problem(nq_ask(result->n, board), &c->call.options, NULL);
  c->whole = nq_make_plan(&c->problem, &c->call.target);
  if (!c->whole) return NQ_ERROR_MEMORY;
  result->engine = c->problem.engine;
  result->split = c->problem.split;
  result->kernel = c->call.target.kernel;
  result->chunks_needed = c->whole->chunks;
  if (c->number < c->whole->chunks) return NQ_OK;
  return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                 "this count has %" PRIu64 " chunk%s, numbered from 0, so %" PRIu64 " is none",
                 c->whole->chunks, c->whole->chunks == 1 ? "" : "s", c->number);
}

static void close_chunk(chosen_chunk *c, nq_result *result) {
  nq_plan_free(c->whole);
  nq_call_end(&c->call);
  result->seconds = nq_wall_seconds() - c->call.start;
}

static double cost_before(const nq_plan *plan, uint64_t part) {
  const chosen_chunk *c = (const chosen_chunk *)plan;
  return nq_plan_cost(c->whole, c->number, c->number + 1) * (double)part / (double)plan->chunks;
}

static nq_status count_as_planned(const nq_plan *plan, uint64_t part, nq_workspace *workspace,
                                  nq_total *sum) {
  (void)part;
  const chosen_chunk *c = (const chosen_chunk *)plan;
  return c->whole->count(c->whole, c->number, workspace, sum);
}

static nq_status count_by_search(const nq_plan *plan, uint64_t part, nq_workspace *workspace,
                                 nq_total *sum) {
  const chosen_chunk *c = (const chosen_chunk *)plan;
  nq_tile tile = nq_layout_tile(c->whole->layout, c->number);
  const int a_count = tile.lists[NQ_A].count;
  tile.lists[NQ_A] = nq_part_of(tile.lists[NQ_A], 1, (int)(part % a_count));
  tile.lists[NQ_B] = nq_part_of(tile.lists[NQ_B], 1, (int)(part / a_count));
  nq_searched searched;
  const nq_status status =
      nq_search_tile(&c->problem, &tile, c->call.target.search, workspace, &searched);
  *sum = searched.sum;
  return status;
}

static nq_status count(chosen_chunk *c, nq_engine method, nq_result *result) {
  c->plan = (nq_plan){
      .chunks = 1, .needs = c->whole->needs, .cost_before = cost_before, .count = count_as_planned};
  if (method == NQ_ENGINE_AUTO || method == c->problem.engine) {
    /* Further threads can only help the one that has the chunk, as its crew. */
    if (c->plan.needs.shared == 0) c->call.options.threads = 1;
    c->plan.needs.crew_size = NQ_MAX_THREADS;
  } else if (method == NQ_ENGINE_BACKTRACK) {
    const nq_tile tile = nq_layout_tile(c->whole->layout, c->number);
    c->plan.chunks = (uint64_t)tile.lists[NQ_A].count * tile.lists[NQ_B].count;
    c->plan.needs = nq_own_memory(NQ_SEARCH_MEMORY, NQ_SEARCH_MEMORY);
    c->plan.count = count_by_search;
  } else {
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "only a search can count a chunk of the backtrack engine");
  }
  nq_stages stages = {.call = &c->call, .plans = {&c->plan}};
  const nq_status status = nq_run_stages(&stages, result);
  result->complete = status == NQ_OK;
  if (result->complete) result->count = nq_total_export(stages.sums[NQ_MAIN]);
  return status;
}

nq_status nq_count_chunk(const nq_board *board, uint64_t chunk, nq_engine method,
                         const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  chosen_chunk c = {.number = chunk};
  nq_status status = open_chunk(&c, board, options, result);
  if (status == NQ_OK) status = count(&c, method, result);
  close_chunk(&c, result);
  return status;
}

static nq_status describe_tile(const nq_tile *tile,
                               void (*describe)(const nq_chunk_description *, void *), void *user) {
  size_t count = 0;
  for (int list = 0; list < NQ_LISTS; list++) count += tile->lists[list].count;
  nq_line_set *const all = malloc(count * sizeof *all);
  if (!all) return NQ_ERROR_MEMORY;
  nq_square moves[NQ_MAX_N * NQ_MAX_N];
  nq_chunk_description description = {
      .weight = tile->weight, .colour = tile->parity[NQ_A] ^ tile->parity[NQ_C], .moves = moves};
  for (int position = 0; position < nq_position_count(tile); position++)
    if (nq_second_colour(tile, position, &(nq_colour){0}))
      moves[description.move_count++] =
          (nq_square){nq_move_of(tile, NQ_A, position), nq_move_of(tile, NQ_C, position)};
  nq_line_set *next = all;
  for (int list = 0; list < NQ_LISTS; list++) {
    const nq_sets sets = tile->lists[list];
    description.lists[list] = (struct nq_line_sets){next, sets.count, tile->ranked[list]};
    for (int i = 0; i < sets.count; i++)
      *next++ = (nq_line_set){nq_tile_lines(tile, list, i), list == NQ_B ? 1 : sets.sets[i].weight,
                              sets.sets[i].key};
  }
  describe(&description, user);
  free(all);
  return NQ_OK;
}

nq_status nq_describe_chunk(const nq_board *board, uint64_t chunk,
                            void (*describe)(const nq_chunk_description *, void *user), void *user,
                            const nq_options *options, nq_result *result) {
  if (!result || !describe) return NQ_ERROR_ARGUMENT;
  chosen_chunk c = {.number = chunk};
  nq_status status = open_chunk(&c, board, options, result);
  if (status == NQ_OK && !c.whole->layout)
    status =
        nq_fail(result->message, NQ_ERROR_ARGUMENT, "only a chunk of the join has a description");
  if (status == NQ_OK) {
    const nq_tile tile = nq_layout_tile(c.whole->layout, chunk);
    status = describe_tile(&tile, describe, user);
  }
  close_chunk(&c, result);
  return status;
}
