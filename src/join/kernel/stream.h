/* Streams one colour's odd-row quarter past its blocks. */
#ifndef NQ_JOIN_KERNEL_STREAM_H
#define NQ_JOIN_KERNEL_STREAM_H

#include "join/kernel/cells.h"

#define nq_stream_join NQ_PER_TARGET(nq_stream_join)

/* Adds the compatible pairs to `cells`, for the first `groups` column sets that the odd rows of
 * this colour meet. Scratch memory is left for the caller to free. */
nq_status nq_stream_join(const nq_tile *tile, int colour, nq_set odd_rows, int groups,
                         const nq_lanes *lanes, nq_cells *cells, nq_workspace *workspace);

#endif
