#include <stdlib.h>

#include "engines/join/chunk.h"
#include "engines/join/join.h"
#include "engines/join/model.h"
#include "engines/join/probes.h"

typedef struct {
  nq_plan plan;
  nq_tiling tiling;
  const nq_join_kernel *kernel;
} join_plan;

static double cost_before(const nq_plan *plan, uint64_t number) {
  const nq_tiling *tiling = nq_tiling_of(plan);
  if (number == tiling->chunks) return tiling->cost;
  const nq_strip *strip = nq_tiling_strip(tiling, number);
  return strip->cost_before + strip->chunk_cost * (double)(number - strip->first_chunk);
}

static nq_status count(const nq_plan *plan, uint64_t number, nq_workspace *workspace,
                       nq_total *sum) {
  const join_plan *join = (const join_plan *)plan;
  nq_chunk chunk = nq_tiling_chunk(&join->tiling, number);
  return nq_count_cached(join->kernel, &chunk, workspace, sum);
}

static uint64_t first_sibling(const nq_plan *plan, uint64_t number) {
  return nq_tiling_chunk(nq_tiling_of(plan), number).first_sibling;
}

static int layer(const nq_plan *plan, uint64_t chunk) {
  const nq_tile *tile = &nq_tiling_strip(nq_tiling_of(plan), chunk)->whole;
  const int queens = nq_tile_queens(tile, NQ_A) + nq_tile_queens(tile, NQ_B);
  return NQ_MAX(queens, tile->n - queens);
}

const nq_tiling *nq_tiling_of(const nq_plan *plan) {
  return plan->count == count ? &((const join_plan *)plan)->tiling : NULL;
}

static nq_status probe(const nq_plan *plan, uint64_t number, nq_probe_goal goal, nq_random *random,
                       nq_workspace *workspace, double *estimate) {
  const join_plan *join = (const join_plan *)plan;
  nq_chunk chunk = nq_tiling_chunk(&join->tiling, number);
  return (goal == NQ_PROBE_SUM ? nq_probe_sum : nq_probe_seconds)(join->kernel, &chunk, random,
                                                                  workspace, estimate);
}

static void destroy(nq_plan *plan) {
  nq_tiling_free(&((join_plan *)plan)->tiling);
  free(plan);
}

/* What a further thread may add, with its share of its crew's tile. */
static size_t thread_allowance(int n) {
  return (n <= 28 ? 252 : 500) * NQ_MIB;
}

/* Larger tiles, which the outer layers have, lose little by being halved. */
static size_t tile_cap(int n) {
  return (n <= 22 ? 96 : n <= 26 ? 1008 : n <= 28 ? 1536 : n <= 30 ? 4096 : 8192) * NQ_MIB;
}

static void size_plan(join_plan *join, const nq_problem *problem) {
  /* Part of preparing a tile is one worker's, so larger crews would wait longer. */
  enum { LEAST_CREW = 4 };
  const nq_tiling *tiling = &join->tiling;
  nq_plan *plan = &join->plan;
  size_t least = 0;
  size_t own = 0;
  size_t lanes = 0;
  for (size_t i = 0; i < tiling->strip_count; i++) {
    const nq_tile tile = nq_tiling_tile(tiling, tiling->strips[i].first_chunk);
    least = NQ_MAX(least, nq_model_least_bytes(&tile));
    own = NQ_MAX(own, nq_model_counting_bytes(&tile));
    lanes = NQ_MAX(lanes, nq_model_lane_bytes(&tile));
    if (i == 0)
      plan->warm_up_chunks = (uint64_t)(nq_model_prepare_seconds(&tile) / nq_model_seconds(&tile));
  }
  const int n = problem->n;
  own = NQ_MAX(least, NQ_MIN(own, n <= 22 ? 24 * NQ_MIB : thread_allowance(n) / 2));
  lanes = NQ_MIN(lanes, tile_cap(n));
  plan->needs = (nq_memory_needs){.least = least, .wanted = own + lanes};
  /* Small tiles are soon prepared, and each chunk of a slice has its own. */
  if (n <= 22 || problem->kind == NQ_SLICE || lanes < least) return;
  plan->needs.shared = lanes;
  plan->needs.crew_size = NQ_MAX((int)nq_divide_up(lanes, thread_allowance(n) / 2), LEAST_CREW);
}

static bool make_tiling(nq_tiling *tiling, const nq_problem *problem) {
  if (problem->kind == NQ_SLICE) return nq_tiling_slice(tiling, &problem->slice);
  if (problem->kind == NQ_GIVEN_BOARD) return nq_tiling_board(tiling, &problem->board);
  return nq_tiling_split(tiling, problem->n, problem->split);
}

nq_plan *nq_join_plan(const nq_problem *problem, const nq_join_kernel *kernel) {
  join_plan *join = malloc(sizeof *join);
  if (!join) return NULL;
  if (!make_tiling(&join->tiling, problem)) {
    destroy(&join->plan);
    return NULL;
  }
  join->kernel = kernel;
  join->plan = (nq_plan){.chunks = join->tiling.chunks,
                         .cost_before = cost_before,
                         .count = count,
                         .probe = probe,
                         .first_sibling = first_sibling,
                         .layer = layer,
                         .destroy = destroy};
  size_plan(join, problem);
  return &join->plan;
}
