/* The search, an iterative loop over column and diagonal bitboards.
 *
 * Each row has a small stack of nodes. One turn takes the lowest untried square of a vector of
 * nodes, then keeps the parents and the children that live on, so no branch depends on any one
 * node. The portable target runs the same loop on one 64-bit node at a time.
 */
#include "engines/backtrack/search.h"

#include "engines/backtrack/nodes.h"

enum {
  /* A child is dropped if any of this many next rows has no open square. On Zen 3 with AVX2,
   * one row is 22% slower than three, and two or four are about 5% slower. */
  LOOK_AHEAD = MASK_LANES > 1 ? 3 : 2,
  BATCH = 128,
  /* A level is expanded before it gets more, so it holds under two batches. Stores are whole
   * vectors, and the odd number of cache lines keeps the fields in different cache sets. */
  CAPACITY = 2 * BATCH + 48,
  BATCHES_BETWEEN_POLLS = 1 << 12
};

enum { COLUMNS, RISING, FALLING, UNTRIED, FIELDS };

typedef struct {
  _Alignas(64) mask node[FIELDS][CAPACITY];
  mask allowed[LOOK_AHEAD], distance[LOOK_AHEAD]; /* of the next rows; the last repeats */
  size_t count;
} level;

NQ_INLINE size_t push(level *level, size_t at, const masks node[FIELDS], unsigned living) {
  for (int field = 0; field < FIELDS; field++)
    *(masks *)&level->node[field][at] = masks_compress(node[field], living);
  return at + masks_count(living);
}

/* Tries one square of each node in the top batch. Returns the solutions if `final`, when the
 * children are in the last row. */
NQ_INLINE uint64_t expand(level *here, bool final) {
  const int rows_ahead = final ? 1 : LOOK_AHEAD;
  masks allowed[LOOK_AHEAD];
  masks distance[LOOK_AHEAD];
  for (int i = 0; i < rows_ahead; i++) {
    allowed[i] = (masks){0} + here->allowed[i];
    distance[i] = (masks){0} + here->distance[i];
  }
  const size_t end = here->count;
  size_t parents = end > BATCH ? end - BATCH : 0;
  size_t children = here[1].count;
  for (size_t at = parents; at < end; at += MASK_LANES) {
    const unsigned real = end - at >= MASK_LANES ? ~0U : (1U << (end - at)) - 1;
    masks parent[FIELDS];
    for (int field = 0; field < FIELDS; field++)
      parent[field] = *(const masks *)&here->node[field][at];
    masks queen = masks_lowest(parent[UNTRIED]);
    parent[UNTRIED] ^= queen;
    parents = push(here, parents, parent, masks_nonzero(parent[UNTRIED]) & real);

    masks columns = parent[COLUMNS] | queen;
    masks rising = parent[RISING] | queen;
    masks falling = parent[FALLING] | queen;
    masks child[FIELDS] = {columns, rising >> distance[0], falling << distance[0]};
    child[UNTRIED] = allowed[0] & ~(columns | child[RISING] | child[FALLING]);
    masks least = child[UNTRIED];
    for (int i = 1; i < rows_ahead; i++)
      least = masks_min(least,
                        allowed[i] & ~(columns | rising >> distance[i] | falling << distance[i]));
    children = push(here + 1, children, child, masks_nonzero(least) & real);
  }
  here->count = parents;
  if (!final) {
    here[1].count = children;
    return 0;
  }
  uint64_t found = 0;
  for (size_t i = 0; i < children; i++) found += nq_popcount(here[1].node[UNTRIED][i]);
  return found;
}

#ifndef VEC_WITHOUT_COMPRESS
static bool fits_masks(const nq_search_problem *problem) {
  if (problem->row[problem->rows - 1] - problem->row[0] >= MASK_BITS) return false;
  uint64_t columns = 0;
  for (int i = 0; i < problem->rows; i++) columns |= problem->allowed[i];
  return columns <= nq_low_bits(MASK_BITS);
}
#endif

static void set_up(level *levels, const nq_search_problem *problem) {
  const int last = problem->rows - 1;
  for (int depth = 0; depth <= last; depth++) {
    levels[depth].count = 0;
    for (int i = 0; i < LOOK_AHEAD; i++) {
      int later = NQ_MIN(depth + 1 + i, last);
      levels[depth].allowed[i] = (mask)problem->allowed[later];
      levels[depth].distance[i] = problem->row[later] - problem->row[depth];
    }
  }
  for (int field = 0; field < FIELDS; field++) levels[0].node[field][0] = 0;
  levels[0].node[UNTRIED][0] = (mask)problem->allowed[0];
  levels[0].count = problem->allowed[0] != 0;
}

NQ_DECLARE_SEARCH(NQ_PER_TARGET(nq_search));

nq_status NQ_PER_TARGET(nq_search)(const nq_search_problem *problem, nq_workspace *workspace,
                                   uint64_t *count) {
  if (problem->rows < 2) {
    *count = problem->rows ? nq_popcount(problem->allowed[0]) : 1;
    return NQ_OK;
  }
#ifndef VEC_WITHOUT_COMPRESS
  if (!fits_masks(problem)) return nq_search_portable(problem, workspace, count);
#endif
  size_t mark = workspace->arena.scratch;
  level *const levels = nq_arena_scratch(&workspace->arena, problem->rows * sizeof *levels);
  if (!levels) return NQ_ERROR_MEMORY;
  set_up(levels, problem);

  /* Works at the deepest level that has a full batch, or else at the shallowest that has any
   * nodes, which is `top`. */
  level *const final = levels + problem->rows - 2;
  level *top = levels;
  level *here = levels;
  uint64_t solutions = 0;
  nq_status status = NQ_OK;
  for (uint32_t batches = 1; top <= final && status == NQ_OK;) {
    if (here > top && here->count < BATCH) {
      here--;
    } else if (here->count == 0) {
      here = ++top;
    } else {
      solutions += here == final ? expand(here, true) : expand(here, false);
      if (here[1].count >= BATCH) here++;
      if (batches++ % BATCHES_BETWEEN_POLLS == 0 && nq_workspace_stopped(workspace))
        status = NQ_STOPPED;
    }
  }
  nq_arena_free_scratch(&workspace->arena, mark);
  if (status == NQ_OK) *count = solutions;
  return status;
}
