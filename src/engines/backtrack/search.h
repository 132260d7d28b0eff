/* The search that counts one problem: a queen in each listed row, on an allowed square. */
#ifndef NQ_ENGINES_BACKTRACK_SEARCH_H
#define NQ_ENGINES_BACKTRACK_SEARCH_H

#include "core/board.h"
#include "core/total.h"
#include "parallel/workspace.h"

enum { NQ_MAX_ROWS = 64 };

/* One shape covers blocked squares, given queens and symmetry. Bit c of a mask is column c. */
typedef struct {
  int rows;
  uint8_t row[NQ_MAX_ROWS]; /* coordinates, rising, and each below NQ_MAX_ROWS */
  uint64_t allowed[NQ_MAX_ROWS];
} nq_search_problem;

static inline void nq_search_add_row(nq_search_problem *problem, int row, uint64_t allowed) {
  problem->row[problem->rows] = (uint8_t)row;
  problem->allowed[problem->rows++] = allowed;
}

/* Sets *count, unless it fails or is stopped. Searches count in 64 bits: each solution takes at
 * least 1/64 of a loop turn, so an overflow would take years in one call. */
typedef nq_status (*nq_search)(const nq_search_problem *problem, nq_workspace *workspace,
                               uint64_t *count);

#define NQ_DECLARE_SEARCH(name) \
  nq_status name(const nq_search_problem *, nq_workspace *, uint64_t *)

/* The vector searches hand problems of over 32 columns or rows to this one. */
NQ_DECLARE_SEARCH(nq_search_portable);

/* An arena of this size serves any search. */
#define NQ_SEARCH_MEMORY ((size_t)1024 << 10)

#endif
