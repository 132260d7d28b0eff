/* Counting, for a caller that runs on several processes. */
#ifndef NQ_API_COUNTING_COUNT_H
#define NQ_API_COUNTING_COUNT_H

#include "api/counting/plan_list.h"
#include "engines/choice.h"

/* Chooses the engine, unless another process has, and counts. `runner` may be NULL. */
nq_status nq_count_problem(nq_problem problem, nq_runner *runner, const nq_options *options,
                           nq_result *result);

/* This build and the call's kernel, shard and label, as a journal names them. */
nq_writer nq_describe_writer(const nq_call *call);

#endif
