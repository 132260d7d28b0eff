/* A colour's lane quarter, prepared for any number of streams. Each distinct mask is one lane of
 * one block, and each placement makes its group an owner of a lane. */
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

/* Lanes are numbered in the order in which transposing the counters leaves them. */
NQ_INLINE int lane_of_bit(int bit) {
  return bit % 4 * 128 + bit / 4 % 2 * 64 + bit / 8;
}

NQ_INLINE int bit_of_lane(int lane) {
  return lane % 64 * 8 + lane / 64 % 2 * 4 + lane / 128;
}

typedef struct {
  uint16_t group, lane;
} nq_owner;

enum { OWNERS_AHEAD = 8 };

typedef struct {
  nq_tree tree;
  const nq_block *blocks;
  size_t block_count;
  const nq_owner *owners;      /* by block, then by lane; OWNERS_AHEAD + 1 more may be read */
  const uint32_t *first_owner; /* by block; the next entry is its end */
} nq_lanes;

/* Takes kept memory. */
nq_status nq_lanes_build(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                         nq_workspace *workspace);

#endif
