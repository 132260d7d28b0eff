/* Counts boards, slices and cells. A count is up to four plans, run one after another. */
#include "api/call.h"
#include "api/verdict.h"
#include "backtrack/backtrack.h"
#include "core/clock.h"
#include "join/join.h"
#include "run/scheduler.h"

enum { MAIN, SECOND_ENGINE, HALF_TURN, QUARTER_TURN, STAGES };

typedef struct {
  nq_call call;
  nq_plan *plans[STAGES]; /* NULL for a stage that is not needed */
  double cost, cost_done; /* of all stages, and of the finished ones */
  double stage_cost;
  nq_run run; /* of the current stage */
} count_job;

static bool tick(void *context) {
  const count_job *job = context;
  const nq_call *call = &job->call;
  double done = job->cost_done + job->stage_cost * nq_run_fraction(&job->run);
  /* Seconds for a unit of cost: a guess at first, which measurement soon outweighs. */
  const double guess_weight = 1;
  double guess = call->target.slowness / nq_call_parallelism(call, call->team.threads);
  double pace =
      done > 0 ? (nq_wall_seconds() - call->start + guess_weight) / (done + guess_weight / guess)
               : guess;
  return nq_call_report(call, job->cost > 0 ? done / job->cost : 0,
                        NQ_MAX(job->cost - done, 0) * pace);
}

static nq_status make_plans(count_job *job, int n, const nq_slice *slice) {
  const nq_call *call = &job->call;
  const nq_engine engines[] = {[MAIN] = call->engine, [SECOND_ENGINE] = NQ_ENGINE_BACKTRACK};
  for (int stage = 0; stage < STAGES; stage++) {
    nq_plan **plan = &job->plans[stage];
    if (stage >= HALF_TURN ? !call->options.unique
                           : stage == SECOND_ENGINE && !call->options.double_check)
      continue;
    if (stage >= HALF_TURN)
      *plan = nq_rotation_plan(n, stage == HALF_TURN ? 2 : 4);
    else if (!slice)
      *plan = nq_call_board_plan(call, engines[stage], n);
    else if (engines[stage] == NQ_ENGINE_JOIN)
      *plan = nq_join_slice_plan(slice, call->target.join);
    else
      *plan = nq_backtrack_slice_plan(slice, call->target.search);
    if (!*plan) return NQ_ERROR_MEMORY;
  }
  return NQ_OK;
}

static nq_status run_stages(count_job *job, nq_total sums[STAGES], nq_result *result) {
  size_t least_memory = 0;
  size_t memory = 0;
  for (int stage = 0; stage < STAGES; stage++) {
    const nq_plan *plan = job->plans[stage];
    if (!plan) continue;
    least_memory = NQ_MAX(least_memory, plan->least_memory);
    memory = NQ_MAX(memory, plan->memory);
    job->cost += nq_plan_cost(plan, 0, plan->chunks);
  }
  nq_status status = nq_call_form_team(&job->call, least_memory, memory);
  result->least_memory = job->call.least_memory;
  job->call.team.tick = tick;
  job->call.team.tick_context = job;
  for (int stage = 0; stage < STAGES && status == NQ_OK; stage++) {
    const nq_plan *plan = job->plans[stage];
    if (!plan) continue;
    job->stage_cost = nq_plan_cost(plan, 0, plan->chunks);
    status = nq_run_plan(plan, &job->call.team, &job->run, NULL);
    job->cost_done += job->stage_cost;
    sums[stage] = job->run.total.sum;
    if (stage == MAIN) result->threads = job->run.team.threads;
    result->warnings |= job->call.warnings | job->run.team.warnings;
    result->cpu_seconds += job->run.team.cpu_seconds;
    result->busy_seconds += job->run.total.busy_seconds;
    result->chunks += job->run.total.chunks;
    result->steals += job->run.total.steals;
  }
  return status;
}

static nq_status count(int n, const nq_slice *slice, const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){0};
  if (n < 1 || n > NQ_MAX_N) return NQ_ERROR_ARGUMENT;
  if (slice && ((slice->rows | slice->columns) > nq_low_bits(n) || (options && options->unique)))
    return NQ_ERROR_ARGUMENT;

  count_job job = {0};
  nq_total sums[STAGES] = {0};
  nq_status status = nq_call_begin(&job.call, options);
  result->engine = job.call.engine;
  result->kernel = job.call.target.kernel;
  if (status == NQ_OK) status = make_plans(&job, n, slice);
  if (status == NQ_OK) status = run_stages(&job, sums, result);
  if (status == NQ_OK) {
    status = nq_give_verdict(&(nq_sums){.n = slice ? 0 : n,
                                        .count = sums[MAIN],
                                        .double_checked = job.call.options.double_check,
                                        .unique = job.call.options.unique,
                                        .second_count = sums[SECOND_ENGINE],
                                        .half_turn = sums[HALF_TURN],
                                        .quarter_turn = sums[QUARTER_TURN]},
                             result);
  }
  for (int stage = 0; stage < STAGES; stage++) nq_plan_free(job.plans[stage]);
  nq_call_end(&job.call);
  result->seconds = nq_wall_seconds() - job.call.start;
  return status;
}

nq_status nq_count(int n, const nq_options *options, nq_result *result) {
  return count(n, NULL, options, result);
}

nq_status nq_count_slice(int n, uint32_t rows, const nq_options *options, nq_result *result) {
  return count(n, &(nq_slice){.n = n, .rows = rows}, options, result);
}

nq_status nq_count_cell(int n, uint32_t rows, uint32_t columns, const nq_options *options,
                        nq_result *result) {
  return count(n, &(nq_slice){.n = n, .rows = rows, .columns = columns, .is_cell = true}, options,
               result);
}
