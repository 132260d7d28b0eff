#include <stdlib.h>

#include "join/join.h"
#include "join/probes.h"
#include "join/rounds.h"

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
  return nq_count_chunk(join->kernel, &chunk, workspace, sum);
}

static nq_status probe(const nq_plan *plan, uint64_t number, nq_probe_goal goal, nq_random *random,
                       nq_workspace *workspace, double *estimate) {
  const join_plan *join = (const join_plan *)plan;
  nq_chunk chunk = nq_layout_chunk(&join->layout, number);
  nq_workspace_clear(workspace);
  return (goal == NQ_PROBE_SUM ? nq_probe_sum : nq_probe_seconds)(join->kernel, &chunk, random,
                                                                  workspace, estimate);
}

nq_status nq_join_sample_cells(const nq_plan *plan, uint64_t chunk, nq_random *random,
                               nq_workspace *workspace, nq_slice *cells, int *count,
                               nq_total *sum) {
  const join_plan *join = (const join_plan *)plan;
  nq_chunk whole = nq_layout_chunk(&join->layout, chunk);
  nq_workspace_clear(workspace);
  return nq_probe_cells(join->kernel, &whole, random, workspace, cells, count, sum);
}

static void destroy(nq_plan *plan) {
  nq_layout_free(&((join_plan *)plan)->layout);
  free(plan);
}

/* The outer layers would take gigabytes in one round, and are a small share of the work. */
static size_t memory_cap(int n) {
  if (n <= 22) return 56 * NQ_MIB;
  return (n <= 28 ? 240 : 768) * NQ_MIB;
}

static void size_memory(join_plan *join) {
  const nq_layout *layout = &join->layout;
  nq_plan *plan = &join->plan;
  for (size_t i = 0; i < layout->strip_count; i++) {
    nq_chunk chunk = nq_layout_chunk(layout, layout->strips[i].first_chunk);
    nq_tile_shape shape = nq_shape_of(&chunk.tile);
    double placements[2] = {nq_model_placements(&shape, NQ_WHITE),
                            nq_model_placements(&shape, NQ_BLACK)};
    size_t fixed = nq_model_fixed_bytes(&shape);
    size_t lanes = (size_t)(1.25 * nq_model_lane_bytes(layout->n, placements));
    plan->least_memory = NQ_MAX(plan->least_memory, fixed + NQ_MIN(lanes, fixed / 4));
    plan->memory = NQ_MAX(plan->memory, fixed + lanes);
  }
  plan->memory = NQ_MAX(plan->least_memory, NQ_MIN(plan->memory, memory_cap(layout->n)));
}

static nq_plan *finish(join_plan *join, bool laid_out, const nq_join_kernel *kernel) {
  join->kernel = kernel;
  join->plan = (nq_plan){.chunks = join->layout.chunks,
                         .cost_before = cost_before,
                         .count = count,
                         .probe = probe,
                         .destroy = destroy};
  if (!laid_out) {
    destroy(&join->plan);
    return NULL;
  }
  size_memory(join);
  /* Preparing a tile takes about as long as counting it against this many odd-row sets. */
  enum { PREPARING = 7 };
  if (join->plan.chunks) join->plan.warm_up_chunks = PREPARING / join->layout.strips[0].run_length;
  return &join->plan;
}

nq_plan *nq_join_plan(int n, const nq_join_kernel *kernel) {
  join_plan *join = malloc(sizeof *join);
  return join ? finish(join, nq_layout_board(&join->layout, n), kernel) : NULL;
}

nq_plan *nq_join_slice_plan(const nq_slice *slice, const nq_join_kernel *kernel) {
  join_plan *join = malloc(sizeof *join);
  return join ? finish(join, nq_layout_slice(&join->layout, slice), kernel) : NULL;
}
