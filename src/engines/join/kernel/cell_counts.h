/* One colour's count for each cell: a matrix of lane groups by streamed groups.
 *
 * The matrix is stored in panels, each with a few neighbouring streamed groups. A pass adds to the
 * rows of one panel in no order, so the panel should fit the cache.
 *
 * A count is a number in base 16, with each digit in a matrix of bytes. A digit may nearly fill its
 * byte before it must carry, and the rest of its row carries with it, so carries are few. A further
 * matrix is taken when its first carry arrives, so no count can overflow.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_CELL_COUNTS_H
#define NQ_ENGINES_JOIN_KERNEL_CELL_COUNTS_H

#include "core/arena.h"
#include "platform/vector/vector.h"

#define nq_cell_counts_open NQ_PER_TARGET(nq_cell_counts_open)
#define nq_cell_counts_widen NQ_PER_TARGET(nq_cell_counts_widen)
#define nq_cell_counts_add NQ_PER_TARGET(nq_cell_counts_add)

enum {
  NARROW_PANEL = 64, /* streamed groups; a panel has one of these two widths */
  WIDE_PANEL = 128,
  DIGIT_BITS = 4,
  /* A digit is below this between additions. One addition is at most 16, and two at most 30. */
  DIGIT_LIMIT = 256 - 30,
  /* A count is at most 12! * 12! < 2^58 at one position, and 8! * 8! < 2^31 at each of many. */
  MOST_DIGITS = 14
};

typedef struct {
  uint8_t *digit[MOST_DIGITS]; /* by cell_index, which is below 2^32 */
  int digits;
  size_t width, panel_bytes;
  size_t bytes;       /* with room to read VEC_BYTES rows of a vector each, from any cell */
  nq_arena *arena;    /* keeps the digits */
  bool out_of_memory; /* a carry was lost */
} nq_cell_counts;

/* All counts start at zero. Returns false if memory is short. */
bool nq_cell_counts_open(nq_cell_counts *cells, size_t lane_groups, size_t streamed_groups,
                         size_t width, nq_arena *arena);

NQ_INLINE size_t cell_index(const nq_cell_counts *cells, size_t lane_group, size_t streamed_group) {
  return (streamed_group >> nq_lowest_bit(cells->width)) * cells->panel_bytes +
         lane_group * cells->width + (streamed_group & (cells->width - 1));
}

NQ_INLINE bool any_digit_full(vec digits) {
  const vec greatest_allowed = (vec){0} + UINT64_MAX / 0xff * (DIGIT_LIMIT - 1);
  return vec_any(vec_max_bytes(digits, greatest_allowed) ^ greatest_allowed);
}

/* Gives the counts at least this many digits. Returns false if memory is short. */
bool nq_cell_counts_widen(nq_cell_counts *cells, int digits);

NQ_INLINE void prefetch_row(const uint8_t *digits, size_t width) {
  for (size_t i = 0; i < width; i += 64) __builtin_prefetch(digits + i, 1);
}

/* What is to be added to one digit of a panel's row: at most 16 for each cell. */
typedef struct {
  vec addends[WIDE_PANEL / VEC_BYTES];
  size_t first; /* the row's first cell */
} nq_row_addends;

/* Brings that digit below DIGIT_LIMIT again. The next digit is seldom in the cache, so this only
 * prefetches it. */
NQ_INLINE void take_carries(nq_cell_counts *cells, int digit, size_t first, size_t width,
                            nq_row_addends *taken) {
  const uint64_t low_bits = UINT64_MAX / 0xff * nq_low_bits(DIGIT_BITS);
  if (digit + 1 < cells->digits) prefetch_row(cells->digit[digit + 1] + first, width);
  vec *row = (vec *)(cells->digit[digit] + first);
  for (size_t i = 0; i < width / VEC_BYTES; i++) {
    taken->addends[i] = row[i] >> DIGIT_BITS & low_bits;
    row[i] &= low_bits;
  }
  taken->first = first;
}

/* Adds to a digit of some rows, and carries to the digits above. It overwrites the addends. */
void nq_cell_counts_add(nq_cell_counts *cells, int digit, nq_row_addends *rows, size_t count);

#endif
