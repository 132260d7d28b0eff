/* No intrinsics. The compiler uses the baseline's vectors, such as SSE2, or else pairs of words.
 * It cannot compress a vector, so the portable backtracker is the scalar one. */
#define VEC_BYTES 16
#define VEC_WITHOUT_COMPRESS
#include "platform/vector/types.h"

NQ_INLINE bool vec_overlap(vec a, vec b) {
  vec both = a & b;
  return (both[0] | both[1]) != 0;
}

NQ_INLINE vec vec_full_add(vec *sum, vec a, vec b) {
  return vec_full_add_by_gates(sum, a, b);
}

NQ_INLINE vec vec_in_register(vec v) {
  return v;
}

NQ_INLINE size_t vec_store_where_zero(uint64_t *to, vec values, vec test) {
  to[0] = values[0];
  to[test[0] == 0] = values[1];
  return (size_t)(test[0] == 0) + (test[1] == 0);
}

NQ_INLINE void vec_swap_bits(vec *low, vec *high, vec lower, int width) {
  vec_swap_bits_by_gates(low, high, lower, width);
}

NQ_INLINE vec vec_zip_low(vec a, vec b) {
  return (vec)SHUFFLE(vec8, a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

NQ_INLINE vec vec_zip_high(vec a, vec b) {
  return (vec)SHUFFLE(vec8, a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

NQ_INLINE vec vec_multiply_pairs(vec a, vec b) {
  const vec32 x = (vec32)a;
  const vec32 y = (vec32)b;
  return (vec)((x & 0xffff) * (y & 0xffff) + (x >> 16) * (y >> 16));
}

NQ_INLINE vec vec_load_pieces(const char *from, size_t stride) {
  (void)stride;
  vec v;
  __builtin_memcpy(&v, from, sizeof v);
  return v;
}

NQ_INLINE vec vec_max_bytes(vec a, vec b) {
  const vec greater = (vec)((vec8)a > (vec8)b);
  return (a & greater) | (b & ~greater);
}

NQ_INLINE unsigned vec_top_bits(vec v) {
  return (unsigned)(v[0] >> 63 | v[1] >> 63 << 1);
}

NQ_INLINE unsigned vec32_zero(vec32 v) {
  const vec bits = (vec)((vec32)(v == 0) & (vec32){1, 2, 4, 8});
  const uint64_t both = bits[0] | bits[1];
  return (unsigned)(both | both >> 32);
}

NQ_INLINE vec32 vec32_set_bits(unsigned mask) {
  static const aligned_vec32 indices[16] = {
      {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  return indices[mask];
}
