/* Runs the particle filter many times on a team of threads, and makes one estimate of the
 * results, with its confidence interval. */
#ifndef NQ_ENGINES_MONTE_CARLO_REPLICATES_H
#define NQ_ENGINES_MONTE_CARLO_REPLICATES_H

#include "engines/monte_carlo/particles.h"
#include "parallel/team.h"

typedef struct {
  const nq_guide *guide;
  nq_particle_filter filter;
  int particles; /* in each replicate */
  uint64_t seed;
  uint64_t
      first; /* the number of the first replicate, which with the seed decides all that it does */
  size_t count;
  double seconds;     /* after which no replicate starts but each worker's first; may be INFINITY */
  double *ln_counts;  /* one for each replicate */
  int32_t *solutions; /* NULL, or n columns for each replicate */
} nq_replicates;

/* Leaves `count` at the number of replicates before the first that did not end. */
nq_status nq_do_replicates(nq_replicates *replicates, const nq_team *team, nq_team_report *report);

typedef struct {
  nq_interval ln_count;  /* all -INFINITY with no hit, but for `high`, which is then INFINITY */
  double effective_size; /* the number of equal replicates that would carry the weight as evenly */
  double ln_mean, ln_variance; /* of the logs of the replicates that had a hit */
  size_t replicates, hits;
} nq_replicate_summary;

nq_replicate_summary nq_summarise_replicates(const double *ln_counts, size_t count);

/* Whether the weight is spread over enough of the replicates for their interval to be trusted. */
bool nq_replicates_are_reliable(const nq_replicate_summary *summary);

#endif
