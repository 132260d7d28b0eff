/* The placements that a cover has yet to deal. */
#ifndef NQ_JOIN_KERNEL_PILE_H
#define NQ_JOIN_KERNEL_PILE_H

#include "core/arena.h"
#include "machine/vector/vector.h"

#define nq_pile_open NQ_PER_TARGET(nq_pile_open)
#define nq_pile_compact NQ_PER_TARGET(nq_pile_compact)

enum { MAX_GROUP_SLOTS = 32768 };

typedef struct {
  uint64_t *diagonals; /* of each placement, hardest to cover first; readable even if empty */
  int count;           /* at most MAX_GROUP_SLOTS */
} nq_group;

/* A vector's worth of groups, bit-sliced: slot j holds the j-th placement of each. Of V piles, each
 * has every V-th group, so that a few can judge a pattern for all. With neighbours in a pile, there
 * would be 15% more steps. */
typedef struct {
  vec filled; /* the lanes with a matching placement */
  nq_group *groups;
  vec *uses;      /* [diagonal][slot] */
  vec *remaining; /* [slot]: not yet dealt */
  vec *matching;  /* [slot]: remaining, and using every diagonal of the pattern so far */
  int slots;
  int left, left_when_sliced; /* placements */
} nq_pile;

/* Takes scratch memory, and returns false if there is too little. */
bool nq_pile_open(nq_pile *pile, nq_group *groups, int diagonals, nq_arena *arena);

/* Drops what is already dealt, so that later searches scan fewer slots. */
void nq_pile_compact(nq_pile *pile, int diagonals);

NQ_INLINE const vec *nq_pile_uses(const nq_pile *pile, int diagonal) {
  return pile->uses + (size_t)diagonal * pile->slots;
}

#endif
