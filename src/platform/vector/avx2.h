/* AVX2, with BMI1, BMI2 and POPCNT. No PEXT, PDEP or gather: they are slow on many CPUs. */
#include <immintrin.h>

#define VEC_BYTES 32
#include "platform/vector/types.h"

NQ_INLINE bool vec_overlap(vec a, vec b) {
  return !_mm256_testz_si256((__m256i)a, (__m256i)b);
}

NQ_INLINE vec vec_full_add(vec *sum, vec a, vec b) {
  return vec_full_add_by_gates(sum, a, b);
}

NQ_INLINE vec vec_in_register(vec v) {
  __asm__("" : "+x"(v));
  return v;
}

NQ_INLINE void vec_swap_bits(vec *low, vec *high, vec lower, int width) {
  vec_swap_bits_by_gates(low, high, lower, width);
}

NQ_INLINE vec vec_zip_low(vec a, vec b) {
  return (vec)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

NQ_INLINE vec vec_zip_high(vec a, vec b) {
  return (vec)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

NQ_INLINE vec vec_multiply_pairs(vec a, vec b) {
  return (vec)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

NQ_INLINE vec vec_load_pieces(const char *from, size_t stride) {
  return (vec)_mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)from)),
                                      _mm_loadu_si128((const void *)(from + stride)), 1);
}

NQ_INLINE vec vec_max_bytes(vec a, vec b) {
  return (vec)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

NQ_INLINE unsigned vec_top_bits(vec v) {
  return (unsigned)_mm256_movemask_pd((__m256d)v);
}

NQ_INLINE unsigned vec32_zero(vec32 v) {
  return (unsigned)_mm256_movemask_ps((__m256)(v == 0));
}

NQ_INLINE unsigned vec32_nonzero(vec32 v) {
  return vec32_zero(v) ^ 0xff;
}

NQ_INLINE vec32 vec32_min(vec32 a, vec32 b) {
  return (vec32)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

/* Byte j of PICKS(mask) is the index of the mask's j-th set bit. */
#define PICK(mask, i) \
  ((uint64_t)((mask) >> (i)&1) * (i) << 8 * __builtin_popcount((mask) % (1 << (i))))
#define PICKS(m) \
  (PICK(m, 1) | PICK(m, 2) | PICK(m, 3) | PICK(m, 4) | PICK(m, 5) | PICK(m, 6) | PICK(m, 7))
#define PICKS_4(m) PICKS(m), PICKS((m) + 1), PICKS((m) + 2), PICKS((m) + 3)
#define PICKS_16(m) PICKS_4(m), PICKS_4((m) + 4), PICKS_4((m) + 8), PICKS_4((m) + 12)
#define PICKS_64(m) PICKS_16(m), PICKS_16((m) + 16), PICKS_16((m) + 32), PICKS_16((m) + 48)

typedef __m256i vec32_picker;

NQ_INLINE vec32_picker vec32_pick(unsigned mask) {
  static const uint64_t picks[256] = {PICKS_64(0), PICKS_64(64), PICKS_64(128), PICKS_64(192)};
  return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)picks[mask]));
}

NQ_INLINE vec32 vec32_compress(vec32 v, vec32_picker picker) {
  return (vec32)_mm256_permutevar8x32_epi32((__m256i)v, picker);
}

NQ_INLINE vec32 vec32_set_bits(unsigned mask) {
  return (vec32)vec32_pick(mask);
}

NQ_INLINE size_t vec_store_where_zero(uint64_t *to, vec values, vec test) {
  /* Each picks the two halves of a word. */
#define WORD(i) (0x100000000 + (i)*0x200000002)
  static const vec picks[16] = {{0},
                                {WORD(0)},
                                {WORD(1)},
                                {WORD(0), WORD(1)},
                                {WORD(2)},
                                {WORD(0), WORD(2)},
                                {WORD(1), WORD(2)},
                                {WORD(0), WORD(1), WORD(2)},
                                {WORD(3)},
                                {WORD(0), WORD(3)},
                                {WORD(1), WORD(3)},
                                {WORD(0), WORD(1), WORD(3)},
                                {WORD(2), WORD(3)},
                                {WORD(0), WORD(2), WORD(3)},
                                {WORD(1), WORD(2), WORD(3)},
                                {WORD(0), WORD(1), WORD(2), WORD(3)}};
#undef WORD
  const unsigned kept = vec_top_bits((vec)(test == 0));
  *(vec32 *)to = vec32_compress((vec32)values, (__m256i)picks[kept]);
  return (size_t)nq_popcount(kept);
}
