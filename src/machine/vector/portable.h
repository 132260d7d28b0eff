/* No intrinsics. The compiler uses the baseline's vectors, such as SSE2, or else pairs of words.
 * There are no vec32 functions: the portable backtracker is the scalar one. */
#define VEC_BYTES 16
#define VEC_WAYS 2
#define VEC_WITHOUT_VEC32
#include "machine/vector/types.h"

NQ_INLINE bool vec_overlap(vec a, vec b) {
  vec both = a & b;
  return (both[0] | both[1]) != 0;
}

NQ_INLINE vec vec_full_add(vec *sum, vec a, vec b) {
  return vec_full_add_by_gates(sum, a, b);
}

NQ_INLINE unsigned vec_nonzero_words(vec v) {
  return (v[0] != 0) | (unsigned)(v[1] != 0) << 1;
}
