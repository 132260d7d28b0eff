/* Sets of lines. docs/method.md has the mathematics.
 *
 * A line is a row or a column. A set holds lines of one parity p: its bit i is line 2i + p, and i
 * is that line's index.
 */
#ifndef NQ_ENGINES_JOIN_GEOMETRY_H
#define NQ_ENGINES_JOIN_GEOMETRY_H

#include <stdbool.h>

#include "nqueens.h"
#include "platform/bits.h"

typedef uint16_t nq_set;

enum { NQ_EVEN, NQ_ODD };

enum {
  NQ_MAX_LINES = NQ_MAX_N / 2,
  /* The variance bound leaves no quarter more queens than this for n <= 32. A test checks it. */
  NQ_MAX_QUARTER_QUEENS = 12
};

/* How many of the lines 0 to n - 1 have this parity. */
static inline int nq_line_count(int n, int parity) {
  return (n + 1 - parity) / 2;
}

static inline nq_set nq_all_lines(int n, int parity) {
  return (nq_set)nq_low_bits(nq_line_count(n, parity));
}

/* The ways to choose `size` of `lines` lines. */
size_t nq_subset_count(int lines, int size);

/* Converts between a set and a mask in which bit x is line x. */
uint32_t nq_set_to_lines(int parity, nq_set set);
nq_set nq_set_from_lines(int parity, uint32_t lines);

/* Index i becomes count - 1 - i. */
nq_set nq_set_reversed(nq_set set, int count);

/* Of the numbers of some bits: how many there are, their sum, and the sum of their squares. */
typedef struct {
  int32_t count, sum, squares;
} nq_moments;

nq_moments nq_moments_of(uint32_t bits);

/* Orders sets by the sum of their indices, then of their squares, then by value. Neighbours then
 * share many masks, and complements come in the opposite order. Split 2 depends on it. */
uint64_t nq_set_order(nq_set set);

#endif
