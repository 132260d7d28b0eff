/* A colour's lane quarter, prepared for any number of streams. Each mask is a lane of a block. */
#ifndef NQ_JOIN_KERNEL_LANES_H
#define NQ_JOIN_KERNEL_LANES_H

#include "join/kernel/tree.h"

#define nq_lanes_build NQ_PER_TARGET(nq_lanes_build)

/* A bit for each lane of a block. */
enum { PLANE_VECTORS = BLOCK_LANES / VEC_BITS };
typedef struct {
  vec part[PLANE_VECTORS];
} nq_plane;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared
#define FOR_PARTS(i) for (int i = 0; i < PLANE_VECTORS; i++)

typedef struct {
  nq_plane uses[DIAGONALS];
} nq_block;

typedef struct {
  nq_tree tree;
  const nq_block *blocks;
  const nq_owners *owners; /* by block, then by lane */
  size_t block_count;
} nq_lanes;

/* Takes kept memory. */
nq_status nq_lanes_build(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                         nq_workspace *workspace);

#endif
