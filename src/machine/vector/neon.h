/* Advanced SIMD, which every ARM64 CPU has. */
#include <arm_neon.h>

#define VEC_BYTES 16
/* An entry is then one cache line, and its counters still fit the 32 registers. */
#define VEC_WAYS 4
#include "machine/vector/types.h"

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

NQ_INLINE unsigned vec_nonzero_words(vec v) {
  return (unsigned)vaddvq_u64(vtstq_u64((uint64x2_t)v, (uint64x2_t)v) & (uint64x2_t){1, 2});
}

NQ_INLINE unsigned vec32_nonzero(vec32 v) {
  return vaddvq_u32(vtstq_u32((uint32x4_t)v, (uint32x4_t)v) & (uint32x4_t){1, 2, 4, 8});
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
