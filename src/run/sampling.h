/* Estimates a plan's sum and time from random probes, stratified by the plan's cost guess. */
#ifndef NQ_RUN_SAMPLING_H
#define NQ_RUN_SAMPLING_H

#include "core/plan.h"
#include "run/team.h"

typedef struct {
  nq_interval count, cpu_seconds;
  uint64_t samples;
  nq_team_report team;
} nq_sample_report;

/* Probes for about `seconds`, at least once, and at most `most_samples` times. */
nq_status nq_sample_plan(const nq_plan *plan, const nq_team *team, double seconds,
                         size_t most_samples, uint64_t seed, nq_sample_report *report);

#endif
