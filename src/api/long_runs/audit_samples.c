/* An audit's checks run as the chunks of a small plan, so that the usual scheduler shares them
 * among threads. The batches of cells come first, and then the recounts. */
#include "api/long_runs/audit_samples.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "api/counting/plan_list.h"
#include "core/failure.h"
#include "engines/cross_check.h"
#include "platform/clock.h"

enum { CELL_BATCHES = 64 };

typedef struct {
  nq_record record;
  bool passed;
} sample;

typedef struct {
  const nq_records *records;
  nq_audit_result *result;
  const nq_target *best;
  nq_plan *plan;
  /* Where the cells come from. A board that was searched has none. */
  nq_problem join_problem;
  nq_plan *join_plan;
  sample *samples;
  uint64_t sample_count;
  _Atomic uint64_t recounted_by_same_kernel, cells, nonzero_cells;
  atomic_flag mismatch_claimed; /* its winner alone writes the message */
} audit;

typedef struct {
  nq_plan plan;
  audit *audit;
} audit_plan;

static nq_status fail(audit *a, nq_audit_check check, const char *message) {
  if (atomic_flag_test_and_set(&a->mismatch_claimed)) return NQ_ERROR_MISMATCH;
  a->result->failed_check = check;
  return nq_fail(a->result->journal.message, NQ_ERROR_MISMATCH, "%s", message);
}

static nq_status note_comparison(audit *a, nq_status status, const nq_comparison *comparison) {
  if (status == NQ_ERROR_MISMATCH)
    return fail(a, comparison->subtiles_differ ? NQ_CHECK_RECOUNT : NQ_CHECK_CELLS,
                comparison->message);
  a->cells += comparison->searched.cells;
  a->nonzero_cells += comparison->searched.nonzero_cells;
  return status;
}

static nq_status check_cells(audit *a, uint64_t batch, nq_workspace *workspace) {
  const nq_plan *plan = a->join_plan;
  if (!plan || plan->chunks == 0) return NQ_OK;
  nq_random random = nq_random_stream(a->result->seed, 1 + batch);
  const double position = ((double)batch + nq_random_fraction(&random)) / CELL_BATCHES;
  const uint64_t chunk =
      nq_plan_chunk_at(plan, 0, plan->chunks, position * nq_plan_cost(plan, 0, plan->chunks));
  nq_comparison comparison = {&a->join_problem, a->best, .random = random};
  return note_comparison(a, nq_compare_random_cells(plan, chunk, workspace, &comparison),
                         &comparison);
}

static nq_status recount_by_join(audit *a, const nq_record *record, const nq_target *target,
                                 nq_workspace *workspace, nq_total *sum) {
  nq_comparison comparison = {
      &a->join_problem, target,
      .random = nq_random_stream(a->result->seed, 1 + CELL_BATCHES + record->chunk)};
  const nq_status status =
      nq_recount_in_subtiles(a->plan, record->chunk, record->sum, workspace, &comparison, sum);
  return note_comparison(a, status, &comparison);
}

static nq_status recount_by_search(const audit *a, uint64_t chunk, const nq_target *target,
                                   nq_workspace *workspace, nq_total *sum) {
  nq_plan *plan = nq_make_plan(&a->records->header.problem, target);
  const nq_status status = plan ? plan->count(plan, chunk, workspace, sum) : NQ_ERROR_MEMORY;
  nq_plan_free(plan);
  return status;
}

static nq_status recount(audit *a, sample *s, nq_workspace *workspace) {
  const nq_record *record = &s->record;
  const nq_contributor *by = &a->records->contributors[record->writer];
  const nq_target target = nq_other_target(nq_writer_kernel(&by->writer));
  nq_total sum = 0;
  const nq_status status = a->records->header.problem.engine == NQ_ENGINE_JOIN
                               ? recount_by_join(a, record, &target, workspace, &sum)
                               : recount_by_search(a, record->chunk, &target, workspace, &sum);
  if (status != NQ_OK) return status;
  s->passed = sum == record->sum;
  a->recounted_by_same_kernel += s->passed && target.kernel == nq_writer_kernel(&by->writer);
  if (s->passed) return NQ_OK;
  char sums[2][NQ_DECIMAL_SIZE];
  char message[NQ_MESSAGE_SIZE];
  nq_fail(message, NQ_ERROR_MISMATCH,
          "chunk %" PRIu64 " is recorded as %s in %.400s (%s), but the %s kernel counts %s",
          record->chunk, nq_to_decimal(nq_total_export(record->sum), sums[0]), by->path,
          by->writer.text, nq_kernel_name(target.kernel),
          nq_to_decimal(nq_total_export(sum), sums[1]));
  return fail(a, NQ_CHECK_RECOUNT, message);
}

