#include "api/counting/plan_list.h"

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
  result->busy_seconds += run->total.busy_seconds;
  result->chunks += run->total.chunks;
  result->steals += run->total.steals;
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
                 : nq_run_plan(plan, &team, &p.run, NULL);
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
