/* The backtrack engine: counts by search. See docs/method.md. */
#ifndef NQ_BACKTRACK_BACKTRACK_H
#define NQ_BACKTRACK_BACKTRACK_H

#include "backtrack/search.h"
#include "core/listing.h"
#include "core/plan.h"
#include "core/slice.h"

/* Each returns NULL if memory is short. */
nq_plan *nq_backtrack_plan(int n, nq_search search);
nq_plan *nq_backtrack_slice_plan(const nq_slice *slice, nq_search search);
nq_plan *nq_completion_plan(const nq_board *board, nq_search search);

/* The same, and the caller frees them with free(). */
nq_listing *nq_solution_listing(int n, bool unique);
nq_listing *nq_completion_listing(const nq_board *board);

/* What a slice plan does for a cell, without the plan. */
nq_status nq_backtrack_cell(const nq_slice *cell, nq_search search, nq_workspace *workspace,
                            nq_total *sum);

/* The solutions that a rotation leaves unchanged: a half turn for order 2, a quarter turn for 4. */
nq_plan *nq_rotation_plan(int n, int order);

/* Counts a small random problem, and describes it in `text`. The problem depends on `random`
 * alone, so every search must give the same sum. */
nq_status nq_backtrack_random_part(nq_random random, nq_search search, nq_workspace *workspace,
                                   nq_total *sum, char *text, size_t text_size);

#endif
