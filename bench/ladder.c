/* What each idea buys, at one size. Every rung keeps the ideas below it. */
#include <stdlib.h>
#include <string.h>

#include "nqueens.h"
#include "suites.h"

// NOLINTBEGIN(misc-no-recursion): these are the searches that a first course teaches

static uint64_t by_grid(int n, int row, char grid[NQ_MAX_N][NQ_MAX_N]) {
  uint64_t count = row == n;
  for (int column = 0; row < n && column < n; column++) {
    bool safe = true;
    for (int up = 1; safe && up <= row; up++) {
      const char *above = grid[row - up];
      safe = above[column] != 'Q' && (column < up || above[column - up] != 'Q') &&
             (column + up >= n || above[column + up] != 'Q');
    }
    if (!safe) continue;
    grid[row][column] = 'Q';
    count += by_grid(n, row + 1, grid);
    grid[row][column] = '.';
  }
  return count;
}

static uint64_t by_columns(int n, int row, int *columns) {
  uint64_t count = row == n;
  for (int column = 0; row < n && column < n; column++) {
    int above = 0;
    while (above < row && columns[above] != column && abs(columns[above] - column) != row - above)
      above++;
    if (above < row) continue;
    columns[row] = column;
    count += by_columns(n, row + 1, columns);
  }
  return count;
}

typedef struct {
  bool column[NQ_MAX_N], rising[2 * NQ_MAX_N], falling[2 * NQ_MAX_N];
} flags;

static uint64_t by_flags(int n, int row, flags *taken) {
  uint64_t count = row == n;
  for (int c = 0; row < n && c < n; c++) {
    if (taken->column[c] || taken->rising[row + c] || taken->falling[row - c + n]) continue;
    taken->column[c] = taken->rising[row + c] = taken->falling[row - c + n] = true;
    count += by_flags(n, row + 1, taken);
    taken->column[c] = taken->rising[row + c] = taken->falling[row - c + n] = false;
  }
  return count;
}

static uint64_t by_masks(uint32_t free_columns, uint32_t rising, uint32_t falling) {
  uint64_t count = free_columns == 0;
  for (uint32_t open = free_columns & ~(rising | falling); open; open &= open - 1) {
    const uint32_t queen = open & -open;
    count += by_masks(free_columns ^ queen, (rising | queen) >> 1, (falling | queen) << 1);
  }
  return count;
}

// NOLINTEND(misc-no-recursion)

enum { GRID, COLUMNS, FLAGS, MASKS, SYMMETRY, VECTORS, JOIN, RUNGS };

static uint64_t count_by(int rung, int n) {
  char grid[NQ_MAX_N][NQ_MAX_N];
  if (rung == GRID) return by_grid(n, 0, memset(grid, '.', sizeof grid));
  if (rung == COLUMNS) return by_columns(n, 0, (int[NQ_MAX_N]){0});
  if (rung == FLAGS) return by_flags(n, 0, &(flags){0});
  if (rung == MASKS) return by_masks((1U << n) - 1, 0, 0);
  const nq_options options = {.threads = 1,
                              .engine = rung == JOIN ? NQ_ENGINE_JOIN : NQ_ENGINE_BACKTRACK,
                              .kernel = rung == SYMMETRY ? NQ_KERNEL_PORTABLE : NQ_KERNEL_AUTO};
  nq_result result;
  return nq_count(n, &options, &result) == NQ_OK ? result.count.low : 0;
}

static void climb(bench_state *state, bench_case which) {
  nq_uint128 expected = {0};
  nq_known_count(which.n, 0, &expected);
  while (bench_next(state))
    bench_check(state, count_by(which.variant, which.n) == expected.low, "wrong count");
}

/* The small ladder is for a quick look. Its top rungs show only the cost of a call. */
void register_ladder_benchmarks(void) {
  static const char *const names[RUNGS] = {"grid",     "columns", "flags", "bitmasks",
                                           "symmetry", "vectors", "join"};
  for (int n = 11; n <= 15; n += 4)
    for (int rung = 0; rung < RUNGS; rung++)
      bench_register(climb, (bench_case){.n = n, .variant = rung}, "ladder/n:%d/%s", n,
                     names[rung]);
}
