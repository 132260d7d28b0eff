/* What every public function that runs workers does first and last. */
#ifndef NQ_API_CALL_H
#define NQ_API_CALL_H

#include "api/targets.h"
#include "core/plan.h"
#include "core/problem.h"
#include "run/team.h"

typedef struct {
  nq_options options;
  nq_target target;
  nq_engine engine; /* never auto */
  double start;
  nq_topology *topology; /* NULL if hwloc failed */
  nq_info machine;
  nq_place *places;
  nq_team team;
  unsigned warnings;
  uint64_t least_memory; /* the smallest limit that the team would fit */
} nq_call;

/* The options that only some functions take. */
enum {
  NQ_TAKES_ENGINE = 1,
  NQ_TAKES_KERNEL = 2,
  NQ_TAKES_UNIQUE = 4,
  NQ_TAKES_DOUBLE_CHECK = 8,
  NQ_TAKES_CHECKPOINT = 16,
  NQ_TAKES_SPLIT = 32,
  /* No option: the job takes less time than surveying the machine would, so by default it gets one
   * thread and no topology. */
  NQ_IS_TINY = 64
};

/* Checks the options, which may be NULL. Call nq_call_end whatever the status. */
nq_status nq_call_begin(nq_call *call, const nq_options *options, unsigned takes);
void nq_call_end(nq_call *call);

/* Leaves this process its own part of CPUs and limits that `parts` processes were all given. */
void nq_call_take_part(nq_call *call, int part, int parts);

/* Sets `team`, all but its tick, for workers that need and want so much memory. */
nq_status nq_call_form_team(nq_call *call, size_t least_memory, size_t memory);

/* How many of the team's threads can really run at once. */
double nq_call_parallelism(const nq_call *call, int threads);

/* For a team's tick: tells the caller of the progress, and returns true if the run must stop. */
bool nq_call_report(const nq_call *call, double fraction, double seconds_left);

/* A tick that reports progress by the clock, for a call that lasts a set time. */
typedef struct {
  const nq_call *call;
  double seconds;
} nq_timed_call;
bool nq_timed_call_tick(void *timed_call);

/* For a run of plans: the seconds left when `done` of `cost` has been counted since the start. */
double nq_call_seconds_left(const nq_call *call, double parallelism, double done, double cost);

/* The empty board, with the call's engine and split. */
nq_problem nq_call_problem(const nq_call *call, int n);

/* NULL if memory is short. */
nq_plan *nq_make_plan(const nq_problem *problem, const nq_target *target);

#endif
