/* Splits a problem by its first rows, and samples it. */
#ifndef NQ_BACKTRACK_SUBTREES_H
#define NQ_BACKTRACK_SUBTREES_H

#include "backtrack/search.h"
#include "core/plan.h"

/* columns^depth. Subtrees in which the first queens attack each other are empty. */
uint64_t nq_subtree_count(int columns, int depth);

/* The digits of `number`, in base `columns`, are the columns of the first `depth` queens. */
void nq_narrow_to_subtree(nq_problem *problem, int columns, int depth, uint64_t number);

/* Estimates a problem's count by Knuth's method: places random queens until about `free_rows`
 * rows remain, and searches those. Uses the problem up. */
nq_status nq_probe_problem(nq_problem *problem, int free_rows, nq_search search, nq_random *random,
                           nq_workspace *workspace, nq_probe *probe);

#endif
