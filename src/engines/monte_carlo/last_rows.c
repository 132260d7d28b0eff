#include "engines/monte_carlo/last_rows.h"

typedef struct {
  const nq_last_rows *last;
  uint64_t wanted; /* completions that are still to be found */
  int32_t *solution;
} search;

/* The rows that are left. Each open mask has a square. */
typedef struct {
  int row[NQ_MOST_LAST_ROWS];
  uint32_t open[NQ_MOST_LAST_ROWS];
} rows_left;

/* Fills the row with the fewest open squares. A column with none ends the branch, and a column with
 * one has its queen forced. True once enough completions are found. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most NQ_MOST_LAST_ROWS
static bool fill(search *s, rows_left *left, int count) {
  if (count <= 0) return --s->wanted == 0;
  uint32_t once = 0;
  uint32_t twice = 0;
  int tightest = INT32_MAX; /* a row's squares, then its index */
  for (int i = 0; i < count; i++) {
    twice |= once & left->open[i];
    once |= left->open[i];
    tightest = NQ_MIN(tightest, nq_popcount(left->open[i]) * 32 + i);
  }
  if (tightest < 32 || nq_popcount(once) < count) return false;
  int index = tightest % 32;
  uint32_t choices = left->open[index];
  const uint32_t forced = once & ~twice;
  if (forced && tightest >= 64) {
    choices = forced & -forced;
    for (index = 0; index < count - 1 && !(left->open[index] & choices);) index++;
  }
  const int row = left->row[index];
  left->row[index] = left->row[--count];
  left->open[index] = left->open[count];
  for (; choices; choices &= choices - 1) {
    const int column = s->last->column[nq_lowest_bit(choices)];
    const uint32_t *bits = s->last->bit_of_column + column;
    rows_left child;
    for (int i = 0; i < count; i++) {
      const int distance = left->row[i] - row;
      child.row[i] = left->row[i];
      child.open[i] = left->open[i] & ~(bits[0] | bits[distance] | bits[-distance]);
    }
    if (!fill(s, &child, count)) continue;
    if (s->solution) s->solution[row] = column;
    return true;
  }
  return false;
}

uint64_t nq_count_last_rows(const nq_last_rows *last, uint64_t most, int32_t *solution) {
  rows_left left = {0};
  for (int i = 0; i < last->count; i++) {
    left.row[i] = last->row[i];
    left.open[i] = last->open[i];
  }
  search s = {last, most, NULL};
  s.solution = solution;
  fill(&s, &left, last->count);
  return most - s.wanted;
}
