#include <stdlib.h>

#include "join/chunk.h"
#include "join/join.h"
#include "join/model.h"
#include "join/probes.h"

typedef struct {
  nq_plan plan;
  nq_layout layout;
  const nq_join_kernel *kernel;
} join_plan;

static double cost_before(const nq_plan *plan, uint64_t number) {
  const nq_layout *layout = &((const join_plan *)plan)->layout;
  if (number == layout->chunks) return layout->cost;
  const nq_strip *strip = nq_layout_strip(layout, number);
  return strip->cost_before + strip->chunk_cost * (double)(number - strip->first_chunk);
}

static nq_status count(const nq_plan *plan, uint64_t number, nq_workspace *workspace,
                       nq_total *sum) {
  const join_plan *join = (const join_plan *)plan;
  nq_chunk chunk = nq_layout_chunk(&join->layout, number);
  return nq_count_cached(join->kernel, &chunk, workspace, sum);
}

static nq_status probe(const nq_plan *plan, uint64_t number, nq_probe_goal goal, nq_random *random,
                       nq_workspace *workspace, double *estimate) {
  const join_plan *join = (const join_plan *)plan;
  nq_chunk chunk = nq_layout_chunk(&join->layout, number);
  return (goal == NQ_PROBE_SUM ? nq_probe_sum : nq_probe_seconds)(join->kernel, &chunk, random,
                                                                  workspace, estimate);
}

nq_tile nq_join_tile(const nq_plan *plan, uint64_t chunk) {
  return nq_layout_chunk(&((const join_plan *)plan)->layout, chunk).tile;
}

static void destroy(nq_plan *plan) {
  nq_layout_free(&((join_plan *)plan)->layout);
  free(plan);
}

/* The outer layers' tiles may take more, but lose little by being halved. */
static size_t memory_cap(int n) {
  if (n <= 22) return 56 * NQ_MIB;
  return (n <= 28 ? 960 : 1984) * NQ_MIB;
}

static void size_plan(join_plan *join, int n) {
  const nq_layout *layout = &join->layout;
  nq_plan *plan = &join->plan;
  for (size_t i = 0; i < layout->strip_count; i++) {
    const nq_tile tile = nq_layout_chunk(layout, layout->strips[i].first_chunk).tile;
    plan->least_memory = NQ_MAX(plan->least_memory, nq_model_least_bytes(&tile));
    plan->memory = NQ_MAX(plan->memory, nq_model_bytes(&tile));
    if (i == 0)
      plan->warm_up_chunks = (uint64_t)(nq_model_prepare_seconds(&tile) / nq_model_seconds(&tile));
  }
  plan->memory = NQ_MAX(plan->least_memory, NQ_MIN(plan->memory, memory_cap(n)));
}

static bool lay_out(nq_layout *layout, const nq_problem *problem) {
  if (problem->slice.n) return nq_layout_slice(layout, &problem->slice);
  if (problem->board.n) return nq_layout_board(layout, &problem->board);
  return (problem->split == 1 ? nq_layout_split_1 : nq_layout_split_2)(layout, problem->n);
}

nq_plan *nq_join_plan(const nq_problem *problem, const nq_join_kernel *kernel) {
  join_plan *join = malloc(sizeof *join);
  if (!join) return NULL;
  if (!lay_out(&join->layout, problem)) {
    destroy(&join->plan);
    return NULL;
  }
  join->kernel = kernel;
  join->plan = (nq_plan){.chunks = join->layout.chunks,
                         .cost_before = cost_before,
                         .count = count,
                         .probe = probe,
                         .destroy = destroy};
  size_plan(join, problem->n);
  return &join->plan;
}
