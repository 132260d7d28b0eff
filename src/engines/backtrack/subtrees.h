/* Splits a problem by its first rows, and samples it. */
#ifndef NQ_ENGINES_BACKTRACK_SUBTREES_H
#define NQ_ENGINES_BACKTRACK_SUBTREES_H

#include "core/random.h"
#include "engines/backtrack/search.h"

/* columns^depth. Subtrees in which the first queens attack each other are empty. */
uint64_t nq_subtree_count(int columns, int depth);

/* The digits of `number`, in base `columns`, are the columns of the first `depth` queens. */
void nq_narrow_to_subtree(nq_search_problem *problem, int columns, int depth, uint64_t number);

/* Knuth's method of estimating a tree: places random queens until `free_rows` rows remain, and
 * returns how many such subtrees the result stands for. */
double nq_narrow_at_random(nq_search_problem *problem, int free_rows, nq_random *random);

#endif
