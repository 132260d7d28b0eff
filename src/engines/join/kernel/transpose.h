/* Matrix transposes, done in every part of a vector at once. */
#ifndef NQ_ENGINES_JOIN_KERNEL_TRANSPOSE_H
#define NQ_ENGINES_JOIN_KERNEL_TRANSPOSE_H

#include "platform/vector/vector.h"

/* Swaps the upper `width` bits of each 2 * width in `low` with the lower ones in `high`. */
NQ_INLINE void swap_bits(vec *low, vec *high, int width) {
  vec_swap_bits(low, high, (vec){0} + UINT64_MAX / (nq_bit(width) + 1), width);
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

/* Transposes a matrix of VEC_BYTES rows by 16 bytes. Both strides are in bytes. Each round
 * interleaves the first half of the vectors with the second, and four rounds transpose 16 x 16. */
NQ_INLINE void transpose_bytes(void *to, size_t to_stride, const void *from, size_t from_stride) {
  vec rows[16];
  NQ_UNROLL for (int i = 0; i < 16; i++) rows[i] =
      vec_load_pieces((const char *)from + i * from_stride, 16 * from_stride);
  NQ_UNROLL for (int round = 0; round < 4; round++) {
    vec mixed[16];
    NQ_UNROLL for (int i = 0; i < 8; i++) {
      mixed[2 * i] = vec_zip_low(rows[i], rows[i + 8]);
      mixed[2 * i + 1] = vec_zip_high(rows[i], rows[i + 8]);
    }
    NQ_UNROLL for (int i = 0; i < 16; i++) rows[i] = mixed[i];
  }
  NQ_UNROLL for (int i = 0; i < 16; i++) * (vec *)((char *)to + i * to_stride) = rows[i];
}

#endif
