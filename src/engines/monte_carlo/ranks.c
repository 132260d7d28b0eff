#include "engines/monte_carlo/ranks.h"

#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/walk.h"

typedef struct {
  const nq_workspace *workspace;
  int n;
  uint64_t found, polls_left;
  const nq_pick *next, *end; /* NULL while counting */
  uint64_t found_at_poll;
} listing;

static nq_status take_solution(const uint8_t *columns, void *context) {
  listing *l = context;
  for (; l->next != l->end && l->next->rank == l->found; l->next++)
    for (int row = 0; row < l->n; row++) l->next->columns[row] = columns[row];
  l->found++;
  return l->next && l->next == l->end ? NQ_INCOMPLETE : NQ_OK;
}

/* A walk asks about once a millisecond. Where solutions are dense it asks after every 16, and
 * then 1,024 of them count as one. */
static bool is_spent(void *context) {
  listing *l = context;
  if (l->found - l->found_at_poll != 16 || l->found % 1024 == 0) l->polls_left--;
  l->found_at_poll = l->found;
  return l->polls_left == 0 || nq_workspace_stopped(l->workspace);
}

static nq_status walk(const nq_board *board, listing *l) {
  nq_partial start;
  nq_partial_of_board(&start, board);
  nq_workspace limited = {.arena = l->workspace->arena, .should_stop = is_spent, .stop_context = l};
  return nq_walk_all(&start, nq_completion_order(&start), &limited, take_solution, l);
}

nq_status nq_count_by_listing(const nq_board *board, uint64_t milliseconds, nq_workspace *workspace,
                              uint64_t *count) {
  listing l = {.workspace = workspace, .polls_left = milliseconds};
  const nq_status status = walk(board, &l);
  *count = l.found;
  return l.polls_left == 0 ? NQ_INCOMPLETE : status;
}

static int by_rank(const void *a, const void *b) {
  const uint64_t x = ((const nq_pick *)a)->rank;
  const uint64_t y = ((const nq_pick *)b)->rank;
  return (x > y) - (x < y);
}

nq_status nq_pick_by_rank(const nq_board *board, nq_pick *picks, size_t count,
                          nq_workspace *workspace) {
  qsort(picks, count, sizeof *picks, by_rank);
  listing l = {workspace, board->n, 0, UINT64_MAX, picks, picks + count, 0};
  const nq_status status = walk(board, &l);
  return status == NQ_INCOMPLETE ? NQ_OK : status;
}
