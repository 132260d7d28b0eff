/* How a stream is laid out in memory. It is a row of words, one for each placement, in which nibble
 * r is the column of the queen in row r. A word's group is told in one of two ways.
 *
 * - With counters, a group's words are followed by a marker, which matches nothing.
 * - With no counters, each word has its group's number within the pass in its top 16 bits.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_WORDS_H
#define NQ_ENGINES_JOIN_KERNEL_WORDS_H

#include "platform/bits.h"

enum {
  /* Every byte of a marker. No placement has this among its columns, as two queens would share one.
   * So neither half of a placement's word is all ones. */
  MARKER_BYTE = 0xff,
  WORD_GROUP_SHIFT = 48
};

/* A word has 32 bits if that is enough. */
NQ_INLINE size_t word_bytes(int queens, int counter_bits) {
  return queens <= 8 && counter_bits ? 4 : 8;
}

#endif
