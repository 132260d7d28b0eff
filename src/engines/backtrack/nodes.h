/* What the search works on at once: a vector of 32-bit masks of columns, or on the portable target
 * a single 64-bit mask. `living` has a bit for each lane. */
#ifndef NQ_ENGINES_BACKTRACK_NODES_H
#define NQ_ENGINES_BACKTRACK_NODES_H

#include "platform/vector/vector.h"

#ifdef VEC_WITHOUT_COMPRESS

typedef uint64_t mask;
typedef uint64_t masks;
enum { MASK_LANES = 1 };

/* A stacked node always has an untried square. */
NQ_INLINE masks masks_lowest(masks m) {
  return nq_bit(nq_lowest_bit(m));
}

NQ_INLINE masks masks_min(masks a, masks b) {
  return NQ_MIN(a, b);
}

#define masks_nonzero(m) ((m) != 0)
#define masks_compress(m, living) (m)
#define masks_count(living) (living)

#else

typedef uint32_t mask;
typedef vec32 masks;
enum { MASK_LANES = VEC32_LANES };

NQ_INLINE masks masks_lowest(masks m) {
  return m & -m;
}

#define masks_min vec32_min
#define masks_nonzero vec32_nonzero
#define masks_compress(m, living) vec32_compress(m, vec32_pick(living))
#define masks_count nq_popcount

#endif

enum { MASK_BITS = 8 * sizeof(mask) };

#endif
