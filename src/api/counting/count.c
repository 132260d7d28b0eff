/* Counts boards, slices and cells. */
#include "api/counting/count.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/counting/spot_checks.h"
#include "api/counting/verify.h"
#include "build_commit.h"
#include "build_config.h"
#include "core/board.h"
#include "core/failure.h"
#include "platform/clock.h"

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

static nq_plan *make_main_plan(const nq_call *call, const nq_problem *problem, char *message) {
  nq_plan *plan = nq_make_plan(problem, &call->target);
  /* A run of a few seconds would never earn a check. */
  if (!plan || problem->kind == NQ_SLICE || nq_plan_cost(plan, 0, plan->chunks) <= 10) return plan;
  return nq_with_spot_checks(plan, problem, call, NQ_SPOT_CHECK_SHARE, message);
}

static nq_status add_further_plans(nq_plan_list *list, const nq_problem *problem) {
  const nq_call *call = list->call;
  if (call->options.double_check) {
    nq_problem again = *problem;
    again.engine = NQ_ENGINE_BACKTRACK;
    again.split = nq_newest_split(again.engine);
    list->plans[NQ_SECOND_ENGINE] = nq_make_plan(&again, &call->target);
    if (!list->plans[NQ_SECOND_ENGINE]) return NQ_ERROR_MEMORY;
  }
  return call->options.unique ? nq_add_rotation_plans(list, problem->n) : NQ_OK;
}

/* The main plan starts from the journal's sum, and counts the chunks that it lacks. */
static nq_status add_pending_plan(nq_plan_list *list, const nq_problem *problem,
                                  const nq_plan *whole, nq_checkpoint *checkpoint,
                                  nq_result *result) {
  nq_options *options = &list->call->options;
  const nq_assignment assignment = {options->shard, options->shards, options->chunks,
                                    options->chunk_ranges};
  if (options->chunk_ranges && options->chunks[options->chunk_ranges - 1].last >= whole->chunks)
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "`chunks` must be below %" PRIu64 ", the number that this count has",
                   whole->chunks);
  nq_records records = {.has_header = true, .header = {*problem, whole->chunks}};
  const nq_status status = nq_checkpoint_resume(
      checkpoint, nq_call_source(list->call, options->checkpoint), &records, result->message);
  nq_pending *pending = status == NQ_OK ? nq_pending_open(whole, assignment, &records) : NULL;
  list->sums[NQ_MAIN] = records.sum;
  result->recorded_seconds = records.seconds;
  nq_records_free(&records);
  if (!pending) return status == NQ_OK ? NQ_ERROR_MEMORY : status;
  pending->checkpoint = checkpoint;
  pending->writer = list->writer;
  list->plans[NQ_MAIN] = &pending->plan;
  list->pending = pending;
  /* With nothing to count there is nothing to check, and no time to run out of. */
  if (pending->plan.chunks == 0) list->checked_problem = NULL;
  if (pending->plan.chunks == 0 && !options->unique) options->time_limit = 0;
  return NQ_OK;
}

static nq_status run(nq_plan_list *list, const nq_problem *problem, nq_checkpoint *checkpoint,
                     nq_result *result) {
  if (list->runner || checkpoint) {
    list->writer = nq_describe_writer(list->call);
    list->checked_problem = problem;
  }
  if (list->runner) nq_call_share_machine(list->call, list->runner->neighbours);
  nq_plan *whole = make_main_plan(list->call, problem, result->message);
  nq_status status = whole ? add_further_plans(list, problem) : NQ_ERROR_MEMORY;
  if (!checkpoint)
    list->plans[NQ_MAIN] = whole;
  else if (status == NQ_OK)
    status = add_pending_plan(list, problem, whole, checkpoint, result);
  if (status == NQ_OK) status = nq_run_plan_list(list, result);
  const nq_pending *pending = list->pending;
  if (pending) {
    result->chunks_added = nq_checkpoint_added(checkpoint, &result->recorded_seconds);
    result->chunks_recorded = pending->assigned - pending->plan.chunks + result->chunks_added;
    result->chunks_needed = pending->assigned;
    result->chunks_resumed = pending->assigned - pending->plan.chunks;
  }
  nq_free_plan_list(list);
  if (checkpoint) nq_plan_free(whole);
  return status;
}

static unsigned options_taken(const nq_problem *problem) {
  const unsigned always = NQ_TAKES_ENGINE | NQ_TAKES_KERNEL | NQ_TAKES_DOUBLE_CHECK;
  if (problem->kind == NQ_SLICE) return always;
  return always | NQ_TAKES_CHECKPOINT | NQ_TAKES_SPLIT |
         (problem->kind == NQ_EMPTY_BOARD ? NQ_TAKES_UNIQUE : 0);
}

