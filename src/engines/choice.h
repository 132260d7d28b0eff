/* Decides what a call is to count, and by which engine and split. */
#ifndef NQ_ENGINES_CHOICE_H
#define NQ_ENGINES_CHOICE_H

#include "core/problem.h"

/* A problem with no engine yet. `board` is NULL for the empty one, or else sound. */
nq_problem nq_problem_of(int n, const nq_board *board);

/* Gives it an engine and a split. Where the options leave those open, `earlier` decides, which is
 * NULL or the problem of the journal that is being resumed. */
nq_problem nq_choose_engine(nq_problem asked, const nq_options *options, const nq_problem *earlier);

/* Whether it takes about a millisecond or less. A script may ask for thousands of those. */
bool nq_is_tiny(const nq_problem *problem);

#endif
