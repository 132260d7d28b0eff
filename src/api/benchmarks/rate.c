/* Measures how many solutions a second each thread counts, for `score` and `stress`. Threads
 * share no work, so any number of them stay busy, and the speed of each can be told apart. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/benchmarks/scaling.h"
#include "api/counting/published.h"
#include "api/counting/self_check.h"
#include "platform/clock.h"

/* A rate is taken between the ends of counts, so the count in flight does not blur it. */
typedef struct {
  uint64_t counts;
  double ended; /* the last of them; at first, when the thread began */
} progress;

typedef struct {
  progress first, latest, at_last_second;
  double recent_rate;
  int cpu;
} thread_state;

typedef struct {
  const nq_call *call;
  const nq_rate_options *options;
  const nq_plan *plan;
  uint64_t expected;
  double start, next_second;
  bool overdue;
  pthread_mutex_t lock; /* guards the rest */
  thread_state *threads;
  nq_result *result;
} job;

static double rate_between(const job *j, progress from, progress to) {
  return to.counts > from.counts
             ? (double)(to.counts - from.counts) * (double)j->expected / (to.ended - from.ended)
             : 0;
}

static nq_status count_again_and_again(int worker, nq_workspace *workspace, void *context) {
  job *j = context;
  thread_state *own = &j->threads[worker];
  pthread_mutex_lock(&j->lock);
  own->first = own->latest = own->at_last_second = (progress){0, nq_wall_seconds()};
  pthread_mutex_unlock(&j->lock);
  nq_status status = NQ_OK;
  while (status == NQ_OK) {
    nq_total total = 0;
    status = nq_sum_plan(j->plan, workspace, &total);
    const int cpu = j->call->topology ? nq_topology_current_cpu(j->call->topology) : -1;
    pthread_mutex_lock(&j->lock);
    own->cpu = cpu;
    if (status == NQ_OK && total == j->expected) {
      own->latest = (progress){own->latest.counts + 1, nq_wall_seconds()};
    } else if (status == NQ_OK) {
      char mismatch[96];
      (void)snprintf(mismatch, sizeof mismatch, "it counts %" PRIu64 " for n=%d, not %" PRIu64,
                     (uint64_t)total, j->result->n, j->expected);
      status = nq_blame_cpu(j->call, mismatch, j->result->message);
    }
    pthread_mutex_unlock(&j->lock);
  }
  return status;
}

static bool tick(void *context) {
  job *j = context;
  const double seconds = nq_wall_seconds() - j->start;
  const bool tells = seconds >= j->next_second;
  bool all_finished_one = true;
  double rate = 0;
  pthread_mutex_lock(&j->lock);
  for (thread_state *t = j->threads; t < j->threads + j->call->team.threads; t++) {
    /* A thread that OpenMP never started has no time. */
    all_finished_one &= t->latest.counts > 0 || (t->first.ended == 0 && t > j->threads);
    if (!tells) continue;
    /* With no count ended, it is at most as fast as one that ended now. */
    const progress now = {t->latest.counts + 1, j->start + seconds};
    t->recent_rate = t->latest.counts > t->at_last_second.counts
                         ? rate_between(j, t->at_last_second, t->latest)
                         : NQ_MIN(t->recent_rate, rate_between(j, t->latest, now));
    t->at_last_second = t->latest;
    rate += t->recent_rate;
  }
  pthread_mutex_unlock(&j->lock);
  const nq_rate_options *options = j->options;
  if (tells && options->each_second) options->each_second(seconds, rate, options->user);
  if (tells) j->next_second = (double)(uint64_t)seconds + 1;
  if (nq_call_report(j->call, seconds / options->seconds, NQ_MAX(options->seconds - seconds, 0)))
    return true;
  return j->overdue = seconds >= options->seconds && (all_finished_one || !options->finish_one);
}

static nq_status measure(nq_call *call, job *j, double *rate) {
  nq_result *result = j->result;
  const nq_memory_needs needs = j->plan->needs;
  nq_status status = nq_call_form_team(call, nq_own_memory(needs.least, needs.wanted));
  if (status != NQ_OK) return status;
  j->threads = calloc(call->team.threads, sizeof *j->threads);
  if (!j->threads) return NQ_ERROR_MEMORY;
  call->team.tick = tick;
  call->team.tick_context = j;
  j->start = nq_wall_seconds();
  nq_team_report report;
  status = nq_team_run(&call->team, count_again_and_again, j, &report);
  const double end = nq_wall_seconds();
  result->threads = report.threads;
  result->warnings = report.warnings;
  result->cpu_seconds = report.cpu_seconds;
  for (int i = 0; i < report.threads; i++) {
    const thread_state *t = &j->threads[i];
    /* However long the count in flight has taken, as when the process was stopped, it is only one.
     */
    const double most = rate_between(j, t->first, (progress){t->latest.counts + 1, end});
    const nq_thread_rate own = {t->cpu, t->latest.counts,
                                NQ_MIN(rate_between(j, t->first, t->latest), most)};
    if (j->options->threads) j->options->threads[i] = own;
    *rate += own.solutions_per_second;
    result->chunks += own.counts * j->plan->chunks;
    result->busy_seconds += t->first.ended > 0 ? end - t->first.ended : 0;
  }
  free(j->threads);
  return status == NQ_STOPPED && j->overdue ? NQ_OK : status;
}

nq_status nq_measure_rate(int n, const nq_rate_options *rate, const nq_options *options,
                          nq_result *result, double *solutions_per_second) {
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(
      &call,
      (nq_request){
          .options = options, .takes = NQ_TAKES_PLAN, .n = n, .largest_n = NQ_MAX_WORKLOAD_N},
      result);
  if (solutions_per_second) *solutions_per_second = 0;
  if (status != NQ_OK) return status;
  if (!solutions_per_second || !rate || !(rate->seconds > 0) || !NQ_RESERVED_IS_ZERO(rate))
    return NQ_ERROR_ARGUMENT;
  nq_total expected = 0;
  nq_published_count(n, false, &expected);
  nq_plan *plan = nq_plan_workload(&call);
  job j = {&call,
           rate,
           plan,
           (uint64_t)expected,
           .next_second = 1,
           .lock = PTHREAD_MUTEX_INITIALIZER,
           .result = result};
  status = plan ? measure(&call, &j, solutions_per_second) : NQ_ERROR_MEMORY;
  nq_plan_free(plan);
  return status;
}
