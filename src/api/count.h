/* Counting in two steps, for a caller that runs on several processes. */
#ifndef NQ_API_COUNT_H
#define NQ_API_COUNT_H

#include "api/stages.h"

/* What nq_count is asked, or nq_count_board if there is a board, which must be sound. If the
 * options name no split, this looks for one in the header of their checkpoint. */
nq_problem nq_pose_problem(int n, const nq_board *board, const nq_options *options);

/* `runner` may be NULL. */
nq_status nq_count_problem(const nq_problem *problem, nq_runner *runner, const nq_options *options,
                           nq_result *result);

#endif
