#include "backtrack/subtrees.h"

#include "core/clock.h"

uint64_t nq_subtree_count(int columns, int depth) {
  uint64_t count = 1;
  while (depth-- > 0) count *= columns;
  return count;
}

void nq_narrow_to_subtree(nq_problem *problem, int columns, int depth, uint64_t number) {
  for (int level = depth - 1; level >= 0; level--, number /= columns)
    problem->allowed[level] &= nq_bit((int)(number % columns));
}

nq_status nq_probe_problem(nq_problem *problem, int free_rows, nq_search search, nq_random *random,
                           nq_workspace *workspace, nq_probe *probe) {
  double odds = 1;
  for (int level = 0; level < problem->rows - free_rows && problem->allowed[level]; level++) {
    odds *= nq_popcount(problem->allowed[level]);
    int column = nq_random_member(random, problem->allowed[level]);
    problem->allowed[level] = nq_bit(column);
    for (int later = level + 1; later < problem->rows; later++)
      problem->allowed[later] &= ~nq_attacked(column, problem->row[later] - problem->row[level]);
  }
  double start = nq_cpu_seconds();
  uint64_t count = 0;
  nq_status status = search(problem, workspace, &count);
  *probe = (nq_probe){odds * (double)count, odds * (nq_cpu_seconds() - start)};
  return status;
}
