/* Runs a listing on a team, and passes its solutions on in order, in constant memory. */
#ifndef NQ_PARALLEL_ORDERED_LISTING_H
#define NQ_PARALLEL_ORDERED_LISTING_H

#include "parallel/listing.h"
#include "parallel/team.h"

typedef struct {
  /* Only the calling thread writes these, so the team's tick may read them. */
  double share; /* of the work that has been passed on */
  uint64_t solutions, subtrees;
  nq_team_report team;
} nq_listing_run;

/* What the window takes for each thread, outside its arena. */
#define NQ_LISTING_BUFFER_MEMORY ((size_t)1 << 20)

/* Calls `visit` on the calling thread. NQ_STOPPED if that returns nonzero. */
nq_status nq_run_listing(nq_listing *listing, const nq_team *team, nq_solution_fn visit, void *user,
                         nq_listing_run *run);

#endif
