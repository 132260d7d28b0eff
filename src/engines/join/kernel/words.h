/* How a stream is laid out in memory. It is a row of words, one for each placement, in which nibble
 * r is the column of the queen in row r. A word's group is told in one of two ways.
 *
 * - With counters, a group's words are followed by markers, which match nothing.
 * - With no counters, each word has its group's number in its top 16 bits.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_WORDS_H
#define NQ_ENGINES_JOIN_KERNEL_WORDS_H

#include "platform/bits.h"

enum {
  /* Steps are summed four at a time, so a group needs as many markers. A marker's low and high
   * bytes are END_BYTE, which no placement has, as two queens would share a column. Its second byte
   * is the distance to the next group. */
  STEP_BATCH = 4,
  END_MARKERS = STEP_BATCH,
  END_BYTE = 0xff,
  WORD_GROUP_SHIFT = 48
};

/* Its low half is the marker of a 32-bit word. */
NQ_INLINE uint64_t end_marker(int distance) {
  return ~(uint64_t)0xff00 | (uint64_t)distance << 8;
}

NQ_INLINE int markers_of_group(int counter_bits) {
  return counter_bits ? END_MARKERS : 0;
}

/* A word has 32 bits if that is enough. */
NQ_INLINE size_t word_bytes(int queens, int counter_bits) {
  return queens <= 8 && counter_bits ? 4 : 8;
}

#endif
