/* Counts boards, slices and cells. */
#include "api/count.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/verdict.h"
#include "build_commit.h"
#include "build_config.h"
#include "core/board.h"
#include "core/clock.h"

static nq_status make_plans(nq_stages *stages, const nq_problem *problem) {
  const nq_call *call = stages->call;
  stages->plans[NQ_MAIN] = nq_make_plan(problem, &call->target);
  if (!stages->plans[NQ_MAIN]) return NQ_ERROR_MEMORY;
  if (call->options.double_check) {
    nq_problem again = nq_empty_board(problem->n, NQ_ENGINE_BACKTRACK, 0);
    again.slice = problem->slice;
    stages->plans[NQ_SECOND_ENGINE] = nq_make_plan(&again, &call->target);
    if (!stages->plans[NQ_SECOND_ENGINE]) return NQ_ERROR_MEMORY;
  }
  return call->options.unique ? nq_add_rotation_stages(stages, problem->n) : NQ_OK;
}

static void describe_writer(const nq_call *call, nq_writer *writer) {
  char compiler[] = NQ_BUILD_COMPILER;
  for (char *space = strchr(compiler, ' '); space; space = strchr(space, ' ')) *space = '-';
  (void)snprintf(writer->text, sizeof writer->text,
                 "version=%s commit=%s compiler=%s arch=%s kernel=%s shard=%" PRIu32 "/%" PRIu32,
                 NQ_BUILD_VERSION, NQ_BUILD_COMMIT, compiler, NQ_BUILD_ARCHITECTURE,
                 nq_kernel_name(call->target.kernel), call->options.shard,
                 NQ_MAX(call->options.shards, 1));
}

/* The main stage counts only what the journal lacks, and its sum then gets the rest. */
static nq_status run_with_journal(nq_stages *stages, const nq_problem *problem, nq_result *result) {
  const nq_call *call = stages->call;
  const nq_options *options = &call->options;
  nq_plan *whole = stages->plans[NQ_MAIN];
  nq_ledger ledger = {.has_header = true, .header = {*problem, whole->chunks}};
  nq_checkpoint *checkpoint = NULL;
  nq_status status = nq_checkpoint_open(&checkpoint, options->checkpoint, &ledger, result->message);
  nq_backlog *backlog =
      status == NQ_OK ? nq_backlog_open(whole, options->shard, NQ_MAX(options->shards, 1), &ledger)
                      : NULL;
  const nq_total recorded = nq_ledger_sum(&ledger);
  result->recorded_seconds = nq_ledger_seconds(&ledger);
  nq_ledger_free(&ledger);
  if (backlog) {
    backlog->checkpoint = checkpoint;
    backlog->writer = stages->writer;
    stages->plans[NQ_MAIN] = &backlog->plan;
    stages->backlog = backlog;
    status = nq_run_stages(stages, result);
    stages->sums[NQ_MAIN] += recorded;
    result->chunks_added = nq_checkpoint_added(checkpoint, &result->recorded_seconds);
    result->chunks_recorded = backlog->finished_count + result->chunks_added;
    result->chunks_needed = backlog->rows;
    stages->plans[NQ_MAIN] = whole;
    stages->backlog = NULL;
    nq_plan_free(&backlog->plan);
  } else if (status == NQ_OK) {
    status = NQ_ERROR_MEMORY;
  }
  nq_status closed = nq_checkpoint_close(checkpoint, result->message);
  return closed == NQ_OK ? status : closed;
}

/* A file may hold thousands of such boards, and each takes well under a millisecond. */
static bool is_tiny(const nq_board *board) {
  int empty_rows = 0;
  for (int row = 0; row < board->n; row++) empty_rows += !board->queens[row];
  return board->n && empty_rows <= 11;
}

static unsigned options_taken(const nq_problem *problem) {
  const unsigned always = NQ_TAKES_ENGINE | NQ_TAKES_KERNEL;
  if (problem->slice.n) return always | NQ_TAKES_DOUBLE_CHECK;
  return always | NQ_TAKES_CHECKPOINT | NQ_TAKES_SPLIT |
         (problem->board.n ? 0 : NQ_TAKES_DOUBLE_CHECK | NQ_TAKES_UNIQUE);
}

