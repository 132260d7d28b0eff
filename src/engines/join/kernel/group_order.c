#include "engines/join/kernel/group_order.h"

#include <string.h>

/* Returns how many groups there are. */
NQ_INLINE size_t find_starts(uint32_t *start, const char *words, size_t bytes, size_t word_bytes) {
  const uint32_t size = (uint32_t)word_bytes;
  vec32 ends = size * vec32_indices() + size;
  size_t groups = 0;
  start[0] = 0;
  for (size_t i = 0; i < bytes; i += VEC32_LANES * size, ends += VEC32_LANES * size) {
    const vec32 *next = (const vec32 *)(words + i);
    vec32 halves = next[0];
    if (size == 8) halves = vec32_lower_halves(next[0], next[1]);
    groups += vec32_store_where_zero(start + 1 + groups, ends, ~halves);
  }
  while (start[groups] > bytes) groups--;
  return groups;
}

NQ_INLINE void order_groups(nq_group_order *order, const char *words, size_t bytes,
                            size_t word_bytes) {
  const size_t groups = find_starts(order->start, words, bytes, word_bytes);
  uint32_t bucket[WIDE_PANEL];
  for (size_t group = 0; group < groups; group += VEC32_LANES) {
    const uint32_t *start = order->start + group;
    const vec32 pairs =
        (*(const vec32 *)(start + 1) - *(const vec32 *)start) / (uint32_t)(2 * word_bytes);
    *(vec32 *)(bucket + group) = (pairs | (vec32)(pairs >= LENGTH_BUCKETS)) % LENGTH_BUCKETS;
  }
  /* A bucket grows both ways from its middle, so that a group need not wait for the one before. */
  for (int b = 0; b < LENGTH_BUCKETS; b++)
    order->first[b] = order->end[b] = b * WIDE_PANEL + WIDE_PANEL / 2;
  size_t group = 0;
  for (; group + 1 < groups; group += 2) {
    order->groups[order->end[bucket[group]]++] = (uint8_t)group;
    order->groups[--order->first[bucket[group + 1]]] = (uint8_t)(group + 1);
  }
  if (group < groups) order->groups[order->end[bucket[group]]++] = (uint8_t)group;
}

void nq_order_groups(nq_group_order *order, const char *words, size_t bytes, size_t word_bytes) {
  if (word_bytes == 4)
    order_groups(order, words, bytes, 4);
  else
    order_groups(order, words, bytes, 8);
}
