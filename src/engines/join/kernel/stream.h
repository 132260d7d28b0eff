/* Streams a colour's second quarter past its lanes. */
#ifndef NQ_ENGINES_JOIN_KERNEL_STREAM_H
#define NQ_ENGINES_JOIN_KERNEL_STREAM_H

#include "engines/join/kernel/cell_counts.h"
#include "engines/join/kernel/lanes.h"
#include "engines/join/kernel/overlay.h"

#define nq_groups_in_cache NQ_PER_TARGET(nq_groups_in_cache)
#define nq_stream_join NQ_PER_TARGET(nq_stream_join)

/* About how many streamed groups a pass can take, if what it uses again and again is to stay in the
 * worker's cache. */
size_t nq_groups_in_cache(const nq_tile *tile, const nq_colour *colour,
                          const nq_workspace *workspace);

/* Adds the colour's counts at each of the overlay's positions to the cells. The streamed group on
 * the b-th B and the d-th set of columns has the number b * (column sets) + d. Counters of
 * 0, 2, 4 and 6 bits all give the same counts. */
nq_status nq_stream_join(const nq_tile *tile, const nq_overlay *overlay, const nq_lanes *lanes,
                         int counter_bits, nq_cell_counts *cells, nq_workspace *workspace);

#endif
