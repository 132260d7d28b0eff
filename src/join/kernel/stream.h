/* Streams a colour's second quarter past its lanes. */
#ifndef NQ_JOIN_KERNEL_STREAM_H
#define NQ_JOIN_KERNEL_STREAM_H

#include "join/kernel/cell_counts.h"
#include "join/kernel/lanes.h"

#define nq_stream_join NQ_PER_TARGET(nq_stream_join)

/* Adds the colour's counts to the cells. The streamed group on the b-th B and the d-th set of
 * columns has the number b * (column sets) + d. */
nq_status nq_stream_join(const nq_tile *tile, const nq_colour *colour, const nq_lanes *lanes,
                         nq_cell_counts *cells, nq_workspace *workspace);

#endif
