/* Picks a board's completions by their rank in its listing, which makes a draw exactly uniform. */
#ifndef NQ_ENGINES_MONTE_CARLO_RANKS_H
#define NQ_ENGINES_MONTE_CARLO_RANKS_H

#include "engines/backtrack/partial.h"

/* NQ_INCOMPLETE if the search takes longer than about `milliseconds`, which are measured in its
 * own steps and so are the same on every machine. Both need an arena of NQ_SEARCH_MEMORY. */
nq_status nq_count_by_listing(const nq_board *board, uint64_t milliseconds, nq_workspace *workspace,
                              uint64_t *count);

typedef struct {
  uint64_t rank;
  int32_t *columns; /* where that completion goes */
} nq_pick;

/* Every rank must be below the count. It sorts the picks. */
nq_status nq_pick_by_rank(const nq_board *board, nq_pick *picks, size_t count,
                          nq_workspace *workspace);

#endif
