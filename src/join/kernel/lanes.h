/* The even-row quarter of one colour in a tile, ready to be joined.
 *
 * Groups are numbered by row set, then by column set, leaving out those with no weight.
 */
#ifndef NQ_JOIN_KERNEL_LANES_H
#define NQ_JOIN_KERNEL_LANES_H

#include "join/kernel/blocks.h"
#include "join/tile.h"

#define nq_lanes_measure NQ_PER_TARGET(nq_lanes_measure)
#define nq_lanes_build NQ_PER_TARGET(nq_lanes_build)

enum { WEIGHT_LINE = 64 };

typedef struct {
  const nq_block *blocks;
  int vectors;           /* a multiple of VEC_WAYS */
  const int *group;      /* of each lane; spare lanes have numbers past the last group */
  const int *first;      /* the first group of each row set, and then the number of groups */
  int widest;            /* the most groups that a row set has */
  const uint8_t *weight; /* [row set][column set], zero where there is no group */
  size_t stride;         /* of `weight`: `widest` in whole lines */
} nq_lanes;

nq_status nq_lanes_measure(const nq_tile *tile, int colour, nq_workspace *workspace,
                           double *placements);

/* Takes kept memory. */
nq_status nq_lanes_build(nq_lanes *lanes, const nq_tile *tile, int colour, nq_round round,
                         nq_workspace *workspace);

#endif
