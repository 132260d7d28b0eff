/* The carries out of the counters, kept until there are enough to add to the cells in bulk.
 *
 * Counters are chosen so narrow that they seldom carry, so a plane of carries has only a few bits
 * set. With counters of no bits, every match is a carry.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_CARRIES_H
#define NQ_ENGINES_JOIN_KERNEL_CARRIES_H

#include "engines/join/kernel/cell_counts.h"
#include "engines/join/kernel/lanes.h"
#include "engines/join/kernel/words.h"

#define nq_carries_resolve NQ_PER_TARGET(nq_carries_resolve)
#define nq_carries_add NQ_PER_TARGET(nq_carries_add)

/* Where a block's matches go. */
typedef struct {
  const nq_block_owners *owners;
  nq_cell_counts *cells;
  size_t first_cell; /* of the panel that has the pass's group 0 */
  int counter_bits;  /* 0, 2, 4 or 6 */
} nq_destination;

NQ_INLINE uint8_t *first_digits(const nq_destination *to, int digit) {
  return to->cells->digit[digit] + to->first_cell;
}

/* The counters are added to the cells a digit at a time, and their carries go to the top one. */
NQ_INLINE int top_digit(int counter_bits) {
  return counter_bits > DIGIT_BITS;
}

NQ_INLINE int bits_of_digit(int counter_bits, int digit) {
  return NQ_MIN(counter_bits - DIGIT_BITS * digit, (int)DIGIT_BITS);
}

enum {
  MOST_CARRIES = 64,
  MOST_PIECES = MOST_CARRIES * BLOCK_LANES / 32,
  CELLS_AHEAD = 32, /* that are prefetched */
  MOST_CELLS = 3 * MOST_PIECES
};

typedef struct {
  nq_plane planes[MOST_CARRIES];
  uint64_t words[MOST_CARRIES]; /* by plane: a word that has only its streamed group */
  /* The cells of earlier planes, from first_cell. Each is yet to gain 2^counter_bits. */
  uint32_t cells[MOST_CELLS + CELLS_AHEAD]; /* which is also room for a vector */
  size_t cell_count;
} nq_carries;

/* Turns the planes that have a bit in `chosen` into cells. The top of words[i] has the group of
 * plane i. It must run before the block changes. */
void nq_carries_resolve(nq_carries *carries, const uint64_t *words, uint64_t chosen,
                        const nq_destination *to);

/* Adds to those cells. It must run before the pass ends. */
void nq_carries_add(nq_carries *carries, const nq_destination *to);

NQ_INLINE void store_carry(nq_carries *carries, size_t index, nq_plane plane) {
  FOR_VECTORS(i) carries->planes[index].vector[i] = plane.vector[i];
}

#endif
