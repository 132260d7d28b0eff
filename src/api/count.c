/* Counts boards, slices and cells. */
#include "api/count.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "build_commit.h"
#include "build_config.h"
#include "checks/spot_checks.h"
#include "checks/verify.h"
#include "core/board.h"
#include "core/clock.h"
#include "core/failure.h"

static nq_status make_plans(nq_stages *stages, const nq_problem *problem, char *message) {
  const nq_call *call = stages->call;
  nq_plan *plan = nq_make_plan(problem, &call->target);
  /* A run of a few seconds would never earn a check. */
  if (plan && !problem->slice.n && nq_plan_cost(plan, 0, plan->chunks) > 10)
    plan = nq_with_spot_checks(plan, problem, call, NQ_SPOT_CHECK_SHARE, message);
  stages->plans[NQ_MAIN] = plan;
  if (!plan) return NQ_ERROR_MEMORY;
  if (call->options.double_check) {
    nq_problem again = *problem;
    again.engine = NQ_ENGINE_BACKTRACK;
    again.split = nq_newest_split(again.engine);
    stages->plans[NQ_SECOND_ENGINE] = nq_make_plan(&again, &call->target);
    if (!stages->plans[NQ_SECOND_ENGINE]) return NQ_ERROR_MEMORY;
  }
  return call->options.unique ? nq_add_rotation_stages(stages, problem->n) : NQ_OK;
}

nq_writer nq_describe_writer(const nq_call *call) {
  const nq_options *options = &call->options;
  char compiler[] = NQ_BUILD_COMPILER;
  for (char *space = strchr(compiler, ' '); space; space = strchr(space, ' ')) *space = '-';
  nq_writer writer;
  (void)snprintf(writer.text, sizeof writer.text,
                 "version=%s commit=%s compiler=%s arch=%s kernel=%s shard=%" PRIu32 "/%" PRIu32
                 "%s%s",
                 NQ_BUILD_VERSION, NQ_BUILD_COMMIT, compiler, NQ_BUILD_ARCHITECTURE,
                 nq_kernel_name(call->target.kernel), options->shard, NQ_MAX(options->shards, 1),
                 options->label ? " label=" : "", options->label ? options->label : "");
  return writer;
}

static nq_status run_pending(nq_stages *stages, nq_pending *pending, nq_result *result) {
  nq_plan *whole = stages->plans[NQ_MAIN];
  nq_options *options = &stages->call->options;
  /* With nothing to count there is nothing to check, and no time to run out of. */
  if (pending->plan.chunks == 0) stages->checked_problem = NULL;
  if (pending->plan.chunks == 0 && !options->unique) options->time_limit = 0;
  pending->writer = stages->writer;
  stages->plans[NQ_MAIN] = &pending->plan;
  stages->pending = pending;
  const nq_status status = nq_run_stages(stages, result);
  result->chunks_added = nq_checkpoint_added(pending->checkpoint, &result->recorded_seconds);
  result->chunks_recorded = pending->assigned - pending->plan.chunks + result->chunks_added;
  result->chunks_needed = pending->assigned;
  stages->plans[NQ_MAIN] = whole;
  stages->pending = NULL;
  return status;
}

/* The main stage counts only what the journal lacks, and its sum then gets the rest. */
static nq_status run_with_journal(nq_stages *stages, const nq_problem *problem, nq_result *result) {
  const nq_options *options = &stages->call->options;
  const nq_plan *whole = stages->plans[NQ_MAIN];
  const nq_assignment assignment = {options->shard, options->shards, options->chunks,
                                    options->chunk_ranges};
  if (options->chunk_ranges && options->chunks[options->chunk_ranges - 1].last >= whole->chunks)
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "`chunks` must be below %" PRIu64 ", the number that this count has",
                   whole->chunks);
  nq_records records = {.has_header = true, .header = {*problem, whole->chunks}};
  nq_checkpoint *checkpoint = NULL;
  nq_status status = nq_checkpoint_open(
      &checkpoint, nq_call_source(stages->call, options->checkpoint), &records, result->message);
  nq_pending *pending = status == NQ_OK ? nq_pending_open(whole, assignment, &records) : NULL;
  const nq_total recorded = records.sum;
  result->recorded_seconds = records.seconds;
  nq_records_free(&records);
  if (pending) {
    pending->checkpoint = checkpoint;
    status = run_pending(stages, pending, result);
    stages->sums[NQ_MAIN] += recorded;
    nq_plan_free(&pending->plan);
  } else if (status == NQ_OK) {
    status = NQ_ERROR_MEMORY;
  }
  nq_status closed = nq_checkpoint_close(checkpoint, result->message);
  return closed == NQ_OK ? status : closed;
}

