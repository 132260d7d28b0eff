/* A colour's lane quarter, prepared for any number of streams. Each mask is a lane of a block. */
#ifndef NQ_ENGINES_JOIN_KERNEL_LANES_H
#define NQ_ENGINES_JOIN_KERNEL_LANES_H

#include "engines/join/kernel/tree.h"

#define nq_lanes_list NQ_PER_TARGET(nq_lanes_list)
#define nq_lanes_sort NQ_PER_TARGET(nq_lanes_sort)

/* A plane has a bit for each lane of a block, in as many vectors as that takes. */
enum { PLANE_VECTORS = BLOCK_LANES / VEC_BITS };
typedef struct {
  vec vector[PLANE_VECTORS];
} nq_plane;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared
#define FOR_VECTORS(i) for (int i = 0; i < PLANE_VECTORS; i++)

NQ_INLINE bool any_lane(nq_plane plane) {
  vec any = {0};
  FOR_VECTORS(i) any |= plane.vector[i];
  return vec_any(any);
}

typedef struct {
  nq_plane uses[DIAGONALS];
} nq_block;

/* The lanes that have a second owner come first in a block, so most of `second` is never read. A
 * lane that only pads the last block matches nothing, and has group 0 as its first owner. */
typedef struct {
  uint16_t first[BLOCK_LANES], second[BLOCK_LANES];
} nq_block_owners;

typedef struct {
  nq_tree tree;
  /* Until the lanes are sorted, these two hold the arrays of nq_masks. */
  nq_block *blocks;
  nq_block_owners *owners;
  size_t count, block_count;
  nq_block *sample;     /* an even spread of the lanes */
  size_t sample_blocks; /* 0 if the lanes are few */
} nq_lanes;

/* Lists the masks. It takes all the memory that the lanes will keep from `arena`, which may be the
 * workspace's. */
nq_status nq_lanes_list(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                        nq_arena *arena, nq_workspace *workspace);

/* Sorts the masks into blocks, after which the lanes are only read. */
nq_status nq_lanes_sort(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                        nq_workspace *workspace);

#endif
