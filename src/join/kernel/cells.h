/* One colour's count for each pair of a lane and a streamed group, as bit-sliced counters.
 *
 * A counter is a number in base 256, and each digit is eight planes. A higher digit is allocated
 * when the first carry reaches it. Eight digits cannot overflow, since one step adds at most 1.
 */
#ifndef NQ_JOIN_KERNEL_CELLS_H
#define NQ_JOIN_KERNEL_CELLS_H

#include "join/kernel/lanes.h"

#define nq_cells_open NQ_PER_TARGET(nq_cells_open)
#define nq_cells_carry NQ_PER_TARGET(nq_cells_carry)
#define nq_cells_dot NQ_PER_TARGET(nq_cells_dot)

enum { DIGIT_PLANES = 8, MAX_DIGITS = 8 };

typedef struct {
  vec *digit[MAX_DIGITS]; /* each [vector][streamed group][plane] */
  int digits;
  int vectors;
  int groups;         /* streamed, rounded up to 8 */
  bool out_of_memory; /* a carry was lost, so the counts are void */
  nq_arena *arena;
} nq_cells;

/* All zero. Digits take kept memory. */
bool nq_cells_open(nq_cells *cells, int vectors, int groups, nq_arena *arena);

NQ_INLINE size_t cells_index(const nq_cells *cells, int vector, int group) {
  return ((size_t)vector * cells->groups + group) * DIGIT_PLANES;
}

/* Adds 256 to some of the counters at `index`. */
void nq_cells_carry(nq_cells *cells, size_t index, vec lanes);

/* Adds white * black * weight, over all cells, to *sum. Takes scratch memory. */
nq_status nq_cells_dot(const nq_tile *tile, const nq_lanes lanes[2], const nq_cells cells[2],
                       nq_set odd_rows, nq_total *sum);

#endif
