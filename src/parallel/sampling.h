/* Estimates a plan's sum or time from random probes, stratified by the plan's cost guess. */
#ifndef NQ_PARALLEL_SAMPLING_H
#define NQ_PARALLEL_SAMPLING_H

#include "parallel/plan.h"
#include "parallel/team.h"

typedef struct {
  nq_probe_goal goal;
  uint64_t seed;
  double seconds;
  size_t most_samples;
} nq_sampling;

typedef struct {
  nq_interval interval;
  uint64_t samples;
  nq_team_report team;
} nq_sample_report;

/* Each worker probes at least once, however short the time, unless the team is stopped. The report
 * then has the samples before the first that was cut short. */
nq_status nq_sample_plan(const nq_plan *plan, const nq_team *team, nq_sampling sampling,
                         nq_sample_report *report);

#endif
