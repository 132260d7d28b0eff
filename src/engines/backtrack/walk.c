#include "engines/backtrack/walk.h"

/* Either is about a millisecond. A listing passes on other workers' solutions when it polls. The
 * answers of nq_complete_quickly depend on the first. */
enum { NODES_BETWEEN_POLLS = 1 << 13, TURNS_BETWEEN_POLLS = 1 << 17 };

void nq_walk_begin(nq_walk *walk, const nq_partial *start, nq_order order, int empty_rows) {
  walk->order = order;
  walk->empty_rows = empty_rows;
  walk->depth = 0;
  walk->levels[0].partial = *start;
  walk->levels[0].count = -1;
}

nq_status nq_walk_next(nq_walk *walk, const nq_workspace *workspace, const nq_partial **found) {
  *found = NULL;
  for (unsigned nodes = 1; walk->depth >= 0;) {
    nq_walk_level *here = &walk->levels[walk->depth];
    if (here->count < 0) {
      here->count = here->tried = 0;
      if (here->partial.rest.rows <= walk->empty_rows) {
        *found = &here->partial;
        break;
      }
      here->count = nq_list_choices(&here->partial, walk->order, here->choices);
      if (nodes++ % NODES_BETWEEN_POLLS == 0 && nq_workspace_stopped(workspace)) return NQ_STOPPED;
    }
    if (here->tried == here->count) {
      walk->depth--;
      continue;
    }
    nq_place_queen(&here[1].partial, &here->partial, here->choices[here->tried++]);
    here[1].count = -1;
    walk->depth++;
  }
  return NQ_OK;
}

double nq_walk_share(const nq_walk *walk) {
  double share = 0;
  for (int depth = walk->depth - 1; depth >= 0; depth--)
    share = (walk->levels[depth].tried - 1 + share) / walk->levels[depth].count;
  return share;
}

/* The same order as a walk by rows, several times as fast. It needs two empty rows or more. */
static nq_status walk_by_rows(const nq_partial *start, const nq_workspace *workspace, nq_emit emit,
                              void *context) {
  typedef struct {
    uint64_t columns, rising, falling, untried;
  } node;
  nq_partial solution = *start;
  const nq_search_problem *rest = &start->rest;
  const int last = rest->rows - 1;
  node stack[NQ_MAX_ROWS];
  node here = {.untried = rest->allowed[0]};
  int depth = 0;
  for (unsigned turns = 1;; turns++) {
    if (turns % TURNS_BETWEEN_POLLS == 0 && nq_workspace_stopped(workspace)) return NQ_STOPPED;
    for (; !here.untried; here = stack[--depth])
      if (depth == 0) return NQ_OK;
    const uint64_t queen = here.untried & -here.untried;
    here.untried ^= queen;
    const int step = rest->row[depth + 1] - rest->row[depth];
    node child = {here.columns | queen, (here.rising | queen) >> step,
                  (here.falling | queen) << step, 0};
    child.untried = rest->allowed[depth + 1] & ~(child.columns | child.rising | child.falling);
    const int later = NQ_MIN(depth + 2, last);
    const int ahead = rest->row[later] - rest->row[depth + 1];
    const uint64_t open_later =
        rest->allowed[later] & ~(child.columns | child.rising >> ahead | child.falling << ahead);
    if (NQ_MIN(child.untried, open_later) == 0) continue;
    solution.column[rest->row[depth]] = (uint8_t)nq_lowest_bit(queen);
    if (depth + 1 < last) {
      stack[depth++] = here;
      here = child;
      continue;
    }
    /* One column is left. */
    solution.column[rest->row[last]] = (uint8_t)nq_lowest_bit(child.untried);
    const nq_status status = emit(solution.column, context);
    if (status != NQ_OK) return status;
  }
}

nq_status nq_walk_all(const nq_partial *start, nq_order order, nq_workspace *workspace,
                      nq_emit emit, void *context) {
  if (order == NQ_BY_ROWS && start->rest.rows >= 2)
    return walk_by_rows(start, workspace, emit, context);
  const size_t mark = workspace->arena.scratch;
  nq_walk *walk = nq_arena_scratch(&workspace->arena, sizeof *walk);
  if (!walk) return NQ_ERROR_MEMORY;
  nq_walk_begin(walk, start, order, 0);
  const nq_partial *found = NULL;
  nq_status status = NQ_OK;
  for (unsigned solutions = 1; status == NQ_OK; solutions++) {
    status = nq_walk_next(walk, workspace, &found);
    if (!found) break;
    status = emit(found->column, context);
    if (status == NQ_OK && solutions % 16 == 0 && nq_workspace_stopped(workspace))
      status = NQ_STOPPED;
  }
  nq_arena_free_scratch(&workspace->arena, mark);
  return status;
}
