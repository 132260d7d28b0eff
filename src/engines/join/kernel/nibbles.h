/* A panel with half a byte for each cell, which gathers a wide pass's counters of two bits.
 *
 * Those counters are mostly zero, so a nibble takes many before it is full. Adding them here
 * touches half the memory that adding them to the cells' digits would. Byte g of a row has streamed
 * group g in its low nibble, and group g + 64 in its high one.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_NIBBLES_H
#define NQ_ENGINES_JOIN_KERNEL_NIBBLES_H

#include "engines/join/kernel/cell_counts.h"

enum { NIBBLE_ROW = WIDE_PANEL / 2, NIBBLE_VECTORS = NIBBLE_ROW / VEC_BYTES };

/* Adds two bits of each nibble of `counters`, from bit `shift`. Returns false, and changes nothing,
 * if a nibble would overflow. With at most 3 added, that is when its top bit would be cleared. */
NQ_INLINE bool add_to_nibbles(uint8_t *nibbles, const vec *counters, int shift) {
  const uint64_t each_nibble = UINT64_MAX / 0xf;
  vec *row = (vec *)nibbles;
  vec sums[NIBBLE_VECTORS];
  vec cleared = {0};
  NQ_UNROLL for (int i = 0; i < NIBBLE_VECTORS; i++) {
    const vec before = vec_load_once(row + i);
    sums[i] = before + (counters[i] >> shift & 3 * each_nibble);
    cleared |= before & ~sums[i];
  }
  if (NQ_RARELY(vec_overlap(cleared, (vec){0} + 8 * each_nibble))) return false;
  NQ_UNROLL for (int i = 0; i < NIBBLE_VECTORS; i++) row[i] = sums[i];
  return true;
}

/* Empties a row, into a byte for each cell. */
NQ_INLINE void take_nibbles(uint8_t *nibbles, nq_row_addends *taken) {
  const uint64_t low_bits = UINT64_MAX / 0xff * 0xf;
  vec *row = (vec *)nibbles;
  for (int i = 0; i < NIBBLE_VECTORS; i++) {
    taken->addends[i] = row[i] & low_bits;
    taken->addends[NIBBLE_VECTORS + i] = row[i] >> 4 & low_bits;
    row[i] = (vec){0};
  }
}

#endif
