/* Counts the solutions that a rotation leaves unchanged. Each choice places a queen with all its
 * images, so rows fill out of order and diagonals are numbered across the whole board. */
#include <math.h>
#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/subtrees.h"

typedef struct {
  nq_plan plan;
  int n, order;
  int depth; /* choices that a chunk's number fixes */
} rotation_plan;

/* Square (r, c) lies on rising diagonal r + c and falling diagonal c - r + n - 1. */
typedef struct {
  uint64_t rows, columns, rising, falling;
} lines;

static uint64_t open_squares(const lines *taken, int n, int row) {
  return nq_low_bits(n) &
         ~(taken->columns | taken->rising >> row | taken->falling >> (n - 1 - row));
}

static bool place(lines *taken, int n, int row, int column) {
  if (taken->rows >> row & 1 || !(open_squares(taken, n, row) >> column & 1)) return false;
  taken->rows |= nq_bit(row);
  taken->columns |= nq_bit(column);
  taken->rising |= nq_bit(row + column);
  taken->falling |= nq_bit(column - row + n - 1);
  return true;
}

static bool place_with_images(lines *taken, const rotation_plan *plan, int row, int column) {
  const int n = plan->n;
  if (!place(taken, n, row, column) || !place(taken, n, n - 1 - row, n - 1 - column)) return false;
  return plan->order == 2 ||
         (place(taken, n, column, n - 1 - row) && place(taken, n, n - 1 - column, row));
}

static nq_status count(const nq_plan *base, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  enum { MAX_LEVELS = NQ_MAX_N / 2 + 1, TURNS_BETWEEN_POLLS = 1 << 20 };
  const rotation_plan *plan = (const rotation_plan *)base;
  const int n = plan->n;
  nq_search_problem choices = {.rows = MAX_LEVELS};
  for (int level = 0; level < MAX_LEVELS; level++) choices.allowed[level] = UINT64_MAX;
  nq_narrow_to_subtree(&choices, n, plan->depth, chunk);

  /* Each level fills the first empty row. An odd board's centre is its own image, and must be
   * taken, as any other square of the middle row shares it with its image. */
  struct {
    lines taken;
    uint64_t untried;
  } stack[MAX_LEVELS] = {0};
  if (n % 2) place(&stack[0].taken, n, n / 2, n / 2);
  stack[0].untried = open_squares(&stack[0].taken, n, 0) & choices.allowed[0];
  uint64_t solutions = stack[0].taken.rows == nq_low_bits(n);
  uint32_t turn = 0;
  for (int level = 0; level >= 0;) {
    if (++turn % TURNS_BETWEEN_POLLS == 0 && nq_workspace_stopped(workspace)) return NQ_STOPPED;
    uint64_t untried = stack[level].untried;
    if (!untried) {
      level--;
      continue;
    }
    stack[level].untried &= untried - 1;
    lines taken = stack[level].taken;
    if (!place_with_images(&taken, plan, nq_lowest_bit(~taken.rows), nq_lowest_bit(untried)))
      continue;
    if (taken.rows == nq_low_bits(n)) {
      solutions++;
      continue;
    }
    level++;
    stack[level].taken = taken;
    stack[level].untried =
        open_squares(&taken, n, nq_lowest_bit(~taken.rows)) & choices.allowed[level];
  }
  *sum = solutions;
  return NQ_OK;
}

static double cost_before(const nq_plan *base, uint64_t chunk) {
  const rotation_plan *plan = (const rotation_plan *)base;
  double seconds = plan->order == 2 ? 0.1 * pow(3.1, plan->n - 20) : 1e-3;
  return seconds * (double)chunk / (double)base->chunks;
}

static void destroy(nq_plan *plan) {
  free(plan);
}

nq_plan *nq_rotation_plan(int n, int order) {
  rotation_plan *plan = malloc(sizeof *plan);
  if (!plan) return NULL;
  /* Every solution takes more choices than this, so it is in exactly one chunk. */
  int depth = n / 12 + (n >= 16);
  *plan = (rotation_plan){.plan = {.chunks = nq_subtree_count(n, depth),
                                   .cost_before = cost_before,
                                   .count = count,
                                   .destroy = destroy},
                          .n = n,
                          .order = order,
                          .depth = depth};
  return &plan->plan;
}
