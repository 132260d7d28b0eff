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
enum { LENGTH_BUCKETS = 8 };

typedef struct {
  /* Where each group begins, in bytes, and then where a further one would. */
  uint32_t start[WIDE_PANEL + 1 + VEC32_LANES];
  /* Bucket b has the groups from groups[first[b]] up to groups[end[b]]. */
  uint32_t first[LENGTH_BUCKETS], end[LENGTH_BUCKETS];
  uint8_t groups[LENGTH_BUCKETS * WIDE_PANEL];
} nq_group_order;

NQ_INLINE size_t pairs_of_group(const nq_group_order *order, size_t group, size_t word_bytes) {
  return (order->start[group + 1] - order->start[group]) / (2 * word_bytes);
}

/* The words must end in a marker. It may read two vectors past them. */
void nq_order_groups(nq_group_order *order, const char *words, size_t bytes, size_t word_bytes);

#endif
