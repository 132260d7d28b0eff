/* Runs every chunk of a plan on a team, and adds up the sums. */
#ifndef NQ_PARALLEL_SCHEDULER_H
#define NQ_PARALLEL_SCHEDULER_H

#include <stdatomic.h>

#include "parallel/plan.h"
#include "parallel/team.h"

typedef struct {
  nq_total sum;
  uint64_t chunks, steals;
} nq_tally;

typedef struct {
  /* Of the plan's cost, in units of 2^-62. The team's tick may read it while the run goes on. */
  _Atomic uint64_t done;
  _Atomic uint64_t fingerprint; /* the sum of a hash of each finished chunk's number */
  nq_tally total;
  double busy_seconds;
  nq_team_report team;
} nq_run;

void nq_run_reset(nq_run *run);

/* Notes a finished chunk. */
void nq_run_advance(nq_run *run, const nq_plan *plan, uint64_t chunk);

/* Whether each of the plan's chunks was finished once. Past the published counts, nothing else
 * would show a lost one. */
bool nq_run_covers(const nq_run *run, const nq_plan *plan);

static inline double nq_run_fraction(const nq_run *run) {
  return (double)run->done * 0x1p-62;
}

/* The sum is the plan's only if the status is NQ_OK. `by_worker` is NULL, or gets a tally for each
 * of the team's threads. */
nq_status nq_run_plan(const nq_plan *plan, const nq_team *team, nq_run *run, nq_tally *by_worker);

#endif
