/* The join engine: counts by matching the quarters of the board. See docs/method.md. */
#ifndef NQ_JOIN_JOIN_H
#define NQ_JOIN_JOIN_H

#include "core/plan.h"
#include "core/problem.h"
#include "join/kernel.h"
#include "join/layout.h"

/* The n of a board is at most NQ_MAX_N. NULL if memory is short. */
nq_plan *nq_join_plan(const nq_problem *problem, const nq_join_kernel *kernel);

/* Counts a small random part of a random board, and describes it in `text`. The part depends on
 * `random` alone, so every kernel must give the same sum. */
nq_status nq_join_random_part(nq_random random, const nq_join_kernel *kernel,
                              nq_workspace *workspace, nq_total *sum, char *text, size_t text_size);

/* An arena of this size holds any such part. */
#define NQ_JOIN_PART_MEMORY (48 * NQ_MIB)

#endif
