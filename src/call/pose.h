/* Decides what a call is to count, and by which engine and split. */
#ifndef NQ_CALL_POSE_H
#define NQ_CALL_POSE_H

#include "core/problem.h"

/* `board` is NULL for the empty one, or else sound. `options` may be NULL. Where they leave the
 * engine or the split open, the header of their checkpoint decides. */
nq_problem nq_pose_problem(int n, const nq_board *board, const nq_options *options);

/* Whether it takes about a millisecond or less. A script may ask for thousands of those. */
bool nq_is_tiny(const nq_problem *problem);

#endif
