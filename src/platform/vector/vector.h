/* The vector type of the target that this file is being compiled for.
 *
 * Kernel files are compiled once for each target, with NQ_TARGET set to its name and
 * NQ_TARGET_HEADER to its header. C operators work on `vec` and `vec32`. A target's header adds
 * what they cannot say:
 *
 *   VEC_BYTES                    the width
 *   vec_overlap(a, b)            whether a & b has any bit set
 *   vec_full_add(&sum, a, b)     adds three bits in each position; returns the carries
 *   vec_in_register(v)           v, which the compiler must then compute once, and as written
 *   vec_store_where_zero(to, v, test)   as vec32_store_where_zero below, for 64-bit words
 *   vec_swap_bits(&low, &high, lower, width)   swaps high's `lower` bits with low's, `width` above
 *   vec_top_bits(v)              the highest bit of each 64-bit word
 *   vec_max_bytes(a, b)          unsigned
 *   vec_zip_low(a, b)            in each 16 bytes, the low 8 of a and b in turn; also _high
 *   vec_multiply_pairs(a, b)     of 16-bit numbers below 2^15; each two products are added
 *   vec_load_pieces(from, stride)       from pieces of 16 bytes, unaligned and `stride` bytes apart
 *   vec32_nonzero(v)             a bit for each 32-bit lane; also vec32_zero
 *   vec32_set_bits(mask)         the indices of the mask's set bits, at the front
 *   vec32_min(a, b)              unsigned
 *   vec32_compress(v, vec32_pick(mask))   the mask's lanes, moved to the front
 */
#ifndef NQ_PLATFORM_VECTOR_VECTOR_H
#define NQ_PLATFORM_VECTOR_VECTOR_H

#include <stdbool.h>

#include "platform/bits.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The kernels read bit arrays as bytes and as words, which needs a little-endian CPU."
#endif

#define NQ_PASTE(a, b) a##_##b
#define NQ_SUFFIXED(a, b) NQ_PASTE(a, b)
/* Gives an external name its target's suffix, so that all targets link into one library. */
#define NQ_PER_TARGET(name) NQ_SUFFIXED(name, NQ_TARGET)

#include NQ_TARGET_HEADER

/* Unaligned, into a register that all uses then share. */
NQ_INLINE vec vec_load_once(const void *from) {
  return vec_in_register((vec) * (const vec32 *)from);
}

NQ_INLINE bool vec_any(vec v) {
  return vec_overlap(v, v);
}

/* Packs the lanes for which `test` is zero, and returns how many. It may write a whole vector. */
NQ_INLINE size_t vec32_store_where_zero(uint32_t *to, vec32 values, vec32 test) {
#ifdef VEC_WITHOUT_COMPRESS
  size_t count = 0;
  for (int i = 0; i < VEC32_LANES; i++) {
    to[count] = values[i];
    count += test[i] == 0;
  }
  return count;
#else
  const unsigned kept = vec32_zero(test);
  *(vec32 *)to = vec32_compress(values, vec32_pick(kept));
  return nq_popcount(kept);
#endif
}

/* The same for two vectors at once. */
NQ_INLINE size_t vec32_store_both_where_zero(uint32_t *a_to, vec32 a, uint32_t *b_to, vec32 b,
                                             vec32 test) {
#ifdef VEC_WITHOUT_COMPRESS
  vec32_store_where_zero(b_to, b, test);
  return vec32_store_where_zero(a_to, a, test);
#else
  const unsigned kept = vec32_zero(test);
  const vec32_picker picker = vec32_pick(kept);
  *(vec32 *)a_to = vec32_compress(a, picker);
  *(vec32 *)b_to = vec32_compress(b, picker);
  return nq_popcount(kept);
#endif
}

#endif
