/* Chooses the width of the counters, by how often a stream matches its lanes. It affects only
 * speed.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_DENSITY_H
#define NQ_ENGINES_JOIN_KERNEL_DENSITY_H

#include "engines/join/kernel/lanes.h"
#include "engines/join/kernel/overlay.h"

#define nq_choose_counter_bits NQ_PER_TARGET(nq_choose_counter_bits)

/* 0, 2, 4 or 6. */
int nq_choose_counter_bits(const nq_tile *tile, const nq_overlay *overlay, const nq_lanes *lanes);

#endif
