/* AVX-512 F, BW and VL, as in Skylake: no vector popcount is needed. */
#include <immintrin.h>

#define VEC_BYTES 64
#include "platform/vector/types.h"

NQ_INLINE bool vec_overlap(vec a, vec b) {
  return _mm512_test_epi32_mask((__m512i)a, (__m512i)b) != 0;
}

NQ_INLINE vec vec_full_add(vec *sum, vec a, vec b) {
  /* Truth tables. The carry is taken from the new sum, so that neither needs a register copy. */
  enum { PARITY = 0x96, EQUAL_INPUTS_ELSE_NOT_SUM = 0xd4 };
  *sum = (vec)_mm512_ternarylogic_epi64((__m512i)*sum, (__m512i)a, (__m512i)b, PARITY);
  return (vec)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)*sum,
                                        EQUAL_INPUTS_ELSE_NOT_SUM);
}

NQ_INLINE vec vec_in_register(vec v) {
#ifdef __AVX512F__ /* and not emulated */
  __asm__("" : "+v"(v));
#endif
  return v;
}

NQ_INLINE size_t vec_store_where_zero(uint64_t *to, vec values, vec test) {
  const uint8_t kept = _mm512_testn_epi64_mask((__m512i)test, (__m512i)test);
  *(vec32 *)to = (vec32)_mm512_maskz_compress_epi64(kept, (__m512i)values);
  return nq_popcount(kept);
}

NQ_INLINE vec vec_select(vec mask, vec a, vec b) {
  enum { SECOND_IF_FIRST_ELSE_THIRD = 0xca };
  return (vec)_mm512_ternarylogic_epi64((__m512i)mask, (__m512i)a, (__m512i)b,
                                        SECOND_IF_FIRST_ELSE_THIRD);
}

NQ_INLINE void vec_swap_bits(vec *low, vec *high, vec lower, int width) {
  const vec new_low = vec_select(lower, *low, *high << width);
  *high = vec_select(lower, *low >> width, *high);
  *low = new_low;
}

NQ_INLINE vec vec_zip_low(vec a, vec b) {
  return (vec)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
}

NQ_INLINE vec vec_zip_high(vec a, vec b) {
  return (vec)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

NQ_INLINE vec vec_multiply_pairs(vec a, vec b) {
  return (vec)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

NQ_INLINE vec vec_load_pieces(const char *from, size_t stride) {
  __m512i v = _mm512_castsi128_si512(_mm_loadu_si128((const void *)from));
  v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(from + stride)), 1);
  v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(from + 2 * stride)), 2);
  return (vec)_mm512_inserti32x4(v, _mm_loadu_si128((const void *)(from + 3 * stride)), 3);
}

NQ_INLINE vec vec_max_bytes(vec a, vec b) {
  return (vec)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

NQ_INLINE unsigned vec_top_bits(vec v) {
  return _mm512_test_epi64_mask((__m512i)v, (__m512i)((vec){0} + nq_bit(63)));
}

NQ_INLINE unsigned vec32_nonzero(vec32 v) {
  return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
}

NQ_INLINE unsigned vec32_zero(vec32 v) {
  return _mm512_testn_epi32_mask((__m512i)v, (__m512i)v);
}

NQ_INLINE vec32 vec32_min(vec32 a, vec32 b) {
  return (vec32)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

typedef uint16_t vec32_picker;

NQ_INLINE vec32_picker vec32_pick(unsigned mask) {
  return (vec32_picker)mask;
}

/* In a register: compressing straight to memory is microcoded on Zen 4. */
NQ_INLINE vec32 vec32_compress(vec32 v, vec32_picker picker) {
  return (vec32)_mm512_maskz_compress_epi32(picker, (__m512i)v);
}

NQ_INLINE vec32 vec32_set_bits(unsigned mask) {
  return vec32_compress(vec32_indices(), vec32_pick(mask));
}
