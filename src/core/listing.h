/* A listing is a search cut into parts whose solutions follow one another. It is to `list` what a
 * plan is to `count`. */
#ifndef NQ_CORE_LISTING_H
#define NQ_CORE_LISTING_H

#include "core/total.h"
#include "core/workspace.h"

/* Gets the column of each row's queen. Any status but NQ_OK ends the search. */
typedef nq_status (*nq_emit)(const uint8_t *columns, void *context);

typedef struct nq_listing nq_listing;
struct nq_listing {
  int n;
  size_t memory;    /* a worker's arena */
  size_t part_size; /* in bytes */
  /* Writes the next part, and about what share of the work comes before it. Sets *share to -1 if
   * there is none. Only one worker may call it at a time. */
  nq_status (*next_part)(nq_listing *listing, nq_workspace *workspace, void *part, double *share);
  /* Any number of workers may call it at once. */
  nq_status (*list_part)(const nq_listing *listing, const void *part, nq_workspace *workspace,
                         nq_emit emit, void *context);
};

#endif
