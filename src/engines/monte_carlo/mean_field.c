#include "engines/monte_carlo/mean_field.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/bits.h"

/* The factors are smooth, so those of a larger board are interpolated from this size. */
enum { LARGEST_SOLVED = 200, ROUNDS = 80 };

static double odds(int n, const uint64_t *allowed, const double *factors, int row, int column) {
  if (allowed && !(allowed[row] >> column & 1)) return 0;
  return factors[column] * factors[nq_first_rising(n, row) + column] *
         factors[nq_first_falling(n, row) + column];
}

void nq_add_row_loads(int n, const uint64_t *allowed, const double *factors, int row,
                      double *loads) {
  double sum = 0;
  for (int column = 0; column < n; column++) sum += odds(n, allowed, factors, row, column);
  const double scale = sum > 0 ? 1 / sum : 0;
  for (int column = 0; column < n; column++) {
    const double chance = scale * odds(n, allowed, factors, row, column);
    loads[column] += chance;
    loads[nq_first_rising(n, row) + column] += chance;
    loads[nq_first_falling(n, row) + column] += chance;
  }
}

/* At the solution a column's load is 1, and a diagonal's load and factor add up to 1. All lines
 * move at once, so each goes only half of the way there. The bounds are for boards with forced
 * squares, whose factors would run off to zero or infinity. */
static bool solve(int n, const uint64_t *allowed, double *factors) {
  const int lines = nq_line_count(n);
  double *loads = malloc(lines * sizeof *loads);
  if (!loads) return false;
  for (int line = 0; line < lines; line++) factors[line] = 1;
  for (int round = 0; round < ROUNDS; round++) {
    memset(loads, 0, lines * sizeof *loads);
    for (int row = 0; row < n; row++) nq_add_row_loads(n, allowed, factors, row, loads);
    for (int line = 0; line < lines; line++) {
      const double total = loads[line] + (line < n ? 0 : factors[line]);
      if (total > 0) factors[line] = fmin(fmax(factors[line] / sqrt(total), 1e-3), 1e3);
    }
  }
  free(loads);
  return true;
}

/* Value i of `count` stands at (i + offset) / (count - 1 + 2 * offset) of the way. */
static void stretch(const double *from, int from_count, double *to, int to_count, double offset) {
  const double scale = (from_count - 1 + 2 * offset) / (to_count - 1 + 2 * offset);
  for (int i = 0; i < to_count; i++) {
    const double at = (i + offset) * scale - offset;
    const int below = NQ_MIN(NQ_MAX((int)at, 0), from_count - 2);
    to[i] = from[below] + (at - below) * (from[below + 1] - from[below]);
  }
}

bool nq_solve_mean_field(int n, const uint64_t *allowed, double *factors) {
  if (n <= LARGEST_SOLVED) return solve(n, allowed, factors);
  const int m = LARGEST_SOLVED;
  double coarse[5 * LARGEST_SOLVED];
  if (!solve(m, NULL, coarse)) return false;
  stretch(coarse, m, factors, n, 0.5);
  for (int start = 1; start <= 3; start += 2) {
    double *diagonals = factors + (size_t)start * n;
    stretch(coarse + (size_t)start * m, 2 * m - 1, diagonals, 2 * n - 1, 1);
    diagonals[2 * n - 1] = 1;
  }
  return true;
}
