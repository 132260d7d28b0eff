/* Random problems for the self-test: some rows of a board of up to 32 columns, with holes. */
#include <math.h>
#include <stdio.h>

#include "engines/backtrack/backtrack.h"

nq_status nq_backtrack_random_case(nq_random random, nq_search search, nq_workspace *workspace,
                                   nq_total *sum, char *text, size_t text_size) {
  const int n = 1 + (int)nq_random_below(&random, NQ_MAX_N);
  const int rows = 1 + (int)nq_random_below(&random, NQ_MIN(n, 16));
  /* This many squares a row keep the tree to about a million nodes. */
  const int squares = NQ_MIN(n, (int)pow(1e6, 1.0 / rows) + rows / 7);
  nq_search_problem problem = {0};
  for (uint64_t rest = nq_random_subset(&random, nq_low_bits(n), rows); rest; rest &= rest - 1)
    nq_search_add_row(&problem, nq_lowest_bit(rest),
                      nq_random_subset(&random, nq_low_bits(n), squares));
  (void)snprintf(text, text_size, "%d rows of n=%d with %d squares each", rows, n, squares);
  uint64_t count = 0;
  nq_status status = search(&problem, workspace, &count);
  *sum = count;
  return status;
}
