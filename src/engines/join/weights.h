/* The weight of one cell in each split, as docs/chunks.md defines it. Counts never use these. They
 * share no code with the tilings, so that audits and tests can check those.
 * Lines are masks in which bit x is line x. */
#ifndef NQ_ENGINES_JOIN_WEIGHTS_H
#define NQ_ENGINES_JOIN_WEIGHTS_H

#include <stdbool.h>
#include <stdint.h>

/* For white's rows and columns. */
int nq_split_1_weight(int n, uint32_t rows, uint32_t columns);

/* For the first colour, moved to the corner, where it has squares with r + c = colour (mod 2). */
int nq_split_2_weight(int n, uint32_t rows, uint32_t columns, int colour);

/* For the same colour where it stands on the board: whether it is the first colour there. */
bool nq_split_2_has_position(int n, uint32_t rows, uint32_t columns, int colour);

/* Line x of `span` becomes line span - 1 - x. */
uint32_t nq_mirrored_lines(uint32_t lines, int span);

#endif
