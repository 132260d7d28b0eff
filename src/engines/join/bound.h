/* The variance bound. It proves that some cells have no solutions, and is the only pruning.
 *
 * The spread of some lines is the variance of their coordinates, times the square of their number.
 * The bound concerns the colour with more queens.
 */
#ifndef NQ_ENGINES_JOIN_BOUND_H
#define NQ_ENGINES_JOIN_BOUND_H

#include "core/slice.h"
#include "engines/join/tile.h"

/* False if this many queens of one colour cannot stand within so many rows and columns. */
bool nq_spans_possible(int queens, int row_span, int column_span);

/* False if no solution has this many white queens. */
bool nq_layer_possible(int n, int white_queens);

/* False if the cell has no solution. */
bool nq_cell_possible(const nq_slice *cell);

/* The largest spread of the columns of any cell in the tile. */
int64_t nq_widest_columns(const nq_tile *tile);

/* False if no cell of the tile with this B has a solution. */
bool nq_rows_possible(const nq_tile *tile, nq_set b, int64_t widest_columns);

#endif
