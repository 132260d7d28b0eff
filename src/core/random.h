/* SplitMix64 (Steele, Lea and Flood), so that a seed means the same on every machine. */
#ifndef NQ_CORE_RANDOM_H
#define NQ_CORE_RANDOM_H

#include "core/total.h"
#include "platform/bits.h"

typedef struct {
  uint64_t state;
} nq_random;

static inline uint64_t nq_random_next(nq_random *random) {
  uint64_t z = random->state += 0x9e3779b97f4a7c15U;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
  z = (z ^ z >> 27) * 0x94d049bb133111ebU;
  return z ^ z >> 31;
}

/* One of many unrelated sequences from one seed. */
static inline nq_random nq_random_stream(uint64_t seed, uint64_t stream) {
  nq_random random = {seed};
  random.state = nq_random_next(&random) ^ stream;
  random.state = nq_random_next(&random);
  return random;
}

/* From 0 to bound - 1. The bias is below bound / 2^64. */
static inline uint64_t nq_random_below(nq_random *random, uint64_t bound) {
  return (uint64_t)((nq_total)nq_random_next(random) * bound >> 64);
}

/* In [0, 1). */
static inline double nq_random_fraction(nq_random *random) {
  return (double)(nq_random_next(random) >> 11) * 0x1p-53;
}

/* The index of one of the set bits, of which there must be one. */
static inline int nq_random_member(nq_random *random, uint64_t set) {
  for (uint64_t skip = nq_random_below(random, nq_popcount(set)); skip; skip--) set &= set - 1;
  return nq_lowest_bit(set);
}

static inline uint64_t nq_random_subset(nq_random *random, uint64_t set, int size) {
  uint64_t subset = 0;
  while (size-- > 0) subset |= nq_bit(nq_random_member(random, set & ~subset));
  return subset;
}

#endif
