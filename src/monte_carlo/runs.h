/* Independent runs of particles on a team, and what they show together. */
#ifndef NQ_MONTE_CARLO_RUNS_H
#define NQ_MONTE_CARLO_RUNS_H

#include "monte_carlo/particles.h"
#include "run/team.h"

typedef struct {
  const nq_guide *guide;
  nq_particle_run run;
  int particles; /* in each run */
  uint64_t seed;
  uint64_t first; /* the number of the first run, which with the seed decides all that it does */
  size_t count;
  double seconds;     /* after which no run starts but each worker's first; may be INFINITY */
  double *ln_counts;  /* one for each run */
  int32_t *solutions; /* NULL, or n columns for each run */
} nq_runs;

/* Leaves `count` at the number of runs before the first that did not end. */
nq_status nq_do_runs(nq_runs *runs, const nq_team *team, nq_team_report *report);

typedef struct {
  nq_interval ln_count;  /* all -INFINITY with no hit, but for `high`, which is then INFINITY */
  double effective_runs; /* the number of equal runs that would carry the weight as evenly */
  double ln_mean, ln_variance; /* of the logs of the runs that had a hit */
  size_t runs, hits;
} nq_run_summary;

nq_run_summary nq_summarise_runs(const double *ln_counts, size_t count);

/* Whether the weight is spread over enough of the runs for their interval to be trusted. */
bool nq_runs_are_reliable(const nq_run_summary *summary);

#endif
