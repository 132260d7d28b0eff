/* A block is a hand of the cover, bit-sliced. Each group owns one lane, a bit position in every
 * block. The groups that last longest get the first lanes, so that the last blocks are narrow.
 */
#ifndef NQ_JOIN_KERNEL_BLOCKS_H
#define NQ_JOIN_KERNEL_BLOCKS_H

#include "join/kernel/cover.h"

#define nq_blocks_build NQ_PER_TARGET(nq_blocks_build)

typedef struct nq_block {
  const struct nq_block *next;
  uint64_t pattern;
  double passing;
  int vectors; /* a multiple of VEC_WAYS, and no more than the block before has */
  /* [vector][diagonal]: the lanes that hold a placement, and one that leaves the diagonal free. */
  _Alignas(64) vec avoids[];
} nq_block;

/* Gives the first block, and tells which group got each of the lanes. Blocks take kept memory;
 * scratch memory is left for the caller to free. */
nq_status nq_blocks_build(const nq_hand *last, int lanes, int diagonals, nq_workspace *workspace,
                          const nq_block **first, int *lane_group);

#endif
