/* Estimates a count from runs of particles, with a call's threads and memory. */
#ifndef NQ_CALL_PARTICLE_ESTIMATE_H
#define NQ_CALL_PARTICLE_ESTIMATE_H

#include "call/call.h"
#include "monte_carlo/runs.h"

typedef struct {
  int n;
  const nq_board *board; /* NULL for the empty one */
  uint64_t seed;
  double seconds; /* INFINITY for exactly `most_runs` of the largest size */
  size_t most_runs;
  bool (*tick)(void *context);
  void *tick_context;
} nq_particle_job;

typedef struct {
  nq_run_summary summary;
  bool is_exact;
  nq_team_report team;
} nq_particle_report;

/* After NQ_STOPPED the report has the runs that ended. */
nq_status nq_estimate_by_particles(nq_call *call, const nq_particle_job *job,
                                   nq_particle_report *report);

#endif
