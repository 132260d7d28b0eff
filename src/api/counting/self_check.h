/* Checks this build and this CPU before a run records anything. */
#ifndef NQ_API_COUNTING_SELF_CHECK_H
#define NQ_API_COUNTING_SELF_CHECK_H

#include "api/call.h"

/* Counts known values with the problem's engine and the call's kernel, within the memory of the
 * call's team. It takes well under a second, and less for a small problem. */
nq_status nq_self_check(const nq_call *call, const nq_problem *problem, char *message);

/* Adds the kernel and the calling thread's CPU to what a mismatch says. */
nq_status nq_blame_cpu(const nq_call *call, const char *mismatch, char *message);

#endif
