/* The matches of one block in one pass: a 4-bit counter for each lane and streamed group. They are
 * then added to the cells of each lane's owners. So is a carry, at once. */
#ifndef NQ_JOIN_KERNEL_COUNTERS_H
#define NQ_JOIN_KERNEL_COUNTERS_H

#include <string.h>

#include "join/kernel/cell_counts.h"
#include "join/kernel/lanes.h"

#define nq_counters_carry NQ_PER_TARGET(nq_counters_carry)
#define nq_counters_add NQ_PER_TARGET(nq_counters_add)

enum { COUNTER_BITS = 4 };

/* Eight bytes in one load, which the compiler may not turn into several. */
NQ_INLINE uint64_t load_word(const void *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  __asm__("" : "+r"(word));
  return word;
}

typedef struct {
  /* Byte i of [j][group] holds the counter of lane 8i + j, and above it that of lane 8i + j + 4. */
  nq_plane nibbles[COUNTER_BITS][PASS_GROUPS];
  nq_plane matched; /* the lanes with any counter above zero */
  nq_plane carry;
  const nq_owners *owners; /* of the block */
  nq_cell_counts *cells;
  size_t first_cell; /* the streamed group that is 0 in the pass: a multiple of PASS_GROUPS */
} nq_counters;

/* Adds 16 for each lane that is set in counters->carry. */
void nq_counters_carry(nq_counters *counters, int group);

/* Adds the counters of some groups, and spoils all. */
void nq_counters_add(nq_counters *counters, int first_group, int end_group);

#endif
