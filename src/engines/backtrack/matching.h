/* Proves that some boards have no completion, by bipartite matching: each empty row needs a
 * column and diagonals of its own. */
#ifndef NQ_ENGINES_BACKTRACK_MATCHING_H
#define NQ_ENGINES_BACKTRACK_MATCHING_H

#include "engines/backtrack/partial.h"

/* False if the board has no completion. Otherwise it closes the squares that are in no perfect
 * matching of rows to columns, and sets columns[i] to the i-th empty row's column in one. */
bool nq_match_lines(nq_partial *partial, uint8_t columns[NQ_MAX_ROWS]);

#endif
