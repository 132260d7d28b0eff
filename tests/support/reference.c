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

static int coordinate(int n, int parity, int index) {
  if (parity == 0) return 2 * index;
  return n % 2 ? 2 * index + 1 : n - 1 - 2 * index;
}

static uint32_t lines_of(int n, unsigned even_set, unsigned odd_set) {
  uint32_t lines = 0;
  for (int i = 0; i < 16; i++) {
    if (even_set >> i & 1) lines |= 1U << coordinate(n, 0, i);
    if (odd_set >> i & 1) lines |= 1U << coordinate(n, 1, i);
  }
  return lines;
}

static unsigned key(int n, unsigned set) {
  unsigned complement = ((1U << n / 2) - 1) ^ set;
  return 2 * __builtin_popcount(set) == n / 2 && complement < set ? complement : set;
}

static unsigned mirror(int n, unsigned set) {
  unsigned mirrored = 0;
  for (int i = 0; i < (n + 1) / 2; i++) mirrored = mirrored << 1 | (set >> i & 1);
  return mirrored;
}

static int weight(int n, unsigned a, unsigned b, unsigned c, unsigned d) {
  if (n % 2 == 0) {
    if (key(n, a) != a || key(n, b) > a || key(n, c) > a || key(n, d) > a) return 0;
    return (key(n, b) < a ? 4 : 2) * (key(n, c) < a && key(n, d) < a ? 2 : 1);
  }
  if (a > mirror(n, a) || c > mirror(n, c) || c > a) return 0;
  return (a == mirror(n, a) ? 1 : 2) * (c == mirror(n, c) ? 1 : 2) * (c < a ? 2 : 1);
}

typedef struct {
  int n;
  uint32_t *by_columns;
} histogram;

static void tally_columns(const int *column, void *context) {
  const histogram *h = context;
  uint32_t columns = 0;
  for (int row = 0; row < h->n; row++)
    if (column[row] >= 0) columns |= 1U << column[row];
  h->by_columns[columns]++;
}

uint64_t reference_pair(int n, unsigned a, unsigned b) {
  const uint32_t rows = lines_of(n, a, b);
  const uint32_t all = (1U << n) - 1;
  uint64_t allowed[64];
  allow_by_colour(n, rows, all, all, allowed);
  histogram white = {n, calloc((size_t)all + 1, sizeof(uint32_t))};
  histogram black = {n, calloc((size_t)all + 1, sizeof(uint32_t))};
  if (!white.by_columns || !black.by_columns) abort();
  reference_search(n, rows, allowed, tally_columns, &white);
  reference_search(n, ~rows, allowed, tally_columns, &black);
  uint64_t value = 0;
  for (unsigned c = 0; c < 1U << (n + 1) / 2; c++) {
    for (unsigned d = 0; d < 1U << n / 2; d++) {
      uint32_t columns = lines_of(n, c, d);
      uint64_t cell = (uint64_t)white.by_columns[columns] * black.by_columns[all ^ columns];
      if (cell) value += cell * weight(n, a, b, c, d);
    }
  }
  free(white.by_columns);
  free(black.by_columns);
  return value;
}
