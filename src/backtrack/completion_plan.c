/* The completions of a board, with no symmetry.
 *
 * The tree that fills the tightest line first is opened breadth first, at a fixed number of nodes.
 * The nodes that were reached but not opened are the chunks. Journals depend on this rule.
 */
#include <stdlib.h>

#include "backtrack/backtrack.h"
#include "backtrack/forecast.h"
#include "backtrack/walk.h"
#include "core/room.h"

typedef struct {
  uint32_t parent;
  nq_choice choice;
  double share; /* of the tree; for chunks, it becomes the sum of the shares before */
} node;

typedef struct {
  nq_plan plan;
  nq_partial start;
  nq_search search; /* NULL if the tightest line first is faster */
  double cost;      /* of a share of 1 */
  size_t first_chunk;
  node *nodes; /* the root, the other opened ones, the chunks, and one more for its share */
} completion_plan;

static void rebuild(const completion_plan *plan, size_t number, nq_partial *partial) {
  nq_choice path[NQ_MAX_ROWS];
  int depth = 0;
  for (; number > 0; number = plan->nodes[number].parent)
    path[depth++] = plan->nodes[number].choice;
  *partial = plan->start;
  while (depth > 0) {
    const nq_partial parent = *partial;
    nq_place_queen(partial, &parent, path[--depth]);
  }
}

/* Opening ends early at a node that is a solution, since that must be a chunk. */
static bool open_tree(completion_plan *plan) {
  const size_t openings = nq_bit(NQ_MIN(NQ_MAX(plan->start.rest.rows - 10, 0), 12));
  size_t capacity = 0;
  size_t count = 1;
  for (size_t at = 0;; at++) {
    node *nodes = nq_with_room(plan->nodes, count + NQ_MAX_ROWS + 1, &capacity, sizeof *nodes);
    if (!nodes) return false;
    plan->nodes = nodes;
    if (at == 0) nodes[0] = (node){.share = 1};
    plan->first_chunk = at;
    plan->plan.chunks = count - at;
    if (at == count || at == openings) return true;
    nq_partial partial;
    rebuild(plan, at, &partial);
    if (partial.rest.rows == 0) return true;
    nq_choice choices[NQ_MAX_ROWS];
    const int children = nq_list_choices(&partial, NQ_TIGHTEST_FIRST, choices);
    for (int i = 0; i < children; i++)
      nodes[count++] = (node){(uint32_t)at, choices[i], nodes[at].share / children};
  }
}

static double cost_before(const nq_plan *base, uint64_t chunk) {
  const completion_plan *plan = (const completion_plan *)base;
  return plan->cost * plan->nodes[plan->first_chunk + chunk].share;
}

static nq_status add_one(const uint8_t *columns, void *count) {
  (void)columns;
  ++*(uint64_t *)count;
  return NQ_OK;
}

static nq_status count(const nq_plan *base, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  const completion_plan *plan = (const completion_plan *)base;
  nq_partial partial;
  rebuild(plan, plan->first_chunk + chunk, &partial);
  uint64_t solutions = 0;
  nq_status status = plan->search
                         ? plan->search(&partial.rest, workspace, &solutions)
                         : nq_walk_all(&partial, NQ_TIGHTEST_FIRST, workspace, add_one, &solutions);
  if (status == NQ_OK) *sum = solutions;
  return status;
}

static void destroy(nq_plan *plan) {
  free(((completion_plan *)plan)->nodes);
  free(plan);
}

static void choose_search(completion_plan *plan, int n, nq_search search) {
  /* Rough guesses at seconds for a node: they pick a search and never change a count. */
  const double by_rows = search == nq_search_portable || n > 32 ? 3e-9 : 0.6e-9;
  const double tightest_first = 15e-9 + 1.5e-9 * plan->start.rest.rows;
  const double costs[2] = {
      by_rows * nq_forecast_tree(&plan->start, NQ_BY_ROWS).total,
      tightest_first * nq_forecast_tree(&plan->start, NQ_TIGHTEST_FIRST).total};
  plan->search = costs[0] < costs[1] ? search : NULL;
  plan->cost = NQ_MIN(costs[0], costs[1]);
}

nq_plan *nq_completion_plan(const nq_board *board, nq_search search) {
  completion_plan *plan = malloc(sizeof *plan);
  if (!plan) return NULL;
  *plan = (completion_plan){.plan = {.least_memory = NQ_SEARCH_MEMORY,
                                     .memory = NQ_SEARCH_MEMORY,
                                     .cost_before = cost_before,
                                     .count = count,
                                     .destroy = destroy}};
  nq_partial_of_board(&plan->start, board);
  if (!open_tree(plan)) {
    destroy(&plan->plan);
    return NULL;
  }
  choose_search(plan, board->n, search);
  double before = 0;
  node *chunks = plan->nodes + plan->first_chunk;
  for (uint64_t i = 0; i < plan->plan.chunks; i++) {
    const double share = chunks[i].share;
    chunks[i].share = before;
    before += share;
  }
  chunks[plan->plan.chunks].share = before;
  if (before > 0) plan->cost /= before;
  return &plan->plan;
}
