/* Slices and cells by search alone, as a check on the join engine. */
#include <math.h>
#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/subtrees.h"

typedef struct {
  nq_plan plan;
  nq_search search;
  int n, depth;
  /* The count is the product of the factors' counts. Chunks split the first factor. */
  nq_search_problem factors[2];
} slice_plan;

static uint64_t white_squares(int n, int row) {
  return (row % 2 ? 0xaaaaaaaaU : 0x55555555U) & nq_low_bits(n);
}

static void pose_slice(slice_plan *plan, const nq_slice *slice) {
  for (int row = 0; row < slice->n; row++) {
    bool white = slice->rows >> row & 1;
    nq_search_add_row(&plan->factors[0], row, white_squares(slice->n, white ? row : row + 1));
  }
  plan->depth = NQ_MAX(0, (slice->n - 12) / 3);
}

/* The colours of a cell share no line and no diagonal, so each is searched alone. If a colour has
 * more columns than rows, the other has too few, and the product is rightly zero. */
static void pose_cell(slice_plan *plan, const nq_slice *cell) {
  for (int row = 0; row < cell->n; row++) {
    bool white = cell->rows >> row & 1;
    uint64_t allowed = white ? white_squares(cell->n, row) & cell->columns
                             : white_squares(cell->n, row + 1) & ~cell->columns;
    nq_search_add_row(&plan->factors[white], row, allowed);
  }
}

static double cost_before(const nq_plan *plan, uint64_t chunk) {
  const slice_plan *slice = (const slice_plan *)plan;
  double seconds = 0.2 * pow(3.6, slice->factors[0].rows - 20);
  return seconds * (double)chunk / (double)plan->chunks;
}

static nq_status count(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  const slice_plan *slice = (const slice_plan *)plan;
  nq_search_problem first = slice->factors[0];
  const nq_search_problem *second = &slice->factors[1];
  nq_narrow_to_subtree(&first, slice->n, slice->depth, chunk);
  /* The smaller factor goes first, in case it is zero. */
  bool swap = second->rows < first.rows;
  uint64_t counts[2] = {0};
  nq_status status = slice->search(swap ? second : &first, workspace, &counts[0]);
  if (status == NQ_OK && counts[0] > 0)
    status = slice->search(swap ? &first : second, workspace, &counts[1]);
  if (status == NQ_OK) *sum = (nq_total)counts[0] * counts[1];
  return status;
}

nq_status nq_backtrack_cell(const nq_slice *cell, nq_search search, nq_workspace *workspace,
                            nq_total *sum) {
  slice_plan plan = {.search = search, .n = cell->n};
  pose_cell(&plan, cell);
  return count(&plan.plan, 0, workspace, sum);
}

nq_status nq_backtrack_colour(uint32_t rows, uint32_t columns, int colour, const uint64_t *usable,
                              nq_search search, nq_workspace *workspace, uint64_t *count) {
  *count = 0;
  if (nq_popcount(rows) != nq_popcount(columns)) return NQ_OK;
  nq_search_problem problem = {0};
  for (; rows; rows &= rows - 1) {
    const int row = nq_lowest_bit(rows);
    nq_search_add_row(
        &problem, row,
        white_squares(NQ_MAX_N, row + colour) & columns & (usable ? usable[row] : UINT64_MAX));
  }
  return search(&problem, workspace, count);
}

static void destroy(nq_plan *plan) {
  free(plan);
}

nq_plan *nq_backtrack_slice_plan(const nq_slice *slice, nq_search search) {
  slice_plan *plan = calloc(1, sizeof *plan);
  if (!plan) return NULL;
  plan->search = search;
  plan->n = slice->n;
  if (slice->is_cell)
    pose_cell(plan, slice);
  else
    pose_slice(plan, slice);
  plan->plan = (nq_plan){.chunks = nq_subtree_count(slice->n, plan->depth),
                         .needs = nq_own_memory(NQ_SEARCH_MEMORY, NQ_SEARCH_MEMORY),
                         .cost_before = cost_before,
                         .count = count,
                         .destroy = destroy};
  return &plan->plan;
}
