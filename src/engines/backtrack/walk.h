/* Searches that build each solution, and so can list them. The counting search only counts
 * them. */
#ifndef NQ_ENGINES_BACKTRACK_WALK_H
#define NQ_ENGINES_BACKTRACK_WALK_H

#include "engines/backtrack/partial.h"
#include "parallel/listing.h"

typedef struct {
  nq_partial partial;
  nq_choice choices[NQ_MAX_ROWS];
  int count, tried; /* `count` is -1 until the choices are listed */
} nq_walk_level;

/* A depth-first search that pauses at each partial board with few enough empty rows. The order of
 * the solutions below those boards does not depend on where it pauses. */
typedef struct {
  nq_order order;
  int empty_rows, depth;
  nq_walk_level levels[NQ_MAX_ROWS + 1];
} nq_walk;

void nq_walk_begin(nq_walk *walk, const nq_partial *start, nq_order order, int empty_rows);

/* *found lasts until the next call, and is NULL at the end. */
nq_status nq_walk_next(nq_walk *walk, const nq_workspace *workspace, const nq_partial **found);

/* The share of the tree that lies before the last find, if all branches were of a size. */
double nq_walk_share(const nq_walk *walk);

/* Emits every completion. It needs an arena of NQ_SEARCH_MEMORY. */
nq_status nq_walk_all(const nq_partial *start, nq_order order, nq_workspace *workspace,
                      nq_emit emit, void *context);

#endif
