#include "api/counting/plan_list.h"

#include <stdlib.h>

#include "api/counting/self_check.h"
#include "core/failure.h"
#include "engines/backtrack/backtrack.h"
#include "parallel/time_left.h"
#include "platform/clock.h"

typedef struct {
  const nq_plan_list *list;
  double start;
  double earlier;    /* the cost that a journal had before this call */
  double cost, done; /* of this call's list, and of the finished ones */
  double plan_cost;
  nq_run run; /* of the current plan */
  nq_time_left time_left;
} progress;

static bool tick(void *context) {
  progress *p = context;
  const nq_plan_list *list = p->list;
  const nq_writer *alive = list->runner ? NULL : &list->writer;
  if (list->pending && !nq_checkpoint_maintain(list->pending->checkpoint, alive)) return true;
  const double done = p->done + p->plan_cost * nq_run_fraction(&p->run);
  const double fraction =
      p->earlier + p->cost > 0 ? (p->earlier + done) / (p->earlier + p->cost) : 0;
  return nq_call_report(list->call, fraction,
                        nq_seconds_left(&p->time_left, nq_wall_seconds() - p->start, done));
}

nq_status nq_add_rotation_plans(nq_plan_list *list, int n) {
  list->plans[NQ_HALF_TURN] = nq_rotation_plan(n, 2);
  list->plans[NQ_QUARTER_TURN] = nq_rotation_plan(n, 4);
  return list->plans[NQ_HALF_TURN] && list->plans[NQ_QUARTER_TURN] ? NQ_OK : NQ_ERROR_MEMORY;
}

static void add_statistics(nq_result *result, const nq_run *run) {
  if (!result->threads) result->threads = run->team.threads;
  result->warnings |= run->team.warnings;
  result->cpu_seconds += run->team.cpu_seconds;
  result->busy_seconds += run->busy_seconds;
  result->preparing_seconds += nq_preparing_seconds(run->team.seconds);
  result->chunks += run->total.chunks;
  result->steals += run->total.steals;
}

typedef struct {
  const nq_options *options;
  const nq_pending *pending; /* if the plan is that, whose numbers are not the journal's */
} span_sink;

static void pass_on_span(const nq_span *span, void *context) {
  const span_sink *sink = context;
  nq_span own = *span;
  if (sink->pending && own.chunk >= 0)
    own.chunk = (int64_t)nq_pending_chunk(sink->pending, own.chunk);
  sink->options->timeline(&own, sink->options->timeline_user);
}

static nq_status run_here(const nq_plan_list *list, int index, nq_team team, nq_run *run) {
  const nq_call *call = list->call;
  team.schedule = (nq_schedule)call->options.schedule;
  if (call->options.timeline && !(team.tracks = nq_open_tracks(team.threads)))
    return NQ_ERROR_MEMORY;
  const nq_status status = nq_run_plan(list->plans[index], &team, run, NULL);
  if (team.tracks)
    nq_drain_tracks(team.tracks, team.threads, call->start, pass_on_span,
                    &(span_sink){&call->options, index == NQ_MAIN ? list->pending : NULL});
  free(team.tracks);
  if (status == NQ_ERROR_ARGUMENT && team.schedule)
    return nq_fail(call->result->message, status,
                   "this `schedule` needs an OMP_STACKSIZE of 1M or more");
  return status;
}

nq_status nq_run_plan_list(nq_plan_list *list, nq_result *result) {
  nq_call *call = list->call;
  progress p = {
      .list = list,
      .earlier = list->pending ? NQ_MAX(list->pending->assigned_cost - list->pending->cost, 0) : 0};
  nq_memory_needs needs = {0};
  for (int i = 0; i < NQ_MOST_PLANS; i++) {
    const nq_plan *plan = list->plans[i];
    if (!plan) continue;
    needs = nq_memory_for_both(needs, plan->needs);
    p.cost += nq_plan_cost(plan, 0, plan->chunks);
  }
  /* Each thread of a static loop is on a tile of its own, so a crew would have to take turns. */
  if (call->options.schedule == NQ_SCHEDULE_STATIC)
    needs = nq_own_memory(needs.least, needs.wanted);
  nq_status status = nq_call_form_team(call, needs);
  if (status == NQ_OK && list->checked_problem)
    status = nq_self_check(call, list->checked_problem, result->message);
  p.start = nq_wall_seconds();
  p.time_left =
      (nq_time_left){.cost = p.cost,
                     .guessed_pace = call->target.slowness /
                                     nq_call_parallelism(call, NQ_MAX(call->team.threads, 1)) /
                                     (list->runner ? list->runner->processes : 1)};
  nq_team team = call->team;
  team.tick = tick;
  team.tick_context = &p;
  for (int i = 0; i < NQ_MOST_PLANS && status == NQ_OK; i++) {
    const nq_plan *plan = list->plans[i];
    if (!plan) continue;
    p.plan_cost = nq_plan_cost(plan, 0, plan->chunks);
    status = list->runner
                 ? list->runner->run(list->runner, plan, i == NQ_MAIN ? list->pending : NULL,
                                     &list->writer, &team, &p.run)
                 : run_here(list, i, team, &p.run);
    if (status == NQ_OK && (!list->runner || list->runner->gets_sums) &&
        !nq_run_covers(&p.run, plan))
      status =
          nq_fail(result->message, NQ_ERROR_MISMATCH,
                  "some chunk was lost or counted twice; this build or this machine is faulty");
    p.done += p.plan_cost;
    list->sums[i] += p.run.total.sum;
    add_statistics(result, &p.run);
  }
  return status;
}

void nq_free_plan_list(nq_plan_list *list) {
  for (int i = 0; i < NQ_MOST_PLANS; i++) nq_plan_free(list->plans[i]);
}
