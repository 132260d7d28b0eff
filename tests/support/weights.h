/* The weights of both splits as docs/chunks.md defines them, sharing nothing with the library.
 * Lines are masks in which bit x is line x. */
#ifndef NQ_TESTS_WEIGHTS_H
#define NQ_TESTS_WEIGHTS_H

#include <stdint.h>

/* For white's rows and columns. */
int split_1_weight(int n, uint32_t rows, uint32_t columns);

/* For the heavy colour, moved to the corner, where it has squares with r + c = colour (mod 2). */
int split_2_weight(int n, uint32_t rows, uint32_t columns, int colour);

/* Line x of `span` becomes line span - 1 - x. */
uint32_t mirrored_lines(uint32_t lines, int span);

#endif
