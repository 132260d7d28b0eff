/* Drops the streamed placements that have a queen on certain diagonals. */
#ifndef NQ_ENGINES_JOIN_KERNEL_FILTER_H
#define NQ_ENGINES_JOIN_KERNEL_FILTER_H

#include "engines/join/kernel/placements.h"

#define nq_find_diagonals NQ_PER_TARGET(nq_find_diagonals)
#define nq_filter NQ_PER_TARGET(nq_filter)

/* Some squares, at most one in each row. */
typedef struct {
  uint64_t columns; /* a word */
  uint64_t rows;    /* 1 in the nibble of each row that has a square */
} nq_squares;

/* The squares that some groups with the same rows have on each diagonal. */
typedef struct {
  nq_squares squares[DIAGONALS];
  bool may_hit_markers; /* which have a queen in column 15 of every row */
} nq_diagonals;

void nq_find_diagonals(nq_diagonals *diagonals, const nq_quarter *quarter, nq_set columns);

/* A filter's time goes more to packing and storing than to testing, so it tests several diagonals
 * at once where it can. */
enum { MOST_TESTS = 3 };

typedef struct {
  int diagonals[MOST_TESTS];
  int count;
} nq_tests;

/* Copies the other words and the markers, and returns the end of what it wrote. It may access a
 * vector past either end. */
char *nq_filter(const char *from, const char *end, char *to, const nq_diagonals *diagonals,
                const nq_tests *tests, size_t word_bytes);

#endif
