/* The backtrack engine: counts by search. See docs/method.md. */
#ifndef NQ_ENGINES_BACKTRACK_BACKTRACK_H
#define NQ_ENGINES_BACKTRACK_BACKTRACK_H

#include "core/slice.h"
#include "engines/backtrack/partial.h"
#include "parallel/listing.h"
#include "parallel/plan.h"

/* Each returns NULL if memory is short. */
nq_plan *nq_backtrack_plan(int n, nq_search search);
nq_plan *nq_backtrack_slice_plan(const nq_slice *slice, nq_search search);
nq_plan *nq_completion_plan(const nq_board *board, nq_search search);

/* A guess at the cost of a board's plan with the avx2 kernel. It is the same on every machine. */
double nq_completion_seconds(const nq_board *board);

/* Each returns NULL if memory is short. The caller frees them with free(). */
nq_listing *nq_solution_listing(int n, bool unique);
nq_listing *nq_completion_listing(const nq_board *board);

/* The order of that listing. */
nq_order nq_completion_order(const nq_partial *start);

/* Tries for up to a second or so to settle a board. NQ_OK fills in `columns`, and NQ_INCOMPLETE
 * leaves the question to the board's listing. The outcome depends on the board alone. It
 * needs no arena. */
nq_status nq_complete_quickly(const nq_board *board, const nq_workspace *workspace,
                              int32_t *columns);

/* The placements of one colour on exactly these lines, on squares with r + c = colour (mod 2).
 * `usable` is NULL, or has each row's open squares. */
nq_status nq_backtrack_colour(uint32_t rows, uint32_t columns, int colour, const uint64_t *usable,
                              nq_search search, nq_workspace *workspace, uint64_t *count);

/* What a slice plan does for a cell, without the plan. */
nq_status nq_backtrack_cell(const nq_slice *cell, nq_search search, nq_workspace *workspace,
                            nq_total *sum);

/* The solutions that a rotation leaves unchanged: a half turn for order 2, a quarter turn for 4. */
nq_plan *nq_rotation_plan(int n, int order);

/* Counts a small random problem, and describes it in `text`. The problem depends on `random`
 * alone, so every search must give the same sum. */
nq_status nq_backtrack_random_case(nq_random random, nq_search search, nq_workspace *workspace,
                                   nq_total *sum, char *text, size_t text_size);

#endif
