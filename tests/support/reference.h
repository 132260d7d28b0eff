/* Plain counters that share nothing with the library. They try each square in turn, and scan the
 * earlier queens to see whether it is safe. */
#ifndef NQ_TESTS_REFERENCE_H
#define NQ_TESTS_REFERENCE_H

#include <nqueens.h>

/* column[r] is the column of row r's queen, or -1 in a row that was left out. */
typedef void (*reference_visitor)(const int *column, void *context);

/* Puts a queen in each row of `rows`, on a square of allowed[row]. `visit` may be NULL. */
uint64_t reference_search(int n, uint64_t rows, const uint64_t *allowed, reference_visitor visit,
                          void *context);

/* Visits every solution of the empty board. */
uint64_t reference_solutions(int n, reference_visitor visit, void *context);

/* Visits every completion of a board, in lexicographic order. */
uint64_t reference_completions(const nq_board *board, reference_visitor visit, void *context);

uint64_t reference_slice(int n, uint32_t rows);
uint64_t reference_cell(int n, uint32_t rows, uint32_t columns);

/* The placements on exactly these lines and the squares with r + c = colour (mod 2). This one
 * marks the diagonals that are taken, to be quick enough for whole chunks. */
uint64_t reference_colour(uint32_t rows, uint32_t columns, int colour);

#endif
