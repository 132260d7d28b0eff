/* Decides what a call is to count, and by which engine and split. */
#ifndef NQ_CALL_POSE_H
#define NQ_CALL_POSE_H

#include "core/problem.h"

/* A problem with no engine yet. `board` is NULL for the empty one, or else sound. */
nq_problem nq_ask(int n, const nq_board *board);

/* Gives it an engine and a split. Where the options leave those open, `earlier` decides, which is
 * NULL or the problem of the journal that is being resumed. */
nq_problem nq_pose_problem(nq_problem asked, const nq_options *options, const nq_problem *earlier);

/* Whether it takes about a millisecond or less. A script may ask for thousands of those. */
bool nq_is_tiny(const nq_problem *problem);

#endif
