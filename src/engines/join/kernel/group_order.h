/* Finds the groups among the words that reach a block, and sorts them by length.
 *
 * Most groups have only a few words left there. Taken as they come, nearly each would end on a
 * branch that the CPU mispredicts. Sorted, each takes the same path as the one before.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_GROUP_ORDER_H
#define NQ_ENGINES_JOIN_KERNEL_GROUP_ORDER_H

#include "engines/join/kernel/cell_counts.h"
#include "engines/join/kernel/words.h"

#define nq_order_groups NQ_PER_TARGET(nq_order_groups)

/* Lengths are in pairs of words, of which the last may end in the marker. The last bucket also has
 * all the longer groups. */
enum { BUCKET_BITS = 3, LENGTH_BUCKETS = 1 << BUCKET_BITS };

/* A bit for each group of a panel. */
typedef struct {
  uint64_t halves[2];
} nq_group_set;

NQ_INLINE bool any_group(nq_group_set set) {
  return set.halves[0] | set.halves[1];
}

/* Removes the lowest group, with no branch. */
NQ_INLINE size_t take_group(nq_group_set *set) {
  const uint64_t in_upper = set->halves[0] == 0;
  const size_t group = 64 * in_upper + nq_lowest_bit(set->halves[0] | (set->halves[1] & -in_upper));
  set->halves[0] &= set->halves[0] - 1;
  set->halves[1] &= set->halves[1] - in_upper;
  return group;
}

typedef struct {
  /* Where each group begins, in bytes, and then where a further one would. */
  uint32_t start[WIDE_PANEL + 1 + VEC32_LANES];
  nq_group_set buckets[LENGTH_BUCKETS];
} nq_group_order;

NQ_INLINE size_t pairs_of_group(const nq_group_order *order, size_t group, size_t word_bytes) {
  return (order->start[group + 1] - order->start[group]) / (2 * word_bytes);
}

/* The words must end in a marker. It may read two vectors past them. */
void nq_order_groups(nq_group_order *order, const char *words, size_t bytes, size_t word_bytes);

#endif
