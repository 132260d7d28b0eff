#include "engines/backtrack/subtrees.h"

uint64_t nq_subtree_count(int columns, int depth) {
  uint64_t count = 1;
  while (depth-- > 0) count *= columns;
  return count;
}

void nq_narrow_to_subtree(nq_search_problem *problem, int columns, int depth, uint64_t number) {
  for (int level = depth - 1; level >= 0; level--, number /= columns)
    problem->allowed[level] &= nq_bit((int)(number % columns));
}

double nq_narrow_at_random(nq_search_problem *problem, int free_rows, nq_random *random) {
  double subtrees = 1;
  for (int level = 0; level < problem->rows - free_rows && problem->allowed[level]; level++) {
    subtrees *= nq_popcount(problem->allowed[level]);
    int column = nq_random_member(random, problem->allowed[level]);
    problem->allowed[level] = nq_bit(column);
    for (int later = level + 1; later < problem->rows; later++)
      problem->allowed[later] &= ~nq_attacked(column, problem->row[later] - problem->row[level]);
  }
  return subtrees;
}
