/* Packs groups of placements into blocks that most of the other quarter cannot match.
 *
 * Each group owns one lane, a bit position in every block. A block holds at most one placement of
 * each group, and all its placements use the diagonals of its pattern. A streamed placement that
 * uses any of those can skip the whole block. The groups that need the most blocks get the first
 * lanes, so that the last blocks are narrow.
 */
#ifndef NQ_JOIN_KERNEL_COVER_H
#define NQ_JOIN_KERNEL_COVER_H

#include "core/workspace.h"
#include "join/kernel/survey.h"

#define nq_cover NQ_PER_TARGET(nq_cover)

enum { MAX_GROUP_SLOTS = 16384 };

typedef struct nq_block {
  struct nq_block *next;
  uint64_t pattern;
  double passing; /* about what share of the stream gets past the pattern */
  int vectors; /* the rest are empty; a multiple of VEC_WAYS, and no more than the block before */
  /* [vector][diagonal]: the lanes that hold a placement, and one that leaves the diagonal free. */
  _Alignas(64) vec avoids[];
} nq_block;

typedef struct {
  uint64_t *diagonals; /* of each placement, hardest to cover first; readable even if empty */
  int count;           /* at most MAX_GROUP_SLOTS */
} nq_group;

/* Uses up `groups`, which has an entry for each bit of `vectors` vectors, and tells which got each
 * lane. Blocks take kept memory; scratch memory is left for the caller to free. */
nq_status nq_cover(nq_group *groups, int vectors, const nq_survey *survey, nq_workspace *workspace,
                   const nq_block **blocks, int *lane_group);

#endif
