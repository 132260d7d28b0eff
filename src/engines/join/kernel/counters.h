/* The matches of one block in one pass: a counter of 2, 4 or 6 bits for each lane and streamed
 * group. */
#ifndef NQ_ENGINES_JOIN_KERNEL_COUNTERS_H
#define NQ_ENGINES_JOIN_KERNEL_COUNTERS_H

#include <string.h>

#include "engines/join/kernel/carries.h"

#define nq_counters_open NQ_PER_TARGET(nq_counters_open)
#define nq_counters_add NQ_PER_TARGET(nq_counters_add)
#define nq_counters_flush NQ_PER_TARGET(nq_counters_flush)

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
} nq_counter_digit;

typedef struct {
  nq_counter_digit digit[2];
  nq_carries carries;
  nq_destination to;
  /* A row for each lane group. NULL unless the top digit has two bits and the panel is wide. */
  uint8_t *nibbles;
  const nq_block *next_block; /* the steps prefetch it, a little at a time */
} nq_counters;

/* In scratch memory, or NULL. */
nq_counters *nq_counters_open(nq_cell_counts *cells, int bits, nq_arena *arena);

/* Adds the counters of some groups to their cells, or to the nibbles. */
void nq_counters_add(nq_counters *counters, int first_group, int end_group);

/* Adds the nibbles and the carries to the cells. It must run before the pass ends. */
void nq_counters_flush(nq_counters *counters);

#endif
