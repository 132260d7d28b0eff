#ifndef NQ_API_BENCHMARKS_SCALING_H
#define NQ_API_BENCHMARKS_SCALING_H

#include "api/call.h"

/* Sets the thread counts of `scaling`, up to `most`. `topology` may be NULL. False if memory is
 * short. */
bool nq_mark_thread_counts(const nq_topology *topology, int cpus, int most, nq_scaling *scaling);

/* The plan of the empty board that a benchmark counts. It describes that in the call's result, and
 * makes compact binding the default. NULL if memory is short. */
nq_plan *nq_plan_workload(nq_call *call);

#endif
