/* The code that counts a tile. There is one copy for each target. */
#ifndef NQ_ENGINES_JOIN_KERNEL_H
#define NQ_ENGINES_JOIN_KERNEL_H

#include "core/total.h"
#include "engines/join/tile.h"
#include "parallel/workspace.h"

/* The kernel's own. Counting only reads it, so any number of workers may share it. */
typedef struct nq_prepared_tile nq_prepared_tile;

/* Each function returns NQ_ERROR_MEMORY if the tile is too large for an arena, and may return
 * NQ_STOPPED. After either, the arenas are in no known state. A worker's crew may help with both.
 */
typedef struct {
  /* Does all that does not depend on B, and keeps it in `arena`, which may be the workspace's. The
   * list of B only guides it. The tile's sets must outlive the result. */
  nq_status (*prepare)(const nq_tile *tile, nq_arena *arena, nq_workspace *workspace,
                       nq_prepared_tile **prepared);
  /* Adds to *sum the tile's sum, with `rows` as its list of B. */
  nq_status (*count)(const nq_prepared_tile *prepared, nq_sets rows, nq_workspace *workspace,
                     nq_total *sum);
} nq_join_kernel;

#endif
