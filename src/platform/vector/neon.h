/* Advanced SIMD, which every ARM64 CPU has. */
#include <arm_neon.h>

#define VEC_BYTES 16
#include "platform/vector/types.h"

NQ_INLINE bool vec_overlap(vec a, vec b) {
  uint32x4_t both = (uint32x4_t)(a & b);
  return vgetq_lane_u64((uint64x2_t)vpmaxq_u32(both, both), 0) != 0;
}

NQ_INLINE vec vec_full_add(vec *sum, vec a, vec b) {
  vec odd = a ^ b;
  vec carry = (vec)vbslq_u64((uint64x2_t)odd, (uint64x2_t)*sum, (uint64x2_t)a);
  *sum ^= odd;
  return carry;
}

NQ_INLINE vec vec_in_register(vec v) {
  __asm__("" : "+w"(v));
  return v;
}

NQ_INLINE size_t vec_store_where_zero(uint64_t *to, vec values, vec test) {
  to[0] = values[0];
  to[test[0] == 0] = values[1];
  return (size_t)(test[0] == 0) + (test[1] == 0);
}

NQ_INLINE vec vec_select(vec mask, vec a, vec b) {
  return (vec)vbslq_u64((uint64x2_t)mask, (uint64x2_t)a, (uint64x2_t)b);
}

NQ_INLINE void vec_swap_bits(vec *low, vec *high, vec lower, int width) {
  const vec new_low = vec_select(lower, *low, *high << width);
  *high = vec_select(lower, *low >> width, *high);
  *low = new_low;
}

NQ_INLINE vec vec_zip_low(vec a, vec b) {
  return (vec)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b);
}

NQ_INLINE vec vec_zip_high(vec a, vec b) {
  return (vec)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
}

NQ_INLINE vec vec_multiply_pairs(vec a, vec b) {
  const uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
  return (vec)vpaddq_u32(low, vmull_high_u16((uint16x8_t)a, (uint16x8_t)b));
}

NQ_INLINE vec vec_load_pieces(const char *from, size_t stride) {
  (void)stride;
  return (vec)vld1q_u8((const uint8_t *)from);
}

NQ_INLINE vec vec_max_bytes(vec a, vec b) {
  return (vec)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
}

NQ_INLINE unsigned vec_top_bits(vec v) {
  return (unsigned)(v[0] >> 63 | v[1] >> 63 << 1);
}

NQ_INLINE unsigned vec32_nonzero(vec32 v) {
  return vaddvq_u32(vtstq_u32((uint32x4_t)v, (uint32x4_t)v) & (uint32x4_t){1, 2, 4, 8});
}

NQ_INLINE unsigned vec32_zero(vec32 v) {
  return vec32_nonzero(v) ^ 0xf;
}

NQ_INLINE vec32 vec32_min(vec32 a, vec32 b) {
  return (vec32)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

typedef uint8x16_t vec32_picker;

NQ_INLINE vec32_picker vec32_pick(unsigned mask) {
  /* The bytes of each lane. */
  enum { L0 = 0x03020100, L1 = 0x07060504, L2 = 0x0b0a0908, L3 = 0x0f0e0d0c };
  static const uint32_t picks[16][4] = {{0},      {L0},         {L1},         {L0, L1},
                                        {L2},     {L0, L2},     {L1, L2},     {L0, L1, L2},
                                        {L3},     {L0, L3},     {L1, L3},     {L0, L1, L3},
                                        {L2, L3}, {L0, L2, L3}, {L1, L2, L3}, {L0, L1, L2, L3}};
  return (uint8x16_t)vld1q_u32(picks[mask]);
}

NQ_INLINE vec32 vec32_compress(vec32 v, vec32_picker picker) {
  return (vec32)vqtbl1q_u8((uint8x16_t)v, picker);
}

NQ_INLINE vec32 vec32_set_bits(unsigned mask) {
  return vec32_compress(vec32_indices(), vec32_pick(mask));
}
