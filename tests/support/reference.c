#include "reference.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct {
  int n;
  uint64_t rows;
  const uint64_t *allowed;
  reference_visitor visit;
  void *context;
  int column[64];
} search;

static bool safe(const search *s, int row, int column) {
  for (int earlier = row - 1; earlier >= 0; earlier--) {
    int other = s->column[earlier];
    if (other >= 0 && (other == column || abs(other - column) == row - earlier)) return false;
  }
  return true;
}

static uint64_t search_from(search *s, int row) {  // NOLINT(misc-no-recursion)
  if (row == s->n) {
    if (s->visit) s->visit(s->column, s->context);
    return 1;
  }
  s->column[row] = -1;
  if (!(s->rows >> row & 1)) return search_from(s, row + 1);
  uint64_t count = 0;
  for (int column = 0; column < s->n; column++) {
    if (!(s->allowed[row] >> column & 1) || !safe(s, row, column)) continue;
    s->column[row] = column;
    count += search_from(s, row + 1);
  }
  return count;
}

uint64_t reference_search(int n, uint64_t rows, const uint64_t *allowed, reference_visitor visit,
                          void *context) {
  search s = {.n = n, .rows = rows, .allowed = allowed, .visit = visit, .context = context};
  return search_from(&s, 0);
}

uint64_t reference_solutions(int n, reference_visitor visit, void *context) {
  uint64_t allowed[64];
  for (int row = 0; row < 64; row++) allowed[row] = UINT64_MAX;
  return reference_search(n, UINT64_MAX, allowed, visit, context);
}

uint64_t reference_completions(const nq_board *board, reference_visitor visit, void *context) {
  uint64_t allowed[64];
  for (int row = 0; row < board->n; row++) {
    if (__builtin_popcountll(board->queens[row]) > 1) return 0;
    allowed[row] = board->queens[row] ? board->queens[row] : ~board->blocked[row];
  }
  return reference_search(board->n, UINT64_MAX, allowed, visit, context);
}

/* White queens may stand in `white_columns`, and black ones in `black_columns`. */
static void allow_by_colour(int n, uint32_t white_rows, uint32_t white_columns,
                            uint32_t black_columns, uint64_t *allowed) {
  for (int row = 0; row < n; row++) {
    bool white = white_rows >> row & 1;
    allowed[row] = 0;
    for (int column = 0; column < n; column++)
      if (((row + column) % 2 == 0) == white)
        allowed[row] |= (white ? white_columns : black_columns) & 1U << column;
  }
}

uint64_t reference_slice(int n, uint32_t rows) {
  uint64_t allowed[64];
  allow_by_colour(n, rows, UINT32_MAX, UINT32_MAX, allowed);
  return reference_search(n, UINT64_MAX, allowed, NULL, NULL);
}

uint64_t reference_cell(int n, uint32_t rows, uint32_t columns) {
  uint64_t allowed[64];
  allow_by_colour(n, rows, columns, ~columns, allowed);
  return reference_search(n, UINT64_MAX, allowed, NULL, NULL);
}

// NOLINTNEXTLINE(misc-no-recursion)
static uint64_t search_colour(uint32_t rows, uint32_t columns, int colour, uint64_t sums,
                              uint64_t differences) {
  if (!rows) return !columns;
  const int row = __builtin_ctz(rows);
  uint64_t count = 0;
  for (uint32_t open = columns & 0x55555555U << (row + colour) % 2; open; open &= open - 1) {
    const int column = __builtin_ctz(open);
    const uint64_t sum = (uint64_t)1 << (row + column);
    const uint64_t difference = (uint64_t)1 << (31 - row + column);
    if (!(sums & sum) && !(differences & difference))
      count += search_colour(rows & (rows - 1), columns ^ 1U << column, colour, sums | sum,
                             differences | difference);
  }
  return count;
}

uint64_t reference_colour(uint32_t rows, uint32_t columns, int colour) {
  return search_colour(rows, columns, colour, 0, 0);
}
