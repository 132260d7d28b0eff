/* Lines and quarters. docs/method.md has the mathematics.
 *
 * A line is a row or a column. A set holds lines of one parity: bit i of an even set is line 2i.
 * Bit j of an odd set is line 2j+1 when n is odd, and line n-1-2j when n is even, so that a flip
 * of an even board swaps the parities and leaves the bits as they are.
 */
#ifndef NQ_JOIN_GEOMETRY_H
#define NQ_JOIN_GEOMETRY_H

#include <stdbool.h>

#include "core/bits.h"
#include "nqueens.h"

typedef uint16_t nq_set;

enum { NQ_EVEN, NQ_ODD };
enum { NQ_WHITE, NQ_BLACK };

enum {
  NQ_MAX_LINES = NQ_MAX_N / 2,
  /* The variance bound leaves no quarter more queens than this for n <= 32. A test checks it. */
  NQ_MAX_QUARTER_QUEENS = 12
};

static inline int nq_line_count(int n, int parity) {
  return (n + 1 - parity) / 2;
}

static inline int nq_line_coordinate(int n, int parity, int index) {
  if (parity == NQ_EVEN) return 2 * index;
  return n % 2 ? 2 * index + 1 : n - 1 - 2 * index;
}

/* The bits that a mask of diagonals may use. Every placement leaves some free, even for n = 1. */
static inline int nq_diagonal_count(int n) {
  return 2 * NQ_MAX(n, 2);
}

/* Converts between a set and a mask in which bit x is line x. */
uint32_t nq_set_to_lines(int n, int parity, nq_set set);
nq_set nq_set_from_lines(int n, int parity, uint32_t lines);

/* The squares of one colour in given rows of one parity, across all columns. */
typedef struct {
  int queens;  /* one for each row */
  int columns; /* of the parity that the colour has in these rows */
  /* The two diagonals of each square: bits (r+c)/2 and n + (r-c+n-1)/2. Halving loses nothing,
   * since one colour has every second diagonal. */
  uint64_t diagonals[NQ_MAX_LINES][NQ_MAX_LINES];
} nq_quarter;

/* Sets always name the lines of the white queens. Black has the others. */
static inline nq_set nq_colour_set(int n, int parity, int colour, nq_set white) {
  return colour == NQ_WHITE ? white : (nq_set)(white ^ nq_low_bits(nq_line_count(n, parity)));
}

void nq_quarter_init(nq_quarter *quarter, int n, int colour, int row_parity, nq_set white_rows);

#endif
