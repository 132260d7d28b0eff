/* Two chunks of n=28, which show what a machine gives in a record count. */
#ifndef NQ_ENGINES_JOIN_PARTS_WORKLOAD_H
#define NQ_ENGINES_JOIN_PARTS_WORKLOAD_H

#include "engines/join/kernel.h"
#include "parallel/plan.h"

/* A plan whose sum is `copies` times *sum. Each chunk is cut into parts, so that the threads of a
 * crew count different ones at a time, as they do in a real run. NULL if memory is short. */
nq_plan *nq_parts_workload(const nq_join_kernel *kernel, int copies, nq_total *sum);

#endif
