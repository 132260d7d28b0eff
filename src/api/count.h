/* Counting in two steps, for a caller that runs on several processes: pose, then count. */
#ifndef NQ_API_COUNT_H
#define NQ_API_COUNT_H

#include "call/pose.h"
#include "counting/stages.h"

/* `runner` may be NULL. */
nq_status nq_count_problem(const nq_problem *problem, nq_runner *runner, const nq_options *options,
                           nq_result *result);

/* This build and the call's kernel, shard and label, as a journal names them. */
nq_writer nq_describe_writer(const nq_call *call);

#endif
