#ifndef NQ_API_SCALING_H
#define NQ_API_SCALING_H

#include "machine/topology.h"

/* Sets the thread counts of `scaling`, up to `most`. `topology` may be NULL. False if memory is
 * short. */
bool nq_mark_thread_counts(const nq_topology *topology, int cpus, int most, nq_scaling *scaling);

#endif
