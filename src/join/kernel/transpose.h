/* Matrix transposes, done in every part of a vector at once. */
#ifndef NQ_JOIN_KERNEL_TRANSPOSE_H
#define NQ_JOIN_KERNEL_TRANSPOSE_H

#include "machine/vector/vector.h"

/* Swaps the upper `width` bits of each 2 * width in `low` with the lower ones in `high`. */
NQ_INLINE void swap_bits(vec *low, vec *high, int width) {
  const vec lower = (vec){0} + UINT64_MAX / (nq_bit(width) + 1);
  const vec new_low = vec_select(lower, *low, *high << width);
  *high = vec_select(lower, *low >> width, *high);
  *low = new_low;
}

/* Transposes 8 x 8 matrices of `width`-bit elements, whose rows are `stride` vectors apart. */
NQ_INLINE void transpose_8(vec *to, const vec *from, ptrdiff_t stride, int width) {
  vec row[8];
  for (int i = 0; i < 8; i++) row[i] = from[i * stride];
  for (int i = 0; i < 4; i++) swap_bits(&row[i], &row[i + 4], 4 * width);
  for (int i = 0; i < 4; i++) swap_bits(&row[i + (i & 2)], &row[i + (i & 2) + 2], 2 * width);
  for (int i = 0; i < 8; i += 2) swap_bits(&row[i], &row[i + 1], width);
  for (int i = 0; i < 8; i++) to[i * stride] = row[i];
}

/* Bit i of word w of to[j] becomes bit j of word w of from[i]. The two may be the same. */
NQ_INLINE void transpose_64(vec to[64], const vec from[64]) {
  for (int i = 0; i < 64; i += 8) transpose_8(to + i, from + i, 1, 1);
  for (int i = 0; i < 8; i++) transpose_8(to + i, to + i, 8, 8);
}

/* Interleaves the bytes of the first `count` / 2 rows with those of the others. */
NQ_INLINE void riffle(vec *rows, int count) {
  vec mixed[16];
  NQ_UNROLL for (int i = 0; i < count / 2; i++) {
    mixed[2 * i] = vec_zip_low(rows[i], rows[i + count / 2]);
    mixed[2 * i + 1] = vec_zip_high(rows[i], rows[i + count / 2]);
  }
  NQ_UNROLL for (int i = 0; i < count; i++) rows[i] = mixed[i];
}

/* Transposes the 16 x 16 matrix of bytes in each 16 bytes of the rows. */
NQ_INLINE void transpose_bytes(vec rows[16]) {
  NQ_UNROLL for (int i = 0; i < 4; i++) riffle(rows, 16);
}

#endif
