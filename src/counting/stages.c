#include "counting/stages.h"

#include "backtrack/backtrack.h"
#include "checks/self_check.h"
#include "core/clock.h"
#include "core/failure.h"
#include "run/time_left.h"

typedef struct {
  const nq_stages *stages;
  double start;
  double earlier;    /* the cost that a journal had before this call */
  double cost, done; /* of this call's stages, and of the finished ones */
  double stage_cost;
  nq_run run; /* of the current stage */
  nq_time_left time_left;
} progress;

static bool tick(void *context) {
  progress *p = context;
  const nq_stages *stages = p->stages;
  if (stages->pending && !nq_checkpoint_maintain(stages->pending->checkpoint)) return true;
  const double done = p->done + p->stage_cost * nq_run_fraction(&p->run);
  const double fraction =
      p->earlier + p->cost > 0 ? (p->earlier + done) / (p->earlier + p->cost) : 0;
  return nq_call_report(stages->call, fraction,
                        nq_seconds_left(&p->time_left, nq_wall_seconds() - p->start, done));
}

nq_status nq_add_rotation_stages(nq_stages *stages, int n) {
  stages->plans[NQ_HALF_TURN] = nq_rotation_plan(n, 2);
  stages->plans[NQ_QUARTER_TURN] = nq_rotation_plan(n, 4);
  return stages->plans[NQ_HALF_TURN] && stages->plans[NQ_QUARTER_TURN] ? NQ_OK : NQ_ERROR_MEMORY;
}

static void add_statistics(nq_result *result, const nq_run *run) {
  if (!result->threads) result->threads = run->team.threads;
  result->warnings |= run->team.warnings;
  result->cpu_seconds += run->team.cpu_seconds;
  result->busy_seconds += run->total.busy_seconds;
  result->chunks += run->total.chunks;
  result->steals += run->total.steals;
}

nq_status nq_run_stages(nq_stages *stages, nq_result *result) {
  nq_call *call = stages->call;
  progress p = {.stages = stages,
                .earlier = stages->pending
                               ? NQ_MAX(stages->pending->assigned_cost - stages->pending->cost, 0)
                               : 0};
  nq_memory_needs needs = {0};
  for (int stage = 0; stage < NQ_STAGES; stage++) {
    const nq_plan *plan = stages->plans[stage];
    if (!plan) continue;
    needs = nq_memory_for_both(needs, plan->needs);
    p.cost += nq_plan_cost(plan, 0, plan->chunks);
  }
  nq_status status = nq_call_form_team(call, needs);
  result->least_memory = call->least_memory;
  result->warnings |= call->warnings;
  if (status == NQ_OK && stages->checked_problem)
    status = nq_self_check(call, stages->checked_problem, result->message);
  p.start = nq_wall_seconds();
  p.time_left =
      (nq_time_left){.cost = p.cost,
                     .guessed_pace = call->target.slowness /
                                     nq_call_parallelism(call, NQ_MAX(call->team.threads, 1)) /
                                     (stages->runner ? stages->runner->processes : 1)};
  nq_team team = call->team;
  team.tick = tick;
  team.tick_context = &p;
  for (int stage = 0; stage < NQ_STAGES && status == NQ_OK; stage++) {
    const nq_plan *plan = stages->plans[stage];
    if (!plan) continue;
    p.stage_cost = nq_plan_cost(plan, 0, plan->chunks);
    status = stages->runner ? stages->runner->run(stages->runner, plan,
                                                  stage == NQ_MAIN ? stages->pending : NULL,
                                                  &stages->writer, &team, &p.run)
                            : nq_run_plan(plan, &team, &p.run, NULL);
    if (status == NQ_OK && (!stages->runner || stages->runner->gets_sums) &&
        !nq_run_covers(&p.run, plan))
      status =
          nq_fail(result->message, NQ_ERROR_MISMATCH,
                  "some chunk was lost or counted twice; this build or this machine is faulty");
    p.done += p.stage_cost;
    stages->sums[stage] += p.run.total.sum;
    add_statistics(result, &p.run);
  }
  return status;
}

void nq_free_stages(nq_stages *stages) {
  for (int stage = 0; stage < NQ_STAGES; stage++) nq_plan_free(stages->plans[stage]);
}
