/* Tries two shortcuts before a search for one completion. On a board with many open squares, a
 * depth-first search can spend very long below one early mistake. Matching proves that some
 * such boards have no completion, and a local search completes most others. */
#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/local_search.h"
#include "engines/backtrack/matching.h"
#include "engines/backtrack/walk.h"

typedef struct {
  const nq_workspace *workspace;
  int polls_left;
} allowance;

static bool is_spent(void *context) {
  allowance *a = context;
  return --a->polls_left < 0 || nq_workspace_stopped(a->workspace);
}

/* The listing's own search goes first, so that a board which it solves at once has that answer. */
static nq_status walk_briefly(nq_partial *board, const nq_workspace *workspace) {
  nq_walk *walk = malloc(sizeof *walk);
  if (!walk) return NQ_ERROR_MEMORY;
  allowance a = {workspace, 6000 / (10 + board->rest.rows)};
  nq_walk_begin(walk, board, NQ_TIGHTEST_FIRST, 0);
  const nq_partial *found = NULL;
  nq_status status =
      nq_walk_next(walk, &(nq_workspace){.should_stop = is_spent, .stop_context = &a}, &found);
  if (found) *board = *found;
  free(walk);
  if (status == NQ_STOPPED) return a.polls_left < 0 ? NQ_INCOMPLETE : status;
  return found ? NQ_OK : NQ_NO_SOLUTION;
}

nq_status nq_complete_quickly(const nq_board *board, const nq_workspace *workspace,
                              int32_t *columns) {
  nq_partial start;
  nq_partial_of_board(&start, board);
  nq_partial matched = start;
  uint8_t swapped[NQ_MAX_ROWS];
  if (!nq_match_lines(&matched, swapped)) return NQ_NO_SOLUTION;
  /* On a sparse board few swaps are allowed, and the tightest line is a good guide. */
  const int rows = start.rest.rows;
  if (nq_completion_order(&start) == NQ_BY_ROWS || 4 * nq_count_open_squares(&start) < rows * rows)
    return NQ_INCOMPLETE;
  nq_status status = walk_briefly(&start, workspace);
  if (status == NQ_INCOMPLETE) {
    status = nq_local_search(&matched.rest, workspace, swapped);
    for (int i = 0; i < rows; i++) start.column[start.rest.row[i]] = swapped[i];
  }
  for (int row = 0; status == NQ_OK && row < board->n; row++) columns[row] = start.column[row];
  return status;
}
