/* The vector type of the target that this file is being compiled for.
 *
 * Kernel files are compiled once for each target, with NQ_TARGET set to its name and
 * NQ_TARGET_HEADER to its header. C operators work on `vec` and `vec32`. A target's header adds
 * what they cannot say:
 *
 *   VEC_BYTES                    the width
 *   VEC_WAYS                     vectors that the join's inner loop works on side by side
 *   vec_overlap(a, b)            whether a & b has any bit set
 *   vec_full_add(&sum, a, b)     adds three bits in each position; returns the carries
 *   vec_nonzero_words(v)         a bit for each 64-bit word
 *   vec32_nonzero(v)             a bit for each 32-bit lane
 *   vec32_min(a, b)              unsigned
 *   vec32_compress(v, vec32_pick(mask))   the mask's lanes, moved to the front
 */
#ifndef NQ_MACHINE_VECTOR_H
#define NQ_MACHINE_VECTOR_H

#include <stdbool.h>

#include "core/bits.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The kernels read bit arrays as bytes and as words, which needs a little-endian CPU."
#endif

#define NQ_PASTE(a, b) a##_##b
#define NQ_SUFFIXED(a, b) NQ_PASTE(a, b)
/* Gives an external name its target's suffix, so that all targets link into one library. */
#define NQ_PER_TARGET(name) NQ_SUFFIXED(name, NQ_TARGET)

#include NQ_TARGET_HEADER

NQ_INLINE bool vec_any(vec v) {
  return vec_overlap(v, v);
}

NQ_INLINE int vec_popcount(vec v) {
  int count = 0;
  for (int word = 0; word < VEC_WORDS; word++) count += nq_popcount(v[word]);
  return count;
}

#endif
