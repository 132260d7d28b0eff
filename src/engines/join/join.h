/* The join engine: counts by matching the quarters of the board. See docs/method.md. */
#ifndef NQ_ENGINES_JOIN_JOIN_H
#define NQ_ENGINES_JOIN_JOIN_H

#include "core/problem.h"
#include "engines/join/kernel.h"
#include "engines/join/tiling.h"
#include "parallel/plan.h"

/* The n of a board is at most NQ_MAX_N. NULL if memory is short. */
nq_plan *nq_join_plan(const nq_problem *problem, const nq_join_kernel *kernel);

/* Two chunks of n=28, which show what a machine gives in a record count. The plan's sum is `copies`
 * times *sum. Each chunk is cut into parts, so that the threads of a crew count different ones at a
 * time, as they do in a real run. NULL if memory is short. */
nq_plan *nq_parts_workload(const nq_join_kernel *kernel, int copies, nq_total *sum);

/* NULL unless the plan is one that nq_join_plan made. */
const nq_tiling *nq_tiling_of(const nq_plan *plan);

/* Counts a small random tile of a random board, and describes it in `text`. The tile depends on
 * `random` alone, so every kernel must give the same sum. */
nq_status nq_join_random_case(nq_random random, const nq_join_kernel *kernel,
                              nq_workspace *workspace, nq_total *sum, char *text, size_t text_size);

/* Tells `describe` of the sets of one of the plan's chunks. It fails only if memory is short. */
nq_status nq_join_describe(const nq_plan *plan, uint64_t chunk,
                           void (*describe)(const nq_chunk_description *, void *user), void *user);

#endif
