/* Adds up journals, settles their conflicts, and writes them as one. */
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "api/counting/count.h"
#include "api/long_runs/gather.h"
#include "core/failure.h"
#include "journal/lock.h"
#include "journal/rewrite.h"
#include "parallel/crew.h"
#include "platform/clock.h"

/* Its i-th chunk is the i-th that has two sums. */
typedef struct {
  nq_plan plan;
  const nq_plan *whole;
  nq_record *recounts;
} recount_plan;

static double cost_before(const nq_plan *plan, uint64_t index) {
  const nq_plan *whole = ((const recount_plan *)plan)->whole;
  return (double)index * nq_plan_cost(whole, 0, whole->chunks) / (double)whole->chunks;
}

static nq_status recount(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                         nq_total *sum) {
  const recount_plan *p = (const recount_plan *)plan;
  nq_record *record = &p->recounts[index];
  const double start = nq_workspace_seconds(workspace);
  const nq_status status = p->whole->count(p->whole, record->chunk, workspace, &record->sum);
  record->seconds = (float)NQ_MAX(nq_workspace_seconds(workspace) - start, 0);
  *sum = 0;
  return status;
}

static int by_chunk(const void *first, const void *second) {
  const nq_record *a = first;
  const nq_record *b = second;
  if (a->chunk != b->chunk) return a->chunk < b->chunk ? -1 : 1;
  return (a->writer > b->writer) - (a->writer < b->writer);
}

typedef struct {
  nq_records *records;
  const nq_merge_options *options;
  nq_result *result;
} settling;

static void name_if_wrong(const settling *s, const nq_record *record, nq_total right) {
  if (record->sum == right) return;
  const nq_contributor *by = &s->records->contributors[record->writer];
  char sums[2][NQ_DECIMAL_SIZE];
  char text[NQ_MESSAGE_SIZE];
  nq_fail(text, NQ_OK, "chunk %" PRIu64 " is %s, so %s in %.400s (%s) was wrong", record->chunk,
          nq_to_decimal(nq_total_export(right), sums[0]),
          nq_to_decimal(nq_total_export(record->sum), sums[1]), by->path, by->writer.text);
  if (s->options->wrong) s->options->wrong(text, s->options->user);
}

/* A recount is only one more witness, so it settles a chunk only by agreeing with a record.
 * `others` are the chunk's conflicts, and it moves past them. */
static nq_status judge(const settling *s, const nq_record *recount, const nq_record **others) {
  const nq_record *const first = *others;
  const nq_record *const all_end = s->records->conflicts + s->records->conflict_count;
  nq_record kept = {0};
  nq_records_next(s->records, recount->chunk, &kept);
  bool confirmed = kept.sum == recount->sum;
  for (; *others < all_end && (*others)->chunk == recount->chunk; ++*others)
    confirmed |= (*others)->sum == recount->sum;
  char sums[3][NQ_DECIMAL_SIZE];
  if (!confirmed)
    return nq_fail(s->result->message, NQ_ERROR_MISMATCH,
                   "chunk %" PRIu64
                   " is %s by a recount, which matches no record: %.200s has %s and %.200s has %s; "
                   "count it on another machine, and add that journal",
                   recount->chunk, nq_to_decimal(nq_total_export(recount->sum), sums[0]),
                   s->records->contributors[kept.writer].path,
                   nq_to_decimal(nq_total_export(kept.sum), sums[1]),
                   s->records->contributors[first->writer].path,
                   nq_to_decimal(nq_total_export(first->sum), sums[2]));
  name_if_wrong(s, &kept, recount->sum);
  for (const nq_record *other = first; other < *others; other++)
    name_if_wrong(s, other, recount->sum);
  nq_status status = nq_records_correct(s->records, recount);
  for (const nq_record *other = first; other < *others && status == NQ_OK; other++)
    if (other->sum == recount->sum) status = nq_records_correct(s->records, other);
  return status;
}

