/* The join engine: counts the empty board by matching its quarters. See docs/method.md. */
#ifndef NQ_JOIN_JOIN_H
#define NQ_JOIN_JOIN_H

#include "core/plan.h"
#include "core/problem.h"
#include "join/kernel.h"

/* For the empty board, or a slice of it. NULL if memory is short. */
nq_plan *nq_join_plan(const nq_problem *problem, const nq_join_kernel *kernel);

/* Counts a small random part of a random board, and describes it in `text`. The part depends on
 * `random` alone, so every kernel must give the same sum. */
nq_status nq_join_random_part(nq_random random, const nq_join_kernel *kernel,
                              nq_workspace *workspace, nq_total *sum, char *text, size_t text_size);

enum { NQ_SAMPLED_SETS = 8, NQ_SAMPLED_CELLS = NQ_SAMPLED_SETS * NQ_SAMPLED_SETS };

/* Picks up to NQ_SAMPLED_CELLS cells of one chunk of a join plan, and sums them with no weights. */
nq_status nq_join_sample_cells(const nq_plan *plan, uint64_t chunk, nq_random *random,
                               nq_workspace *workspace, nq_slice *cells, int *count, nq_total *sum);

/* An arena of this size holds any such part. */
#define NQ_JOIN_PART_MEMORY (48 * NQ_MIB)

#endif
