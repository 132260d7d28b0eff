/* Counts small tiles of the join by plain search, as a check on its kernels and its tilings. Only
 * the sets come from the tile. On the empty board, weights and positions follow the definition. */
#ifndef NQ_ENGINES_CROSS_CHECK_H
#define NQ_ENGINES_CROSS_CHECK_H

#include "core/problem.h"
#include "core/random.h"
#include "engines/targets.h"
#include "parallel/plan.h"

typedef struct {
  nq_total sum;
  uint64_t cells, nonzero_cells;
} nq_searched;

nq_status nq_search_tile(const nq_problem *problem, const nq_tile *tile, nq_search search,
                         nq_workspace *workspace, nq_searched *searched);

/* Whether a search takes only tens of milliseconds, or the tile is one cell. */
bool nq_is_quick_to_search(const nq_tile *tile);

/* Cuts the tile down at random, until it is quick to search. */
nq_tile nq_random_subtile(nq_tile tile, nq_random *random);

/* Counts a tile by both engines, and leaves the workspace cold. NQ_ERROR_MISMATCH has a message. */
nq_status nq_compare_engines(const nq_problem *problem, const nq_tile *tile,
                             const nq_target *target, nq_workspace *workspace,
                             nq_searched *searched, char *message);

/* The rest take a plan of the join, and one of its chunks. */

/* One comparison of the engines on a random part of a chunk. The caller sets the first three. */
typedef struct {
  const nq_problem *problem;
  const nq_target *target;
  nq_random random;
  nq_searched searched;
  bool subtiles_differ; /* the mismatch is of the join with itself, and not with the search */
  char message[NQ_MESSAGE_SIZE];
} nq_comparison;

nq_status nq_compare_random_cells(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                                  nq_comparison *comparison);

/* Ties a recorded sum to a search. The chunk is counted as the sum of up to four subtiles, then one
 * of those as the sum of its own, and so on, down to one that both engines count. Sets *sum to the
 * chunk's, and goes no further if that is not the recorded one. */
nq_status nq_recount_in_subtiles(const nq_plan *plan, uint64_t chunk, nq_total recorded,
                                 nq_workspace *workspace, nq_comparison *comparison, nq_total *sum);

/* A whole chunk is searched one set of rows at a time, which is one A with one B. */
uint64_t nq_row_sets_of_chunk(const nq_plan *plan, uint64_t chunk);
nq_status nq_search_row_set(const nq_problem *problem, const nq_plan *plan, uint64_t chunk,
                            uint64_t index, nq_search search, nq_workspace *workspace,
                            nq_total *sum);

#endif
