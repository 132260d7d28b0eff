/* The odds of a queen on each square, if queens met only through the lines that they share.
 *
 * Square (r, c) holds a queen with odds row[r] * column[c] * rising[r + c] * falling[n - 1 - r +
 * c]. A diagonal's factor is the chance that it stays empty. The factors only steer the particles:
 * poor ones widen an estimate's interval, and never bias it.
 */
#ifndef NQ_ENGINES_MONTE_CARLO_MEAN_FIELD_H
#define NQ_ENGINES_MONTE_CARLO_MEAN_FIELD_H

#include <stdbool.h>
#include <stdint.h>

/* One value for each line that crosses the rows: n columns, then 2n of each kind of diagonal. */
static inline int nq_line_count(int n) {
  return 5 * n;
}

/* The index of the diagonal through a row's first square. Its other squares' follow. */
static inline int nq_first_rising(int n, int row) {
  return n + row;
}

static inline int nq_first_falling(int n, int row) {
  return 4 * n - 1 - row;
}

/* `allowed` is NULL for the empty board, or has each row's open squares: none in a row that has
 * its queen. False if memory is short. */
bool nq_solve_mean_field(int n, const uint64_t *allowed, double *factors);

/* Adds the chances of a row's squares, which sum to 1, to the loads on their lines. */
void nq_add_row_loads(int n, const uint64_t *allowed, const double *factors, int row,
                      double *loads);

#endif