static nq_status recount_all(nq_call *call, const nq_problem *problem, nq_record *recounts,
                             size_t count, nq_result *result) {
  nq_plan *whole = nq_make_plan(problem, &call->target);
  if (!whole) return NQ_ERROR_MEMORY;
  recount_plan plan = {.plan = {.chunks = count,
                                .needs = whole->needs,
                                .cost_before = cost_before,
                                .count = recount},
                       .whole = whole,
                       .recounts = recounts};
  const nq_status status = nq_run_plan_list(
      &(nq_plan_list){.call = call, .plans = {&plan.plan}, .checked_problem = problem}, result);
  nq_plan_free(whole);
  return status;
}

static nq_status settle(nq_call *call, const settling *s) {
  nq_records *records = s->records;
  const nq_writer writer = nq_describe_writer(call);
  uint32_t index = 0;
  nq_record *recounts = calloc(records->conflict_count, sizeof *recounts);
  if (!recounts) return NQ_ERROR_MEMORY;
  nq_status status = nq_records_add_writer(records, &writer, "", &index);
  qsort(records->conflicts, records->conflict_count, sizeof *records->conflicts, by_chunk);
  size_t count = 0;
  for (size_t i = 0; i < records->conflict_count; i++)
    if (i == 0 || records->conflicts[i].chunk != records->conflicts[i - 1].chunk)
      recounts[count++] = (nq_record){
          .chunk = records->conflicts[i].chunk, .writer = index, .date = (nq_date)time(NULL)};
  if (status == NQ_OK)
    status = recount_all(call, &records->header.problem, recounts, count, s->result);
  const nq_record *others = records->conflicts;
  for (size_t i = 0; i < count && status == NQ_OK; i++) status = judge(s, &recounts[i], &others);
  if (status == NQ_OK) s->result->conflicts_settled = count;
  free(recounts);
  return status;
}

static bool report(double fraction, void *call) {
  return nq_call_report(call, fraction, -1);
}

/* An output that exists is locked before anything is read, so that no run can add a record that
 * would be lost. */
static nq_status combine(nq_call *call, nq_inputs *inputs, const nq_merge_options *merge,
                         nq_records *records, nq_result *result) {
  const char *path = merge->output;
  char *message = result->message;
  nq_source output = nq_call_source(call, path);
  output.salvage = inputs->salvage;
  nq_status status = path && nq_name_is_taken(path)
                         ? nq_open_locked(path, NQ_NEW_OR_OLD, &output.file, message)
                         : NQ_OK;
  inputs->locked = output.file;
  if (status == NQ_OK) status = nq_gather(call, inputs, records, result);
  if (status == NQ_OK && output.file && !inputs->locked_was_read)
    status = nq_read_journal(records, &output, message);
  if (status == NQ_OK && records->conflict_count > 0)
    status = settle(call, &(settling){records, merge, result});
  if (status == NQ_OK && path)
    status = nq_rewrite_journal(records, &(nq_rewrite){path, &output.file, report, call}, message);
  (void)nq_close_lockable(output.file);
  nq_describe_records(records, result);
  return status;
}

nq_status nq_merge(const char *const *paths, size_t count, const nq_merge_options *merge,
                   const nq_options *options, nq_result *result) {
  static const nq_merge_options defaults;
  NQ_SCOPED_CALL call;
  nq_status status =
      nq_call_begin(&call, (nq_request){.options = options, .takes = NQ_TAKES_UNIQUE}, result);
  if (status != NQ_OK) return status;
  if (!merge) merge = &defaults;
  if (!NQ_RESERVED_IS_ZERO(merge)) return NQ_ERROR_ARGUMENT;
  nq_records records = {.keep_details = merge->output != NULL, .keep_conflicts = merge->settle};
  nq_inputs inputs = {paths, count, merge->salvage, .recounts = merge->settle};
  status = combine(&call, &inputs, merge, &records, result);
  if (status == NQ_OK) status = nq_total_up(&call, &records, result);
  nq_records_free(&records);
  return status;
}