static unsigned options_taken(const nq_problem *problem) {
  const unsigned always = NQ_TAKES_ENGINE | NQ_TAKES_KERNEL | NQ_TAKES_DOUBLE_CHECK;
  if (problem->slice.n) return always;
  return always | NQ_TAKES_CHECKPOINT | NQ_TAKES_SPLIT | (problem->board.n ? 0 : NQ_TAKES_UNIQUE);
}

/* They can differ only where another process posed the problem. */
static bool options_fit(const nq_problem *problem, const nq_call *call) {
  return problem->board.n ||
         (problem->engine == call->engine &&
          (!call->options.split || problem->split == nq_call_problem(call, problem->n).split));
}

static nq_status verify(const nq_problem *problem, const nq_stages *stages, nq_result *result) {
  const nq_sums sums = {.n = problem->slice.n || problem->board.n ? 0 : problem->n,
                        .count = stages->sums[NQ_MAIN],
                        .double_checked = stages->call->options.double_check,
                        .unique = stages->call->options.unique,
                        .second_count = stages->sums[NQ_SECOND_ENGINE],
                        .half_turn = stages->sums[NQ_HALF_TURN],
                        .quarter_turn = stages->sums[NQ_QUARTER_TURN]};
  const nq_status status =
      sums.n ? nq_verify_by_estimate(stages->call, sums.n, sums.count, result) : NQ_OK;
  return status == NQ_OK ? nq_verify_count(&sums, result) : status;
}

nq_status nq_count_problem(const nq_problem *problem, nq_runner *runner, const nq_options *options,
                           nq_result *result) {
  *result = (nq_result){.n = problem->n, .engine = problem->engine, .split = problem->split};
  nq_call call;
  nq_stages stages = {.call = &call, .runner = runner};
  const unsigned tiny = !runner && nq_is_tiny(problem) ? NQ_IS_TINY : 0;
  nq_status status = nq_call_begin(&call, options, options_taken(problem) | tiny, result->message);
  if (status == NQ_OK && !options_fit(problem, &call)) status = NQ_ERROR_ARGUMENT;
  result->kernel = call.target.kernel;
  if (status == NQ_OK && (runner || call.options.checkpoint)) {
    stages.writer = nq_describe_writer(&call);
    stages.checked_problem = problem;
  }
  if (status == NQ_OK && runner) nq_call_take_part(&call, runner->neighbours);
  if (status == NQ_OK) status = make_plans(&stages, problem, result->message);
  if (status == NQ_OK)
    status = call.options.checkpoint ? run_with_journal(&stages, problem, result)
                                     : nq_run_stages(&stages, result);
  const bool has_total =
      !call.options.shards && !call.options.chunk_ranges && (!runner || runner->gets_sums);
  if (status == NQ_OK && has_total) status = verify(problem, &stages, result);
  nq_free_stages(&stages);
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}

nq_status nq_count(int n, const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){.n = n};
  if (nq_check_size(n, NQ_MAX_N, result->message) != NQ_OK) return NQ_ERROR_ARGUMENT;
  const nq_problem problem = nq_pose_problem(n, NULL, options);
  return nq_count_problem(&problem, NULL, options, result);
}

nq_status nq_count_board(const nq_board *board, const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){.n = board ? board->n : 0};
  const nq_status status = nq_check_board_options(board, options, result->message);
  if (status != NQ_OK) return status;
  const nq_problem problem = nq_pose_problem(result->n, board, options);
  return nq_count_problem(&problem, NULL, options, result);
}

static nq_status count_slice(nq_slice slice, const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){.n = slice.n};
  if (nq_check_size(slice.n, NQ_MAX_N, result->message) != NQ_OK) return NQ_ERROR_ARGUMENT;
  if ((slice.rows | slice.columns) > nq_low_bits(slice.n))
    return nq_fail(result->message, NQ_ERROR_ARGUMENT, "lines run from 0 to %d", slice.n - 1);
  nq_problem problem = nq_pose_problem(slice.n, NULL, options);
  problem.slice = slice;
  return nq_count_problem(&problem, NULL, options, result);
}

nq_status nq_count_slice(int n, uint32_t rows, const nq_options *options, nq_result *result) {
  return count_slice((nq_slice){.n = n, .rows = rows}, options, result);
}

nq_status nq_count_cell(int n, uint32_t rows, uint32_t columns, const nq_options *options,
                        nq_result *result) {
  return count_slice((nq_slice){n, rows, columns, true}, options, result);
}
