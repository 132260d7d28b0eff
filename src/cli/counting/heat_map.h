/* Draws counts by square, shaded by their size. */
#ifndef NQ_CLI_COUNTING_HEAT_MAP_H
#define NQ_CLI_COUNTING_HEAT_MAP_H

#include <nqueens.h>
#include <stdbool.h>

typedef struct {
  int n, rows;
  int first_row, first_column; /* as the user numbers them */
  const nq_uint128 *counts;
  nq_uint128 total;
} square_counts;

/* `shaded` uses a terminal's escapes. */
void print_count_grid(const square_counts *squares, bool shaded);
void print_heat_map(const square_counts *squares);

#endif
