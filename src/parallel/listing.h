/* A listing is a search that is cut into numbered subtrees. All solutions of one subtree come
 * before those of the next. It does for `list` what a plan does for `count`. */
#ifndef NQ_PARALLEL_LISTING_H
#define NQ_PARALLEL_LISTING_H

#include "core/total.h"
#include "parallel/workspace.h"

/* Gets the column of each row's queen. Any status but NQ_OK ends the search. */
typedef nq_status (*nq_emit)(const uint8_t *columns, void *context);

typedef struct nq_listing nq_listing;
struct nq_listing {
  int n;
  size_t memory;       /* a worker's arena */
  size_t subtree_size; /* in bytes */
  /* Writes the next subtree, and about what share of the work comes before it. Sets *share to -1 if
   * there is none. Only one worker may call it at a time. */
  nq_status (*next_subtree)(nq_listing *listing, nq_workspace *workspace, void *subtree,
                            double *share);
  /* Any number of workers may call it at once. */
  nq_status (*list_subtree)(const nq_listing *listing, const void *subtree, nq_workspace *workspace,
                            nq_emit emit, void *context);
};

#endif