/* They can differ only where another process chose the engine. */
static bool options_fit(const nq_problem *problem, const nq_call *call) {
  return problem->kind == NQ_GIVEN_BOARD ||
         (problem->engine == call->engine &&
          (!call->options.split || problem->split == nq_call_problem(call, problem->n).split));
}

static nq_status verify(const nq_problem *problem, const nq_plan_list *list, nq_result *result) {
  const nq_sums sums = {.n = problem->kind == NQ_EMPTY_BOARD ? problem->n : 0,
                        .count = list->sums[NQ_MAIN],
                        .double_checked = list->call->options.double_check,
                        .unique = list->call->options.unique,
                        .second_count = list->sums[NQ_SECOND_ENGINE],
                        .half_turn = list->sums[NQ_HALF_TURN],
                        .quarter_turn = list->sums[NQ_QUARTER_TURN]};
  /* The estimate would take longer than a quick count of a board, which has no record to doubt. */
  const bool is_worth_checking = problem->kind == NQ_EMPTY_BOARD ||
                                 (problem->kind == NQ_GIVEN_BOARD &&
                                  (list->call->options.checkpoint || result->cpu_seconds > 30));
  const nq_status status =
      is_worth_checking ? nq_verify_by_estimate(list->call, problem, sums.count, result) : NQ_OK;
  return status == NQ_OK ? nq_verify_count(&sums, result) : status;
}

nq_status nq_count_problem(nq_problem problem, nq_runner *runner, const nq_options *options,
                           nq_result *result) {
  const unsigned takes = options_taken(&problem) |
                         (runner ? 0 : NQ_TAKES_SCHEDULE | NQ_TAKES_TIMELINE) |
                         (!runner && nq_is_tiny(&problem) ? NQ_IS_TINY : 0);
  const int largest_n = problem.kind == NQ_GIVEN_BOARD ? NQ_MAX_BOARD_N : NQ_MAX_N;
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(
      &call,
      (nq_request){.options = options, .takes = takes, .n = problem.n, .largest_n = largest_n},
      result);
  if (status != NQ_OK) return status;
  if ((problem.slice.rows | problem.slice.columns) > nq_low_bits(problem.n))
    return nq_fail(result->message, NQ_ERROR_ARGUMENT, "lines run from 0 to %d", problem.n - 1);
  nq_checkpoint *checkpoint = NULL;
  if (call.options.checkpoint)
    status = nq_checkpoint_open(&checkpoint, call.options.checkpoint,
                                call.options.checkpoint_is_optional, result->message);
  if (status == NQ_OK && problem.engine == NQ_ENGINE_AUTO) {
    problem = nq_choose_engine(problem, &call.options, nq_checkpoint_problem(checkpoint));
    if (runner && runner->announce) runner->announce(problem);
  }
  if (status == NQ_OK && !options_fit(&problem, &call)) status = NQ_ERROR_ARGUMENT;
  result->engine = problem.engine;
  result->split = problem.split;
  result->kernel = call.target.kernel;

  nq_plan_list list = {.call = &call, .runner = runner};
  if (status == NQ_OK) status = run(&list, &problem, checkpoint, result);
  const nq_status closed = nq_checkpoint_close(checkpoint, result->message);
  if (closed != NQ_OK && call.options.checkpoint_is_optional && result->chunks_needed)
    result->warnings |= NQ_WARNING_JOURNAL_FAILED;
  else if (closed != NQ_OK)
    status = closed;
  const bool has_total =
      !call.options.shards && !call.options.chunk_ranges && (!runner || runner->gets_sums);
  return status == NQ_OK && has_total ? verify(&problem, &list, result) : status;
}

nq_status nq_count(int n, const nq_options *options, nq_result *result) {
  return nq_count_problem(nq_problem_of(n, NULL), NULL, options, result);
}

nq_status nq_count_board(const nq_board *board, const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){.n = board ? board->n : 0};
  const nq_status status = nq_check_board_options(board, options, result->message);
  if (status != NQ_OK) return status;
  return nq_count_problem(nq_problem_of(result->n, board), NULL, options, result);
}

static nq_status count_slice(nq_slice slice, const nq_options *options, nq_result *result) {
  return nq_count_problem(nq_slice_problem(slice, NQ_ENGINE_AUTO), NULL, options, result);
}

nq_status nq_count_slice(int n, uint32_t rows, const nq_options *options, nq_result *result) {
  return count_slice((nq_slice){.n = n, .rows = rows}, options, result);
}

nq_status nq_count_cell(int n, uint32_t rows, uint32_t columns, const nq_options *options,
                        nq_result *result) {
  return count_slice((nq_slice){n, rows, columns, true}, options, result);
}
