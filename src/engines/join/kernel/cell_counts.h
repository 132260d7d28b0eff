/* One colour's count for each cell: a matrix of lane groups by streamed groups.
 *
 * A count is a number in base 16, with each digit in a matrix of bytes. A digit may nearly fill its
 * byte before it must carry, and its neighbours carry with it, so carries are few. A further matrix
 * is taken when its first carry arrives, so no count can overflow.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_CELL_COUNTS_H
#define NQ_ENGINES_JOIN_KERNEL_CELL_COUNTS_H

#include "core/arena.h"
#include "platform/vector/vector.h"

#define nq_cell_counts_open NQ_PER_TARGET(nq_cell_counts_open)
#define nq_cell_counts_widen NQ_PER_TARGET(nq_cell_counts_widen)
#define nq_cell_counts_carry NQ_PER_TARGET(nq_cell_counts_carry)

enum {
  PASS_GROUPS = 128, /* the streamed groups that have counters at one time */
  ROW_VECTORS = PASS_GROUPS / VEC_BYTES,
  DIGIT_BITS = 4,
  /* A digit is below this between additions. One addition is at most 16, and two at most 30. */
  DIGIT_LIMIT = 256 - 30,
  /* A count is at most 12! * 12! < 2^58 at one position, and 8! * 8! < 2^31 at each of many. */
  MOST_DIGITS = 14
};

typedef struct {
  uint8_t *digit[MOST_DIGITS]; /* [lane group * stride + streamed group], which is below 2^32 */
  int digits;
  size_t stride, bytes; /* a square of VEC_BYTES x VEC_BYTES may be read from any cell */
  nq_arena *arena;      /* keeps the digits */
  bool out_of_memory;   /* a carry was lost */
} nq_cell_counts;

/* All counts start at zero. Returns false if memory is short. */
bool nq_cell_counts_open(nq_cell_counts *cells, size_t lane_groups, size_t streamed_groups,
                         nq_arena *arena);

NQ_INLINE bool any_digit_full(vec digits) {
  const vec greatest_allowed = (vec){0} + UINT64_MAX / 0xff * (DIGIT_LIMIT - 1);
  return vec_any(vec_max_bytes(digits, greatest_allowed) ^ greatest_allowed);
}

/* Gives the counts at least this many digits. Returns false if memory is short. */
bool nq_cell_counts_widen(nq_cell_counts *cells, int digits);

NQ_INLINE void prefetch_row(const uint8_t *digits) {
  for (int i = 0; i < PASS_GROUPS; i += 64) __builtin_prefetch(digits + i, 1);
}

/* The carries out of one digit of PASS_GROUPS cells. */
typedef struct {
  vec carries[ROW_VECTORS];
  size_t first; /* cell, a multiple of PASS_GROUPS */
} nq_row_carries;

/* Brings that digit below DIGIT_LIMIT again. The next digit is seldom in the cache, so this only
 * prefetches it. */
NQ_INLINE void take_carries(nq_cell_counts *cells, int digit, size_t first, nq_row_carries *taken) {
  const uint64_t low_bits = UINT64_MAX / 0xff * nq_low_bits(DIGIT_BITS);
  if (digit + 1 < cells->digits) prefetch_row(cells->digit[digit + 1] + first);
  vec *row = (vec *)(cells->digit[digit] + first);
  for (int i = 0; i < ROW_VECTORS; i++) {
    taken->carries[i] = row[i] >> DIGIT_BITS & low_bits;
    row[i] &= low_bits;
  }
  taken->first = first;
}

/* Adds the carries that were taken from a digit of some rows to the digits above. It overwrites
 * them. */
void nq_cell_counts_carry(nq_cell_counts *cells, int digit, nq_row_carries *rows, size_t count);

#endif
