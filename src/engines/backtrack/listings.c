/* Cuts a listing of solutions into subtrees, for threads to search. One search fills the first
 * few rows, and each partial board that it finds is the root of a subtree. */
#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/forecast.h"
#include "engines/backtrack/walk.h"

typedef struct {
  nq_listing listing;
  bool unique;
  nq_order order;
  nq_walk top;
} tree_listing;

static nq_status next_subtree(nq_listing *listing, nq_workspace *workspace, void *subtree,
                              double *share) {
  nq_walk *top = &((tree_listing *)listing)->top;
  const nq_partial *found = NULL;
  const nq_status status = nq_walk_next(top, workspace, &found);
  *share = found ? nq_walk_share(top) : -1;
  if (found) *(nq_partial *)subtree = *found;
  return status;
}

/* Bit 0 of `symmetry` mirrors the columns, bit 1 the rows, and bit 2 transposes. */
static bool least_of_its_class(const uint8_t *columns, int n) {
  uint8_t rows[NQ_MAX_ROWS];
  for (int row = 0; row < n; row++) rows[columns[row]] = (uint8_t)row;
  for (int symmetry = 1; symmetry < 8; symmetry++) {
    const uint8_t *source = symmetry & 4 ? rows : columns;
    int difference = 0;
    for (int row = 0; row < n && difference == 0; row++) {
      const int column = source[symmetry & 2 ? n - 1 - row : row];
      difference = (symmetry & 1 ? n - 1 - column : column) - columns[row];
    }
    if (difference < 0) return false;
  }
  return true;
}

typedef struct {
  int n;
  nq_emit emit;
  void *context;
} filter;

static nq_status emit_if_least(const uint8_t *columns, void *context) {
  const filter *f = context;
  return least_of_its_class(columns, f->n) ? f->emit(columns, f->context) : NQ_OK;
}

static nq_status list_subtree(const nq_listing *listing, const void *subtree,
                              nq_workspace *workspace, nq_emit emit, void *context) {
  const tree_listing *tree = (const tree_listing *)listing;
  filter f = {listing->n, emit, context};
  return tree->unique ? nq_walk_all(subtree, tree->order, workspace, emit_if_least, &f)
                      : nq_walk_all(subtree, tree->order, workspace, emit, context);
}

/* Subtrees should take about a millisecond, so that their solutions fit a worker's buffer. */
static int empty_rows_of_subtrees(const nq_partial *start, nq_order order) {
  const double subtree_nodes = order == NQ_BY_ROWS ? 2e5 : 2e4;
  const nq_forecast forecast = nq_forecast_tree(start, order);
  int rows = start->rest.rows;
  for (double below = forecast.total; rows > 0 && below > subtree_nodes * forecast.nodes[rows];
       rows--)
    below -= forecast.nodes[rows];
  /* On a large board few random paths get deep, and those that do count for too much. */
  return NQ_MAX(rows, NQ_MIN(start->rest.rows, 11));
}

static nq_listing *open_listing(int n, const nq_partial *start, nq_order order, bool unique) {
  tree_listing *tree = malloc(sizeof *tree);
  if (!tree) return NULL;
  tree->listing = (nq_listing){n, NQ_SEARCH_MEMORY, sizeof(nq_partial), next_subtree, list_subtree};
  tree->unique = unique;
  tree->order = order;
  nq_walk_begin(&tree->top, start, order, empty_rows_of_subtrees(start, order));
  return &tree->listing;
}

nq_listing *nq_solution_listing(int n, bool unique) {
  nq_partial start;
  nq_partial_of_board(&start, &(nq_board){.n = n});
  /* A mirror image would be less. */
  if (unique) start.rest.allowed[0] = nq_low_bits((n + 1) / 2);
  return open_listing(n, &start, NQ_BY_ROWS, unique);
}

/* A rule in integers, so that the order is the same on every machine. Above 20 rows, a search by
 * rows can take long to reach its first solution. */
nq_order nq_completion_order(const nq_partial *start) {
  const int rows = start->rest.rows;
  return rows <= 20 && 2 * nq_count_open_squares(start) >= rows * rows ? NQ_BY_ROWS
                                                                       : NQ_TIGHTEST_FIRST;
}

nq_listing *nq_completion_listing(const nq_board *board) {
  nq_partial start;
  nq_partial_of_board(&start, board);
  return open_listing(board->n, &start, nq_completion_order(&start), false);
}
