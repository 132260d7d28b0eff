/* Counts the completions of a particle's last rows exactly. */
#ifndef NQ_ENGINES_MONTE_CARLO_LAST_ROWS_H
#define NQ_ENGINES_MONTE_CARLO_LAST_ROWS_H

#include "engines/monte_carlo/guide.h"
#include "platform/vector/vector.h"

/* The free columns are numbered from 0, and bit j of a mask is free column j. */
typedef struct {
  int count;
  int row[NQ_MOST_LAST_ROWS], column[NQ_MOST_LAST_ROWS];
  uint32_t open[NQ_MOST_LAST_ROWS];
  /* By column, from -n to 2n: the bit of a free one, or 0. */
  uint32_t *bit_of_column;
} nq_last_rows;

/* Counts up to `most` completions. If there are that many and `solution` is not NULL, it gets the
 * column of each of these rows in the last of them. */
#define nq_count_last_rows NQ_PER_TARGET(nq_count_last_rows)
uint64_t nq_count_last_rows(const nq_last_rows *last, uint64_t most, int32_t *solution);

#endif
