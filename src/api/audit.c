/* Each check of an audit is a chunk of a small plan. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "api/merge.h"
#include "api/stages.h"
#include "backtrack/backtrack.h"
#include "core/clock.h"
#include "core/failure.h"
#include "join/join.h"

/* Of up to NQ_SAMPLED_CELLS cells each. */
enum { CELL_BATCHES = 64 };

typedef struct {
  const nq_ledger *ledger;
  uint64_t seed;
  size_t *sampled; /* indices of records, rising */
  uint64_t samples;
  nq_target targets[NQ_MAX_TARGETS];
  nq_plan *plans[NQ_MAX_TARGETS]; /* the journal's, for each target */
  int target_count;
  nq_plan *join_plan; /* with the best target; NULL for a board, which has no cells */
  _Atomic uint64_t recounted, recounted_by_same_kernel, cells, nonzero_cells;
  atomic_flag mismatch_claimed; /* its winner alone writes the message */
  char *message;
} audit;

/* The batches of cells, then the recounts. */
typedef struct {
  nq_plan plan;
  audit *audit;
} audit_plan;

static nq_status check_cells(audit *a, uint64_t batch, nq_workspace *workspace) {
  const nq_plan *plan = a->join_plan;
  if (!plan || plan->chunks == 0) return NQ_OK;
  nq_random random = nq_random_stream(a->seed, 1 + batch);
  double position = ((double)batch + nq_random_fraction(&random)) / CELL_BATCHES;
  uint64_t chunk =
      nq_plan_chunk_at(plan, 0, plan->chunks, position * nq_plan_cost(plan, 0, plan->chunks));
  nq_slice cells[NQ_SAMPLED_CELLS];
  int count = 0;
  nq_total joined = 0;
  nq_total searched = 0;
  int nonzero = 0;
  nq_status status = nq_join_sample_cells(plan, chunk, &random, workspace, cells, &count, &joined);
  for (int i = 0; i < count && status == NQ_OK; i++) {
    nq_total cell = 0;
    status = nq_backtrack_cell(&cells[i], a->targets[0].search, workspace, &cell);
    searched += cell;
    nonzero += cell > 0;
  }
  if (status != NQ_OK) return status;
  if (joined == searched) {
    a->cells += count;
    a->nonzero_cells += nonzero;
    return NQ_OK;
  }
  char sums[2][NQ_DECIMAL_SIZE];
  if (!atomic_flag_test_and_set(&a->mismatch_claimed))
    nq_fail(a->message, NQ_ERROR_MISMATCH,
            "%d cells with rows 0x%" PRIx32 " sum to %s by join but %s by backtrack", count,
            cells[0].rows, nq_to_decimal(nq_total_export(joined), sums[0]),
            nq_to_decimal(nq_total_export(searched), sums[1]));
  return NQ_ERROR_MISMATCH;
}

static nq_status recount(audit *a, const nq_record *record, nq_workspace *workspace) {
  const nq_writer *writer = &a->ledger->writers[record->writer];
  const nq_kernel first_kernel = nq_writer_kernel(writer);
  const int other = a->targets[0].kernel == first_kernel && a->target_count > 1;
  nq_workspace_clear(workspace);
  nq_total sum = 0;
  nq_status status = a->plans[other]->count(a->plans[other], record->chunk, workspace, &sum);
  if (status != NQ_OK) return status;
  if (sum == record->sum) {
    a->recounted++;
    a->recounted_by_same_kernel += a->targets[other].kernel == first_kernel;
    return NQ_OK;
  }
  char sums[2][NQ_DECIMAL_SIZE];
  if (!atomic_flag_test_and_set(&a->mismatch_claimed))
    nq_fail(a->message, NQ_ERROR_MISMATCH,
            "chunk %" PRIu64 " is recorded as %s (%s), but the %s kernel counts %s", record->chunk,
            nq_to_decimal(nq_total_export(record->sum), sums[0]), writer->text,
            nq_kernel_name(a->targets[other].kernel), nq_to_decimal(nq_total_export(sum), sums[1]));
  return NQ_ERROR_MISMATCH;
}

static nq_status run_check(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                           nq_total *sum) {
  audit *a = ((const audit_plan *)plan)->audit;
  *sum = 0;
  return index < CELL_BATCHES
             ? check_cells(a, index, workspace)
             : recount(a, &a->ledger->records[a->sampled[index - CELL_BATCHES]], workspace);
}

