/* Estimates a count by the particle filter of engines/monte_carlo, with a call's threads and
 * memory. */
#ifndef NQ_API_ESTIMATES_PARTICLE_ESTIMATE_H
#define NQ_API_ESTIMATES_PARTICLE_ESTIMATE_H

#include "api/call.h"
#include "engines/monte_carlo/replicates.h"

typedef struct {
  int n;
  const nq_board *board; /* NULL for the empty one */
  uint64_t seed;
  double seconds; /* INFINITY for exactly `most_replicates` of the largest size */
  size_t most_replicates;
  bool (*tick)(void *context);
  void *tick_context;
} nq_particle_job;

typedef struct {
  nq_replicate_summary summary;
  bool is_exact;
  nq_team_report team;
} nq_particle_report;

/* After NQ_STOPPED the report has the replicates that ended. */
nq_status nq_estimate_by_particles(nq_call *call, const nq_particle_job *job,
                                   nq_particle_report *report);

#endif
