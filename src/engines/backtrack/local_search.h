/* Looks for one completion by swapping the columns of two rows, as in simulated annealing. */
#ifndef NQ_ENGINES_BACKTRACK_LOCAL_SEARCH_H
#define NQ_ENGINES_BACKTRACK_LOCAL_SEARCH_H

#include "engines/backtrack/search.h"

/* columns[i] is an open square of the i-th row, and all differ. It stays so, and NQ_OK means that
 * no two attack. NQ_INCOMPLETE means that it gave up. The search is seeded and in integers, so it
 * is the same on every machine. */
nq_status nq_local_search(const nq_search_problem *problem, const nq_workspace *workspace,
                          uint8_t *columns);

#endif