static double cost_before(const nq_plan *plan, uint64_t index) {
  const nq_plan *whole = ((const audit_plan *)plan)->audit->plans[0];
  double chunk = 2 * nq_plan_cost(whole, 0, whole->chunks) / (double)NQ_MAX(whole->chunks, 1);
  uint64_t batches = NQ_MIN(index, CELL_BATCHES);
  return (double)batches * NQ_MIN(chunk, 1) + (double)(index - batches) * chunk;
}

/* Knuth's selection sampling: every set of records of that size is equally likely. */
static void sample_records(audit *a) {
  nq_random random = nq_random_stream(a->seed, 0);
  for (size_t i = 0, taken = 0; taken < a->samples; i++)
    if (nq_random_below(&random, a->ledger->count - i) < a->samples - taken)
      a->sampled[taken++] = i;
}

static bool open_audit(audit *a, const nq_call *call) {
  const nq_problem *problem = &a->ledger->header.problem;
  a->target_count = nq_usable_targets(a->targets) > 1 ? 2 : 1;
  a->sampled = malloc((a->samples + 1) * sizeof *a->sampled);
  const nq_board *board = nq_problem_board(problem);
  const nq_problem by_join = nq_empty_board(problem->n, NQ_ENGINE_JOIN, 0);
  if (!board) a->join_plan = nq_make_plan(&by_join, &call->target);
  bool opened = a->sampled && (board || a->join_plan);
  for (int i = 0; i < a->target_count; i++) {
    a->plans[i] = nq_make_plan(problem, &a->targets[i]);
    opened = opened && a->plans[i];
  }
  if (opened) sample_records(a);
  return opened;
}

static nq_status check_samples(nq_call *call, const nq_ledger *ledger, uint64_t samples,
                               uint64_t seed, nq_audit_result *result) {
  audit a = {.ledger = ledger,
             .seed = seed,
             .samples = NQ_MIN(samples, ledger->count),
             .mismatch_claimed = ATOMIC_FLAG_INIT,
             .message = result->journal.message};
  nq_status status = NQ_ERROR_MEMORY;
  if (open_audit(&a, call)) {
    const nq_plan *largest = a.join_plan ? a.join_plan : a.plans[0];
    audit_plan checks = {
        .plan = {.chunks = CELL_BATCHES + a.samples,
                 .least_memory = NQ_MAX(NQ_MAX(largest->least_memory, a.plans[0]->least_memory),
                                        NQ_SEARCH_MEMORY),
                 .memory = NQ_MAX(largest->memory, NQ_SEARCH_MEMORY),
                 .cost_before = cost_before,
                 .count = run_check},
        .audit = &a};
    status = nq_run_stages(&(nq_stages){.call = call, .plans = {&checks.plan}}, &result->journal);
  }
  result->recounted = a.recounted;
  result->recounted_by_same_kernel = a.recounted_by_same_kernel;
  result->cells = a.cells;
  result->nonzero_cells = a.nonzero_cells;
  for (int i = 0; i < a.target_count; i++) nq_plan_free(a.plans[i]);
  nq_plan_free(a.join_plan);
  free(a.sampled);
  return status;
}

/* Counting up to symmetry tests the total modulo 8. The result keeps the plain count. */
static nq_status check_total(nq_call *call, const nq_ledger *ledger, nq_audit_result *result) {
  nq_status status = nq_total_up(call, ledger, false, &result->journal);
  if (status != NQ_OK || nq_problem_board(&ledger->header.problem)) return status;
  nq_result classes = result->journal;
  classes.complete = 0;
  status = nq_total_up(call, ledger, true, &classes);
  result->symmetry_checked = status == NQ_OK;
  if (status != NQ_OK) result->journal = classes;
  return status;
}

nq_status nq_audit(const char *path, uint64_t samples, uint64_t seed, const nq_options *options,
                   nq_audit_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_audit_result){0};
  if (!path) return NQ_ERROR_ARGUMENT;
  nq_call call;
  nq_ledger ledger = {0};
  nq_status status = nq_call_begin(&call, options, 0);
  if (status == NQ_OK)
    status = nq_gather(&call, &path, 1, &(nq_merge_options){0}, &ledger, &result->journal);
  if (status == NQ_OK) status = check_samples(&call, &ledger, samples, seed, result);
  if (status == NQ_OK) status = check_total(&call, &ledger, result);
  nq_ledger_free(&ledger);
  nq_call_end(&call);
  result->journal.seconds = nq_wall_seconds() - call.start;
  return status;
}
