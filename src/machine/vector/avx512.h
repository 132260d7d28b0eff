/* AVX-512 F, BW and VL, as in Skylake: no vector popcount is needed. */
#include <immintrin.h>

#define VEC_BYTES 64
#define VEC_WAYS 1
#include "machine/vector/types.h"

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

NQ_INLINE unsigned vec_nonzero_words(vec v) {
  return _mm512_test_epi64_mask((__m512i)v, (__m512i)v);
}

NQ_INLINE unsigned vec32_nonzero(vec32 v) {
  return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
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
