#include "engines/backtrack/matching.h"

#include <string.h>

enum { MOST_LINES = 2 * NQ_MAX_ROWS };

/* Columns or diagonals, each to be matched with an empty row or column that it crosses. Square
 * (r, c) is on the line numbered c + slope * r, plus NQ_MAX_ROWS if the slope is -1. */
typedef struct {
  uint64_t crosses[MOST_LINES];
  uint8_t partner[NQ_MAX_ROWS]; /* of those that are `matched` */
  uint64_t matched, seen;
  int needed;
} graph;

static int line_of(int row, int column, int slope) {
  return column + slope * row + (slope < 0 ? NQ_MAX_ROWS : 0);
}

static graph graph_of(const nq_search_problem *rest, int slope, bool with_columns) {
  graph g = {.needed = rest->rows};
  for (int i = 0; i < rest->rows; i++)
    for (uint64_t open = rest->allowed[i]; open; open &= open - 1)
      g.crosses[line_of(rest->row[i], nq_lowest_bit(open), slope)] |=
          with_columns ? open & -open : nq_bit(i);
  return g;
}

// NOLINTNEXTLINE(misc-no-recursion): at most once for each row
static bool augment(graph *g, int line) {
  for (uint64_t untried = 0; (untried = g->crosses[line] & ~g->seen);) {
    const int other = nq_lowest_bit(untried & ~g->matched ? untried & ~g->matched : untried);
    g->seen |= nq_bit(other);
    if (g->matched >> other & 1 && !augment(g, g->partner[other])) continue;
    g->matched |= nq_bit(other);
    g->partner[other] = (uint8_t)line;
    return true;
  }
  return false;
}

/* Of some lines: how far they are from a point in all, and the sum of those squares. */
typedef struct {
  int64_t sum, squares;
} moments;

/* Matches the lines nearest to the point first, which gives the nearest matching there is. The
 * point and all distances are multiplied by `needed`. False if there is no matching. */
static bool match_nearest(graph *g, int64_t point, moments *m) {
  *m = (moments){0};
  g->matched = 0;
  int above = (int)NQ_MIN(nq_divide_up(point, g->needed), MOST_LINES);
  for (int below = above - 1; below >= 0 || above < MOST_LINES;) {
    const bool up =
        below < 0 || (above < MOST_LINES && (int64_t)(above + below) * g->needed <= 2 * point);
    const int line = up ? above++ : below--;
    const int64_t distance = (int64_t)line * g->needed - point;
    g->seen = 0;
    if (augment(g, line)) *m = (moments){m->sum + distance, m->squares + distance * distance};
  }
  return nq_popcount(g->matched) == g->needed;
}

/* Every completion has the same rows and columns, which fix the mean of its diagonals of each kind.
 * As (c + r)^2 + (c - r)^2 = 2c^2 + 2r^2, they also fix the sum of the two variances. */
static bool diagonals_suffice(const nq_partial *partial) {
  const int64_t count = partial->rest.rows;
  moments rows = {0};
  moments columns = {0};
  for (int64_t i = 0; i < NQ_MAX_ROWS; i++) {
    const int64_t row = i < count ? partial->rest.row[i] : 0;
    const int64_t column = partial->columns >> i & 1 ? i : 0;
    rows = (moments){rows.sum + row, rows.squares + row * row};
    columns = (moments){columns.sum + column, columns.squares + column * column};
  }
  int64_t spare =
      2 * count *
      (count * (rows.squares + columns.squares) - rows.sum * rows.sum - columns.sum * columns.sum);
  for (int slope = -1; slope <= 1; slope += 2) {
    const int64_t mean = columns.sum + slope * rows.sum + count * line_of(0, 0, slope);
    int64_t least_squares = 0;
    for (int with_columns = 0; with_columns < 2; with_columns++) {
      graph g = graph_of(&partial->rest, slope, with_columns);
      moments lowest;
      moments highest;
      moments nearest;
      if (!match_nearest(&g, 0, &lowest) || lowest.sum > count * mean ||
          !match_nearest(&g, count * MOST_LINES, &highest) ||
          highest.sum + count * count * MOST_LINES < count * mean ||
          !match_nearest(&g, mean, &nearest))
        return false;
      least_squares = NQ_MAX(least_squares, nearest.squares);
    }
    spare -= least_squares;
  }
  return spare >= 0;
}

/* A row can take another's column just if that one can, through a cycle of rows, give way. */
static void close_unmatchable(nq_search_problem *rest, const uint8_t *columns) {
  uint64_t reaches[NQ_MAX_ROWS]; /* as columns of the matching */
  memcpy(reaches, rest->allowed, sizeof reaches);
  for (int via = 0; via < rest->rows; via++)
    for (int i = 0; i < rest->rows; i++)
      if (reaches[i] >> columns[via] & 1) reaches[i] |= reaches[via];
  for (int i = 0; i < rest->rows; i++)
    for (int other = 0; other < rest->rows; other++)
      if (!(reaches[other] >> columns[i] & 1)) rest->allowed[i] &= ~nq_bit(columns[other]);
}

bool nq_match_lines(nq_partial *partial, uint8_t columns[NQ_MAX_ROWS]) {
  if (partial->rest.rows == 0) return true;
  graph g = graph_of(&partial->rest, 0, false);
  if (nq_popcount(partial->columns) != g.needed || !match_nearest(&g, 0, &(moments){0}))
    return false;
  memcpy(columns, g.partner, sizeof g.partner);
  close_unmatchable(&partial->rest, columns);
  return diagonals_suffice(partial);
}
