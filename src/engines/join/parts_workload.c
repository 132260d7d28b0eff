#include <stdlib.h>

#include "engines/join/chunk.h"
#include "engines/join/join.h"

/* Of split 3, from its layers of 14 and 16 queens. `nqueens chunk 28 NUMBER` prints each sum. */
static const struct {
  uint64_t number, sum;
} known_chunks[] = {{17544, 111779622385152}, {59152, 13273519142792}};

enum { PARTS = 8 };

typedef struct {
  nq_plan plan;
  nq_plan *whole;
  const nq_join_kernel *kernel;
  uint64_t parts_of_chunk; /* over all copies */
} workload;

static double cost_before(const nq_plan *plan, uint64_t index) {
  const workload *w = (const workload *)plan;
  double cost = 0;
  for (size_t i = 0; i < NQ_LENGTH(known_chunks); i++) {
    const uint64_t parts = NQ_MIN(index, w->parts_of_chunk);
    cost += nq_plan_cost(w->whole, known_chunks[i].number, known_chunks[i].number + 1) *
            (double)parts / PARTS;
    index -= parts;
  }
  return cost;
}

static nq_status count(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                       nq_total *sum) {
  const workload *w = (const workload *)plan;
  nq_chunk chunk =
      nq_tiling_chunk(nq_tiling_of(w->whole), known_chunks[index / w->parts_of_chunk].number);
  nq_sets *rows = &chunk.tile.lists[NQ_B];
  const int first = rows->count * (int)(index % PARTS) / PARTS;
  *rows = (nq_sets){rows->sets + first, rows->count * (int)(index % PARTS + 1) / PARTS - first};
  return nq_count_cached(w->kernel, &chunk, workspace, sum);
}

static void destroy(nq_plan *plan) {
  nq_plan_free(((workload *)plan)->whole);
  free(plan);
}

nq_plan *nq_parts_workload(const nq_join_kernel *kernel, int copies, nq_total *sum) {
  const nq_problem problem = nq_empty_board(NQ_PARTS_WORKLOAD_N, NQ_ENGINE_JOIN, 3);
  nq_plan *whole = nq_join_plan(&problem, kernel);
  workload *w = whole ? malloc(sizeof *w) : NULL;
  if (!w) return nq_plan_free(whole), NULL;
  const uint64_t parts = (uint64_t)copies * PARTS;
  *w = (workload){{.chunks = parts * NQ_LENGTH(known_chunks),
                   .warm_up_chunks = PARTS / 2,
                   .needs = whole->needs,
                   .cost_before = cost_before,
                   .count = count,
                   .destroy = destroy},
                  whole,
                  kernel,
                  parts};
  *sum = 0;
  for (size_t i = 0; i < NQ_LENGTH(known_chunks); i++) *sum += known_chunks[i].sum;
  return &w->plan;
}
