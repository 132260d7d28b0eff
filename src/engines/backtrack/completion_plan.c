/* The plan for the completions of a board. It uses no symmetry.
 *
 * The search tree always fills next the line with the fewest open squares. A fixed number of
 * its nodes are expanded, breadth first. The nodes that were reached but not expanded are the
 * chunks. Journals depend on this rule.
 */
#include <math.h>
#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/forecast.h"
#include "engines/backtrack/walk.h"
#include "platform/array.h"
#include "platform/clock.h"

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

static nq_status count_below(const completion_plan *plan, const nq_partial *partial,
                             nq_workspace *workspace, nq_total *sum) {
  uint64_t solutions = 0;
  nq_status status = plan->search
                         ? plan->search(&partial->rest, workspace, &solutions)
                         : nq_walk_all(partial, NQ_TIGHTEST_FIRST, workspace, add_one, &solutions);
  if (status == NQ_OK) *sum = solutions;
  return status;
}

static nq_status count(const nq_plan *base, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  const completion_plan *plan = (const completion_plan *)base;
  nq_partial partial;
  rebuild(plan, plan->first_chunk + chunk, &partial);
  return count_below(plan, &partial, workspace, sum);
}

/* Goes down a random path to a subtree that takes milliseconds. */
static nq_status probe(const nq_plan *base, uint64_t chunk, nq_probe_goal goal, nq_random *random,
                       nq_workspace *workspace, double *estimate) {
  enum { FREE_ROWS = 14 };
  const completion_plan *plan = (const completion_plan *)base;
  const double start = nq_cpu_seconds();
  nq_partial partial;
  rebuild(plan, plan->first_chunk + chunk, &partial);
  double subtrees = 1;
  double path_nodes = 0;
  while (partial.rest.rows > FREE_ROWS && subtrees > 0) {
    nq_choice choices[NQ_MAX_ROWS];
    const nq_partial parent = partial;
    const int count =
        nq_list_choices(&parent, plan->search ? NQ_BY_ROWS : NQ_TIGHTEST_FIRST, choices);
    if (count) nq_place_queen(&partial, &parent, choices[nq_random_below(random, count)]);
    path_nodes += subtrees;
    subtrees *= count;
  }
  const double descended = nq_cpu_seconds();
  nq_total sum = 0;
  const nq_status status = subtrees > 0 ? count_below(plan, &partial, workspace, &sum) : NQ_OK;
  const double node_seconds = (descended - start) / (plan->start.rest.rows + 1);
  *estimate = goal == NQ_PROBE_SUM
                  ? subtrees * (double)sum
                  : path_nodes * node_seconds + subtrees * (nq_cpu_seconds() - descended);
  return status;
}

static void destroy(nq_plan *plan) {
  free(((completion_plan *)plan)->nodes);
  free(plan);
}

/* Rough guesses at the seconds of each search. They never change a chunk. */
static double seconds_by_rows(const nq_partial *start, bool vectors) {
  return (vectors ? 0.6e-9 : 3e-9) * nq_forecast_tree(start, NQ_BY_ROWS).total;
}

static double seconds_tightest_first(const nq_partial *start) {
  return (15e-9 + 1.5e-9 * start->rest.rows) * nq_forecast_tree(start, NQ_TIGHTEST_FIRST).total;
}

double nq_completion_seconds(const nq_board *board) {
  nq_partial start;
  nq_partial_of_board(&start, board);
  return fmin(seconds_by_rows(&start, board->n <= 32), seconds_tightest_first(&start));
}

static void choose_search(completion_plan *plan, int n, nq_search search) {
  const double by_rows = seconds_by_rows(&plan->start, search != nq_search_portable && n <= 32);
  const double tightest_first = seconds_tightest_first(&plan->start);
  plan->search = by_rows < tightest_first ? search : NULL;
  plan->cost = fmin(by_rows, tightest_first);
}

nq_plan *nq_completion_plan(const nq_board *board, nq_search search) {
  completion_plan *plan = malloc(sizeof *plan);
  if (!plan) return NULL;
  *plan = (completion_plan){.plan = {.needs = nq_own_memory(NQ_SEARCH_MEMORY, NQ_SEARCH_MEMORY),
                                     .cost_before = cost_before,
                                     .count = count,
                                     .probe = probe,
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
