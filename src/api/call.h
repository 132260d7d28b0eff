/* What every public function that runs workers does first and last. */
#ifndef NQ_API_CALL_H
#define NQ_API_CALL_H

#include "api/options.h"
#include "core/problem.h"
#include "engines/engines.h"
#include "journal/reader.h"
#include "parallel/plan.h"
#include "parallel/resources.h"
#include "parallel/team.h"
#include "platform/clock.h"

typedef struct {
  nq_result *result;
  nq_options options;
  nq_target target;
  nq_engine engine; /* never auto */
  double start, next_poll;
  bool is_tiny;
  bool must_bind; /* the caller chose a binding, so a system that has none is worth a warning */
  nq_topology *topology; /* NULL if hwloc failed */
  nq_info machine;
  nq_place *places;
  int *leaders;
  nq_share share;
  nq_team team;
  unsigned warnings;
  uint64_t memory_held; /* by the call itself, and so not there for the team */
} nq_call;

/* These go with the options that a function takes. A tiny job takes less time than inspecting the
 * machine would, so by default it gets one thread, and no topology or cgroup is read. */
enum { NQ_IS_TINY = 1 << 16, NQ_MAY_BE_TINY = 1 << 17 /* as the request's size or board says */ };

/* What a public function was given, to be checked. */
typedef struct {
  const nq_options *options; /* may be NULL */
  unsigned takes;
  int n, largest_n;      /* the size is checked unless `largest_n` is 0 */
  const nq_board *board; /* if not NULL, it is checked in place of the size */
} nq_request;

/* A variable of this type ends its call as it goes out of scope: it frees what the call holds, and
 * adds the seconds and warnings to the result. nq_call_begin must follow its declaration. */
#define NQ_SCOPED_CALL __attribute__((cleanup(nq_call_end))) nq_call

/* Clears `result`, which must outlive the call, checks the request, and inspects the machine. */
nq_status nq_call_begin(nq_call *call, nq_request request, nq_result *result);
void nq_call_end(nq_call *call);

static inline double nq_call_seconds(const nq_call *call) {
  return nq_wall_seconds() - call->start;
}

/* The options for a further call that this one makes, with what is left of the time limit. */
nq_options nq_call_options_left(const nq_call *call);

/* Leaves this process its own share of the CPUs and limits that it shares. */
void nq_call_share_machine(nq_call *call, nq_neighbours neighbours);

/* Sets `share`, `team` but for its tick, and the result's `least_memory`. */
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

#endif