static nq_status run_check(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                           nq_total *sum) {
  audit *a = ((const audit_plan *)plan)->audit;
  *sum = 0;
  return index < CELL_BATCHES ? check_cells(a, index, workspace)
                              : recount(a, &a->samples[index - CELL_BATCHES], workspace);
}

static double cost_before(const nq_plan *plan, uint64_t index) {
  const nq_plan *whole = ((const audit_plan *)plan)->audit->plan;
  const double chunk = 2 * nq_plan_cost(whole, 0, whole->chunks) / (double)NQ_MAX(whole->chunks, 1);
  const uint64_t batches = NQ_MIN(index, CELL_BATCHES);
  return (double)batches * NQ_MIN(chunk, 0.02) + (double)(index - batches) * chunk;
}

/* Knuth's selection sampling: every set of records of that size is equally likely. They are then
 * shuffled, so that an audit that is cut short has a fair sample too. */
static void draw_samples(audit *a) {
  nq_random random = nq_random_stream(a->result->seed, 0);
  uint64_t left = a->records->count;
  uint64_t taken = 0;
  NQ_FOR_EACH_RECORD(a->records, record) {
    if (nq_random_below(&random, left--) >= a->sample_count - taken) continue;
    const uint64_t place = nq_random_below(&random, taken + 1);
    a->samples[taken++] = a->samples[place];
    a->samples[place] = (sample){record, false};
  }
}

static int by_chunk(const void *first, const void *second) {
  const uint64_t a = ((const sample *)first)->record.chunk;
  const uint64_t b = ((const sample *)second)->record.chunk;
  return (a > b) - (a < b);
}

static nq_status run_checks(nq_call *call, audit *a, const nq_audit_options *options) {
  draw_samples(a);
  const nq_plan *largest = a->join_plan ? a->join_plan : a->plan;
  audit_plan checks = {
      .plan = {.chunks = CELL_BATCHES + a->sample_count,
               .needs = nq_memory_for_both(largest->needs,
                                           nq_own_memory(NQ_SEARCH_MEMORY, NQ_SEARCH_MEMORY)),
               .cost_before = cost_before,
               .count = run_check},
      .audit = a};
  nq_audit_result *result = a->result;
  const nq_status status =
      nq_run_plan_list(&(nq_plan_list){.call = call, .plans = {&checks.plan}}, &result->journal);
  result->recounted_by_same_kernel = a->recounted_by_same_kernel;
  result->cells = a->cells;
  result->nonzero_cells = a->nonzero_cells;
  qsort(a->samples, a->sample_count, sizeof *a->samples, by_chunk);
  for (const sample *s = a->samples; s < a->samples + a->sample_count; s++) {
    result->recounted += s->passed;
    if (s->passed && options->recounted)
      options->recounted(s->record.chunk, nq_total_export(s->record.sum), options->user);
  }
  return status;
}

nq_status nq_audit_samples(nq_call *call, const nq_records *records,
                           const nq_audit_options *options, nq_audit_result *result) {
  const nq_problem *problem = &records->header.problem;
  const bool joined = problem->engine == NQ_ENGINE_JOIN;
  const bool has_cells = joined || problem->kind == NQ_EMPTY_BOARD;
  audit a = {.records = records,
             .result = result,
             .best = &call->target,
             .plan = nq_make_plan(problem, &call->target),
             .join_problem = joined ? *problem : nq_empty_board(problem->n, NQ_ENGINE_JOIN, 0),
             .sample_count = NQ_MIN(options->samples, records->count),
             .mismatch_claimed = ATOMIC_FLAG_INIT};
  a.samples = calloc(a.sample_count + 1, sizeof *a.samples);
  if (has_cells) a.join_plan = nq_make_plan(&a.join_problem, &call->target);
  const nq_status status = a.plan && a.samples && (a.join_plan || !has_cells)
                               ? run_checks(call, &a, options)
                               : NQ_ERROR_MEMORY;
  nq_plan_free(a.plan);
  nq_plan_free(a.join_plan);
  free(a.samples);
  return status;
}
