#include "engines/join/kernel/group_order.h"

/* Returns how many groups there are. */
NQ_INLINE size_t find_starts(uint32_t *start, const char *words, size_t bytes, size_t word_bytes) {
  const uint32_t size = (uint32_t)word_bytes;
  vec32 first_end = (vec32){0} + size;
  size_t groups = 0;
  start[0] = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < bytes; i += VEC32_LANES * size, first_end += VEC32_LANES * size) {
    const vec *next = (const vec *)(words + i);
    /* A wide word that is not a marker has zeros at its top. */
    const unsigned markers = size == 4 ? vec32_zero(~*(const vec32 *)next)
                                       : vec_top_bits(vec_load_once(next)) |
                                             vec_top_bits(vec_load_once(next + 1)) << VEC_WORDS;
    *(vec32 *)(start + 1 + groups) = first_end + size * vec32_set_bits(markers);
    groups += nq_popcount(markers);
  }
  while (start[groups] > bytes) groups--;
  return groups;
}

NQ_INLINE void order_groups(nq_group_order *order, const char *words, size_t bytes,
                            size_t word_bytes) {
  const size_t groups = find_starts(order->start, words, bytes, word_bytes);
  for (size_t half = 0; half < 2; half++) {
    const size_t count = NQ_MIN(groups - NQ_MIN(groups, 64 * half), (size_t)64);
    uint64_t with_bit[BUCKET_BITS] = {0};
    for (size_t i = 0; i < count; i += VEC32_LANES) {
      const uint32_t *start = order->start + 64 * half + i;
      const vec32 pairs =
          (*(const vec32 *)(start + 1) - *(const vec32 *)start) / (uint32_t)(2 * word_bytes);
      const vec32 bucket = pairs | (vec32)(pairs >= LENGTH_BUCKETS);
      NQ_UNROLL for (int j = 0; j < BUCKET_BITS; j++) with_bit[j] |=
          (uint64_t)vec32_zero(~bucket & 1 << j) << i;
    }
    NQ_UNROLL for (int bucket = 0; bucket < LENGTH_BUCKETS; bucket++) {
      uint64_t members = nq_low_bits((int)count);
      for (int j = 0; j < BUCKET_BITS; j++) members &= bucket >> j & 1 ? with_bit[j] : ~with_bit[j];
      order->buckets[bucket].halves[half] = members;
    }
  }
}

void nq_order_groups(nq_group_order *order, const char *words, size_t bytes, size_t word_bytes) {
  if (word_bytes == 4)
    order_groups(order, words, bytes, 4);
  else
    order_groups(order, words, bytes, 8);
}
