/* Counts boards, slices and cells. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "api/stages.h"
#include "api/verdict.h"
#include "backtrack/backtrack.h"
#include "build_commit.h"
#include "build_config.h"
#include "core/clock.h"
#include "join/join.h"

/* The empty board if it has neither a board nor a slice. */
typedef struct {
  int n;
  const nq_board *board;
  const nq_slice *slice;
} problem;

static nq_plan *make_plan(const nq_call *call, nq_engine engine, problem p) {
  if (!p.slice) return nq_make_plan(&call->target, engine, p.n, p.board);
  return engine == NQ_ENGINE_JOIN ? nq_join_slice_plan(p.slice, call->target.join)
                                  : nq_backtrack_slice_plan(p.slice, call->target.search);
}

static nq_status make_plans(nq_stages *stages, problem p) {
  const nq_call *call = stages->call;
  stages->plans[NQ_MAIN] = make_plan(call, call->engine, p);
  if (!stages->plans[NQ_MAIN]) return NQ_ERROR_MEMORY;
  if (call->options.double_check) {
    stages->plans[NQ_SECOND_ENGINE] = make_plan(call, NQ_ENGINE_BACKTRACK, p);
    if (!stages->plans[NQ_SECOND_ENGINE]) return NQ_ERROR_MEMORY;
  }
  return call->options.unique ? nq_add_rotation_stages(stages, p.n) : NQ_OK;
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
static nq_status run_with_journal(nq_stages *stages, problem p, nq_result *result) {
  const nq_call *call = stages->call;
  const nq_options *options = &call->options;
  nq_plan *whole = stages->plans[NQ_MAIN];
  nq_ledger ledger = {.has_header = true,
                      .header = {.n = p.n, .engine = call->engine, .chunks = whole->chunks}};
  if (p.board) ledger.header.board = *p.board;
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

static bool problem_is_sound(problem p, const nq_options *options) {
  if (p.board) return nq_board_is_sound(p.board) && !(options && options->engine == NQ_ENGINE_JOIN);
  return p.n >= 1 && p.n <= NQ_MAX_N &&
         (!p.slice || (p.slice->rows | p.slice->columns) <= nq_low_bits(p.n));
}

static unsigned options_taken(problem p) {
  return NQ_TAKES_ENGINE | NQ_TAKES_KERNEL | (p.board ? 0 : NQ_TAKES_DOUBLE_CHECK) |
         (p.slice ? 0 : NQ_TAKES_CHECKPOINT) | (p.board || p.slice ? 0 : NQ_TAKES_UNIQUE);
}

/* A file may hold thousands of such boards, and each takes well under a millisecond. */
static bool is_tiny(problem p) {
  int empty_rows = 0;
  for (int row = 0; p.board && row < p.n; row++) empty_rows += !p.board->queens[row];
  return p.board && empty_rows <= 11;
}

static nq_status count(nq_runner *runner, problem p, const nq_options *options, nq_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){.n = p.n};
  if (!problem_is_sound(p, options)) return NQ_ERROR_ARGUMENT;

  nq_call call;
  nq_stages stages = {.call = &call, .runner = runner};
  nq_status status =
      nq_call_begin(&call, options, options_taken(p) | (!runner && is_tiny(p) ? NQ_IS_TINY : 0));
  if (p.board && p.n <= NQ_MAX_N && nq_board_is_empty(p.board)) p.board = NULL;
  if (p.board) call.engine = NQ_ENGINE_BACKTRACK;
  result->engine = call.engine;
  result->kernel = call.target.kernel;
  describe_writer(&call, &stages.writer);
  if (status == NQ_OK && runner) nq_call_take_part(&call, runner->part, runner->parts);
  if (status == NQ_OK) status = make_plans(&stages, p);
  if (status == NQ_OK)
    status = call.options.checkpoint ? run_with_journal(&stages, p, result)
                                     : nq_run_stages(&stages, result);
  if (status == NQ_OK && !call.options.shards) {
    status = nq_give_verdict(&(nq_sums){.n = p.slice || p.board ? 0 : p.n,
                                        .count = stages.sums[NQ_MAIN],
                                        .double_checked = call.options.double_check,
                                        .unique = call.options.unique,
                                        .second_count = stages.sums[NQ_SECOND_ENGINE],
                                        .half_turn = stages.sums[NQ_HALF_TURN],
                                        .quarter_turn = stages.sums[NQ_QUARTER_TURN]},
                             result);
  }
  nq_free_stages(&stages);
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}

nq_status nq_count_with(nq_runner *runner, int n, const nq_board *board, const nq_options *options,
                        nq_result *result) {
  return count(runner, (problem){.n = n, .board = board}, options, result);
}

nq_status nq_count(int n, const nq_options *options, nq_result *result) {
  return count(NULL, (problem){.n = n}, options, result);
}

nq_status nq_count_board(const nq_board *board, const nq_options *options, nq_result *result) {
  return count(NULL, (problem){.n = board ? board->n : 0, .board = board}, options, result);
}

nq_status nq_count_slice(int n, uint32_t rows, const nq_options *options, nq_result *result) {
  const nq_slice slice = {.n = n, .rows = rows};
  return count(NULL, (problem){.n = n, .slice = &slice}, options, result);
}

nq_status nq_count_cell(int n, uint32_t rows, uint32_t columns, const nq_options *options,
                        nq_result *result) {
  const nq_slice cell = {.n = n, .rows = rows, .columns = columns, .is_cell = true};
  return count(NULL, (problem){.n = n, .slice = &cell}, options, result);
}