/* They can differ only where another process posed the problem. */
static bool options_fit(const nq_problem *problem, const nq_call *call) {
  return problem->board.n ||
         (problem->engine == call->engine &&
          (!call->options.split || problem->split == nq_call_problem(call, problem->n).split));
}

static nq_status give_verdict(const nq_problem *problem, const nq_stages *stages,
                              nq_result *result) {
  return nq_give_verdict(&(nq_sums){.n = problem->slice.n || problem->board.n ? 0 : problem->n,
                                    .count = stages->sums[NQ_MAIN],
                                    .double_checked = stages->call->options.double_check,
                                    .unique = stages->call->options.unique,
                                    .second_count = stages->sums[NQ_SECOND_ENGINE],
                                    .half_turn = stages->sums[NQ_HALF_TURN],
                                    .quarter_turn = stages->sums[NQ_QUARTER_TURN]},
                         result);
}

nq_status nq_count_problem(const nq_problem *problem, nq_runner *runner, const nq_options *options,
                           nq_result *result) {
  *result = (nq_result){.n = problem->n, .engine = problem->engine, .split = problem->split};
  nq_call call;
  nq_stages stages = {.call = &call, .runner = runner};
  nq_status status = nq_call_begin(
      &call, options,
      options_taken(problem) | (!runner && is_tiny(&problem->board) ? NQ_IS_TINY : 0));
  if (status == NQ_OK && !options_fit(problem, &call)) status = NQ_ERROR_ARGUMENT;
  result->kernel = call.target.kernel;
  describe_writer(&call, &stages.writer);
  if (status == NQ_OK && runner) nq_call_take_part(&call, runner->part, runner->parts);
  if (status == NQ_OK) status = make_plans(&stages, problem);
  if (status == NQ_OK)
    status = call.options.checkpoint ? run_with_journal(&stages, problem, result)
                                     : nq_run_stages(&stages, result);
  if (status == NQ_OK && !call.options.shards) status = give_verdict(problem, &stages, result);
  nq_free_stages(&stages);
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}

static const nq_options default_options;

nq_problem nq_pose_problem(int n, const nq_board *board, const nq_options *options) {
  if (!options) options = &default_options;
  if (board && (n > NQ_MAX_N || !nq_board_is_empty(board)))
    return (nq_problem){.n = n, .engine = NQ_ENGINE_BACKTRACK, .split = 1, .board = *board};
  int split = (int)NQ_MIN(options->split, NQ_MAX_SPLIT);
  if (!split && options->checkpoint) split = nq_checkpoint_split(options->checkpoint);
  return nq_empty_board(n, options->engine ? options->engine : NQ_ENGINE_JOIN, split);
}

static nq_status refuse(int n, nq_result *result) {
  if (result) *result = (nq_result){.n = n};
  return NQ_ERROR_ARGUMENT;
}

nq_status nq_count(int n, const nq_options *options, nq_result *result) {
  if (!result || n < 1 || n > NQ_MAX_N) return refuse(n, result);
  const nq_problem problem = nq_pose_problem(n, NULL, options);
  return nq_count_problem(&problem, NULL, options, result);
}

nq_status nq_count_board(const nq_board *board, const nq_options *options, nq_result *result) {
  if (!result || !board || !nq_board_is_sound(board) ||
      (options && (options->engine == NQ_ENGINE_JOIN || options->unique || options->double_check)))
    return refuse(board ? board->n : 0, result);
  const nq_problem problem = nq_pose_problem(board->n, board, options);
  return nq_count_problem(&problem, NULL, options, result);
}

static nq_status count_slice(nq_slice slice, const nq_options *options, nq_result *result) {
  if (!result || slice.n < 1 || slice.n > NQ_MAX_N ||
      (slice.rows | slice.columns) > nq_low_bits(slice.n))
    return refuse(slice.n, result);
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
