#include "backtrack/matching.h"

#include <string.h>

enum { MOST_LINES = 2 * NQ_MAX_ROWS, UNMATCHED = UINT8_MAX };

/* Empty rows or columns on the left, and the lines that cross them on the right. */
typedef struct {
  bool crosses[NQ_MAX_ROWS][MOST_LINES];
  uint8_t partner[MOST_LINES];
  bool seen[MOST_LINES];
} graph;

// NOLINTNEXTLINE(misc-no-recursion): at most once for each line
static bool augment(graph *g, int left) {
  for (int line = 0; line < MOST_LINES; line++) {
    if (!g->crosses[left][line] || g->seen[line]) continue;
    g->seen[line] = true;
    if (g->partner[line] != UNMATCHED && !augment(g, g->partner[line])) continue;
    g->partner[line] = (uint8_t)left;
    return true;
  }
  return false;
}

/* Square (r, c) is on line c + slope * r, moved to start from 0. */
static bool match(graph *g, const nq_partial *partial, bool from_columns, int slope) {
  const nq_search_problem *rest = &partial->rest;
  memset(g->crosses, 0, sizeof g->crosses);
  memset(g->partner, UNMATCHED, sizeof g->partner);
  for (int i = 0; i < rest->rows; i++) {
    for (uint64_t open = rest->allowed[i]; open; open &= open - 1) {
      const int column = nq_lowest_bit(open);
      const int left = from_columns ? nq_popcount(partial->columns & nq_low_bits(column)) : i;
      g->crosses[left][column + slope * rest->row[i] + (slope < 0 ? NQ_MAX_ROWS : 0)] = true;
    }
  }
  for (int left = 0; left < rest->rows; left++) {
    memset(g->seen, 0, sizeof g->seen);
    if (!augment(g, left)) return false;
  }
  return true;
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
  graph g;
  if (!match(&g, partial, false, 0)) return false;
  for (int column = 0; column < NQ_MAX_ROWS; column++)
    if (g.partner[column] != UNMATCHED) columns[g.partner[column]] = (uint8_t)column;
  close_unmatchable(&partial->rest, columns);
  for (int kind = 0; kind < 4; kind++)
    if (!match(&g, partial, kind / 2, kind % 2 ? 1 : -1)) return false;
  return true;
}
