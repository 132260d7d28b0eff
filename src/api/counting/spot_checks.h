/* Wraps a plan so that a small share of its time goes to checking the chunks that it counts.
 * Half of that goes to recounting chunks, by another kernel if there is one. The other half
 * goes to counting some of their cells by plain search. A chunk that fails has no sum, and so
 * is never recorded. */
#ifndef NQ_API_COUNTING_SPOT_CHECKS_H
#define NQ_API_COUNTING_SPOT_CHECKS_H

#include "api/call.h"

#define NQ_SPOT_CHECK_SHARE 0.01

/* Takes over `plan`, which may be NULL, even on failure. The other arguments must outlive the
 * result. The first mismatch writes `message`. NULL if memory is short. */
nq_plan *nq_with_spot_checks(nq_plan *plan, const nq_problem *problem, const nq_call *call,
                             double share, char *message);

#endif
