/* Counts small tiles of the join by plain search, as a check on its kernels and its layouts. Only
 * the sets come from the tile. On the empty board, weights and positions follow the definition. */
#ifndef NQ_CHECKS_BY_SEARCH_H
#define NQ_CHECKS_BY_SEARCH_H

#include "call/targets.h"
#include "core/problem.h"
#include "core/random.h"

typedef struct {
  nq_total sum;
  uint64_t cells, nonzero_cells;
} nq_searched;

nq_status nq_search_tile(const nq_problem *problem, const nq_tile *tile, nq_search search,
                         nq_workspace *workspace, nq_searched *searched);

/* Whether a search takes only tens of milliseconds, or the tile is one cell. */
bool nq_is_quick_to_search(const nq_tile *tile);

/* Cuts the tile down at random, until it is quick to search. */
nq_tile nq_random_small_part(nq_tile tile, nq_random *random);

/* Counts a tile by both engines, and leaves the workspace cold. NQ_ERROR_MISMATCH has a message. */
nq_status nq_compare_engines(const nq_problem *problem, const nq_tile *tile,
                             const nq_target *target, nq_workspace *workspace,
                             nq_searched *searched, char *message);

#endif
