/* Adds up journals, settles their conflicts, and writes them as one. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/count.h"
#include "core/clock.h"
#include "core/failure.h"
#include "counting/gather.h"
#include "journal/lock.h"
#include "journal/rewrite.h"

/* Its i-th chunk is that of the i-th conflict. */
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
  const double start = nq_wall_seconds();
  const nq_status status = p->whole->count(p->whole, record->chunk, workspace, &record->sum);
  record->seconds = (float)(nq_wall_seconds() - start);
  *sum = 0;
  return status;
}

static void name_loser(const nq_records *records, const nq_record *other, nq_total right,
                       char *message) {
  nq_record kept = {0};
  nq_records_next(records, other->chunk, &kept);
  const nq_record *wrong = kept.sum == right ? other : &kept;
  char sums[2][NQ_DECIMAL_SIZE];
  nq_fail(message, NQ_OK, "chunk %" PRIu64 " is %s, so %s in %.400s (%s) was wrong", other->chunk,
          nq_to_decimal(nq_total_export(right), sums[0]),
          nq_to_decimal(nq_total_export(wrong->sum), sums[1]),
          records->contributors[wrong->writer].path,
          records->contributors[wrong->writer].writer.text);
}

static nq_status settle(nq_call *call, nq_records *records, nq_result *result) {
  const nq_problem *problem = &records->header.problem;
  const nq_record first = records->conflicts[0];
  const nq_writer writer = nq_describe_writer(call);
  uint32_t index = 0;
  nq_plan *whole = nq_make_plan(problem, &call->target);
  nq_status status = whole ? nq_records_add_writer(records, &writer, "", &index) : NQ_ERROR_MEMORY;
  if (status == NQ_OK) {
    recount_plan plan = {.plan = {.chunks = records->conflict_count,
                                  .needs = whole->needs,
                                  .cost_before = cost_before,
                                  .count = recount},
                         .whole = whole,
                         .recounts = records->conflicts};
    status = nq_run_stages(
        &(nq_stages){.call = call, .plans = {&plan.plan}, .checked_problem = problem}, result);
  }
  nq_plan_free(whole);
  if (status != NQ_OK) return status;
  name_loser(records, &first, records->conflicts[0].sum, result->message);
  for (size_t i = 0; i < records->conflict_count; i++) {
    records->conflicts[i].writer = index;
    nq_records_replace(records, &records->conflicts[i]);
  }
  result->conflicts_settled = records->conflict_count;
  return NQ_OK;
}

static bool among(const char *path, const char *const *paths, size_t count) {
  struct stat own;
  struct stat other;
  for (size_t i = 0; i < count && stat(path, &own) == 0; i++)
    if (stat(paths[i], &other) == 0 && own.st_dev == other.st_dev && own.st_ino == other.st_ino)
      return true;
  return false;
}

static bool report(double fraction, void *call) {
  return nq_call_report(call, fraction, -1);
}

/* An output that exists is locked before anything is read, so that no run can add a record that
 * would be lost. */
static nq_status combine(nq_call *call, const nq_inputs *inputs, const char *path,
                         nq_records *records, nq_result *result) {
  char *message = result->message;
  nq_source output = {.path = path, .salvage = inputs->salvage};
  nq_status status =
      path && access(path, F_OK) == 0 ? nq_open_locked(path, &output.file, message) : NQ_OK;
  if (status == NQ_OK) status = nq_gather(call, inputs, records, result);
  if (status == NQ_OK && output.file && !among(path, inputs->paths, inputs->count))
    status = nq_read_journal(records, &output, message);
  if (status == NQ_OK && records->conflict_count > 0) status = settle(call, records, result);
  if (status == NQ_OK && path)
    status = nq_rewrite_journal(records, &(nq_rewrite){path, output.file != NULL, report, call},
                                message);
  if (output.file) (void)fclose(output.file);
  nq_describe_records(records, result);
  return status;
}

nq_status nq_merge(const char *const *paths, size_t count, const nq_merge_options *merge,
                   const nq_options *options, nq_result *result) {
  static const nq_merge_options defaults;
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){0};
  if (!merge) merge = &defaults;
  if (!NQ_RESERVED_IS_ZERO(merge)) return NQ_ERROR_ARGUMENT;
  nq_call call;
  nq_records records = {.keep_times = merge->output != NULL, .keep_conflicts = merge->settle};
  const nq_inputs inputs = {paths, count, merge->salvage, NULL};
  nq_status status = nq_call_begin(&call, options, NQ_TAKES_UNIQUE, result->message);
  if (status == NQ_OK) status = combine(&call, &inputs, merge->output, &records, result);
  if (status == NQ_OK) status = nq_total_up(&call, &records, result);
  nq_records_free(&records);
  nq_call_end(&call);
  result->seconds = nq_wall_seconds() - call.start;
  return status;
}
