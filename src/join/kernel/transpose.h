/* Bit matrix transposes, done in every word of a vector at once. */
#ifndef NQ_JOIN_KERNEL_TRANSPOSE_H
#define NQ_JOIN_KERNEL_TRANSPOSE_H

#include "machine/vector/vector.h"

/* Swaps the upper `width` bits of each 2 * width in `low` with the lower ones in `high`. */
NQ_INLINE void swap_bits(vec *low, vec *high, int width) {
  vec moved = ((*low >> width) ^ *high) & (UINT64_MAX / (nq_bit(width) + 1));
  *high ^= moved;
  *low ^= moved << width;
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

/* Slices VEC_BITS masks: bit i of planes[d * stride] is bit d of masks[i], for d < plane_count. */
static inline void slice_masks(vec *planes, size_t stride, int plane_count, const uint64_t *masks) {
  vec rows[64];
  for (int i = 0; i < 64; i++) {
    vec row;
    for (int word = 0; word < VEC_WORDS; word++) row[word] = masks[64 * word + i];
    rows[i] = row;
  }
  transpose_64(rows, rows);
  for (int d = 0; d < plane_count; d++) planes[d * stride] = rows[d];
}

#endif
