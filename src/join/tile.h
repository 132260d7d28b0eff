/* A tile is all that the join kernel knows of a problem: some even-row sets, times some column
 * sets. The kernel prepares it once, then counts it against one odd-row set after another.
 */
#ifndef NQ_JOIN_TILE_H
#define NQ_JOIN_TILE_H

#include "core/total.h"
#include "core/workspace.h"
#include "join/geometry.h"

enum {
  /* Bounds the 32-bit row sums of the dot product. */
  NQ_TILE_MAX_SETS = 4096,
  NQ_MEASURED_GROUPS = 16
};

typedef struct {
  const nq_set *sets;
  int count;
} nq_sets;

typedef struct {
  int n;
  bool weighted; /* by symmetry; otherwise every cell counts once */
  nq_sets even_rows;
  nq_sets columns[2]; /* by parity; those that lack a weight cost nothing if they come last */
} nq_tile;

/* Large groups do not fit in memory whole. Round r of a colour takes every count-th placement of
 * its even-row groups, from the r-th. A tile's sum is the sum over both colours' rounds. */
typedef struct {
  int index[2], count[2]; /* by colour */
} nq_round;

/* The kernel's own, in the workspace's arena. */
typedef struct nq_prepared_tile nq_prepared_tile;

/* Each function returns NQ_ERROR_MEMORY if the arena is full, and may return NQ_STOPPED. */
typedef struct {
  /* About how many even-row placements a colour has in the tile, from NQ_MEASURED_GROUPS. */
  nq_status (*measure)(const nq_tile *tile, int colour, nq_workspace *workspace,
                       double *placements);
  /* Takes kept memory. The tile's sets must outlive the result. */
  nq_status (*prepare)(const nq_tile *tile, nq_round round, nq_workspace *workspace,
                       nq_prepared_tile **prepared);
  /* Adds the tile's cells that have these odd rows to *sum. */
  nq_status (*count)(const nq_prepared_tile *prepared, nq_set odd_rows, nq_workspace *workspace,
                     nq_total *sum);
} nq_join_kernel;

#endif
