/* The matches of one block in one pass: a counter of 2, 4 or 6 bits for each lane and streamed
 * group. */
#ifndef NQ_ENGINES_JOIN_KERNEL_COUNTERS_H
#define NQ_ENGINES_JOIN_KERNEL_COUNTERS_H

#include <string.h>

#include "engines/join/kernel/carries.h"

#define nq_counters_add NQ_PER_TARGET(nq_counters_add)

enum { MOST_COUNTER_BITS = 6 };

/* Eight bytes in one load, which the compiler may not turn into several. */
NQ_INLINE uint64_t load_word(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  __asm__("" : "+r"(word));
  return word;
}

/* One digit of all the counters, in the base of the cells. */
typedef struct {
  /* If it has b bits, a group's are packed in b planes. That of lane l is in plane l % b, from bit
   * l - l % b. */
  nq_plane packed[DIGIT_BITS][WIDE_PANEL];
  nq_plane matched; /* with two bits, the lanes in which it is above zero */
} nq_counter_digit;

typedef struct {
  nq_counter_digit digit[2];
  nq_carries carries;
  nq_destination to;
  const nq_block *next_block; /* the steps prefetch it, a plane at a time */
} nq_counters;

/* Adds the counters of some groups to their cells. */
void nq_counters_add(nq_counters *counters, int first_group, int end_group);

#endif
