/* What every public function that runs workers does first and last. */
#ifndef NQ_CALL_CALL_H
#define NQ_CALL_CALL_H

#include "call/options.h"
#include "call/resources.h"
#include "call/targets.h"
#include "core/plan.h"
#include "core/problem.h"
#include "journal/reader.h"
#include "run/team.h"

typedef struct {
  nq_options options;
  nq_target target;
  nq_engine engine; /* never auto */
  double start, next_poll;
  bool is_tiny;
  nq_topology *topology; /* NULL if hwloc failed */
  nq_info machine;
  nq_place *places;
  int *leaders;
  nq_share share;
  nq_team team;
  unsigned warnings;
  uint64_t memory_held;  /* by the call itself, and so not there for the team */
  uint64_t least_memory; /* the smallest limit that the team would fit */
} nq_call;

/* With the options that a function takes: the job takes less time than inspecting the machine
 * would, so by default it gets one thread, and no topology or cgroup is read. */
enum { NQ_IS_TINY = 1 << 16 };

/* Checks the options. They and `message` may be NULL. Call nq_call_end whatever the status. */
nq_status nq_call_begin(nq_call *call, const nq_options *options, unsigned takes, char *message);
void nq_call_end(nq_call *call);

/* Leaves this process its own part of the CPUs and limits that it shares. */
void nq_call_take_part(nq_call *call, nq_neighbours neighbours);

/* Sets `share`, and `team` but for its tick. */
nq_status nq_call_form_team(nq_call *call, nq_memory_needs needs);

/* How many of the team's threads can really run at once. */
double nq_call_parallelism(const nq_call *call, int threads);

/* For a team's tick: tells the caller of the progress, and returns true if the run must stop. */
bool nq_call_report(const nq_call *call, double fraction, double seconds_left);

/* The same for work that goes at an even pace, so that the share done gives the time left. */
bool nq_call_report_share(const nq_call *call, double share);

/* For work that has no measure of its progress: reports as often as is due, and returns true if the
 * call must stop. */
bool nq_call_poll(void *call);

/* A journal whose reading the call can stop. */
nq_source nq_call_source(nq_call *call, const char *path);

/* A tick that reports progress by the clock, for a call that lasts a set time. */
typedef struct {
  const nq_call *call;
  double seconds;
  double deadline; /* by the clock, at which work in flight is cut short; 0 for none */
  bool overdue;    /* that, and not the caller, stopped it */
} nq_timed_call;
bool nq_timed_call_tick(void *timed_call);

/* The empty board, with the call's engine and split. */
nq_problem nq_call_problem(const nq_call *call, int n);

/* NULL if memory is short. */
nq_plan *nq_make_plan(const nq_problem *problem, const nq_target *target);

#endif
