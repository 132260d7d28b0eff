/* Small integer helpers. In a kernel file they compile to that target's instructions. */
#ifndef NQ_PLATFORM_BITS_H
#define NQ_PLATFORM_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NQ_INLINE static inline __attribute__((always_inline))
#define NQ_RARELY(condition) __builtin_expect(!!(condition), 0)

/* For a loop whose length is a constant after inlining. Given a count, clang would unroll the loop
 * before it is inlined, and then keep the remainder, which is all of it, as a loop. */
#ifdef __clang__
#define NQ_UNROLL _Pragma("clang loop unroll(full)")
#else
#define NQ_UNROLL _Pragma("GCC unroll 16")
#endif

/* Both evaluate an argument twice. */
#define NQ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NQ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define NQ_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Reserved space must be zero, so that an older library refuses what it does not know. */
#define NQ_RESERVED_IS_ZERO(pointer) \
  nq_all_zero((pointer)->reserved, NQ_LENGTH((pointer)->reserved))

#define NQ_MIB ((size_t)1 << 20)

NQ_INLINE int nq_popcount(uint64_t bits) {
  return __builtin_popcountll(bits);
}

/* `bits` must not be zero. */
NQ_INLINE int nq_lowest_bit(uint64_t bits) {
  return __builtin_ctzll(bits);
}

/* 0 <= count <= 64 */
NQ_INLINE uint64_t nq_low_bits(int count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

NQ_INLINE uint64_t nq_bit(int index) {
  return (uint64_t)1 << index;
}

NQ_INLINE bool nq_all_zero(const uint64_t *words, size_t count) {
  uint64_t any = 0;
  for (size_t i = 0; i < count; i++) any |= words[i];
  return any == 0;
}

NQ_INLINE size_t nq_divide_up(size_t value, size_t divisor) {
  return (value + divisor - 1) / divisor;
}

NQ_INLINE size_t nq_round_up(size_t value, size_t multiple) {
  return nq_divide_up(value, multiple) * multiple;
}

#endif
