#include "api/long_runs/gather.h"

#include <string.h>

#include "api/counting/plan_list.h"
#include "api/counting/verify.h"
#include "api/long_runs/suspects.h"
#include "core/failure.h"
#include "platform/files.h"

static bool is_standard_input(const char *path) {
  return strcmp(path, "-") == 0;
}

static bool count_chunks(const nq_problem *problem, uint64_t *chunks) {
  const nq_target any = nq_other_target(NQ_KERNEL_AUTO);
  nq_plan *plan = nq_make_plan(problem, &any);
  *chunks = plan ? plan->chunks : 0;
  nq_plan_free(plan);
  return plan != NULL;
}

/* Some network drives give every file the same number, so the sizes must agree too. */
static bool is_name_of(const char *path, FILE *file) {
  nq_file_info named;
  nq_file_info opened;
  return file && nq_examine(path, &named) && nq_examine_open(file, &opened) &&
         nq_same_file(&named, &opened) && named.size == opened.size;
}

static nq_status read_path(nq_call *call, nq_records *records, nq_inputs *inputs, const char *path,
                           char *message) {
  if (!path) return NQ_ERROR_ARGUMENT;
  nq_source source = nq_call_source(call, path);
  const bool is_locked = !is_standard_input(path) && is_name_of(path, inputs->locked);
  inputs->locked_was_read |= is_locked;
  if (is_locked)
    source.file = nq_rewind(inputs->locked) ? inputs->locked : NULL;
  else
    source.file = is_standard_input(path) ? nq_standard_input() : nq_open_to_read(path);
  source.salvage = inputs->salvage;
  source.hash = inputs->hash;
  source.count_chunks = count_chunks;
  if (!source.file) return nq_fail_file(message, NQ_ERROR_JOURNAL, "open", path);
  nq_status status = nq_read_journal(records, &source, message);
  if (source.file != stdin && !is_locked) (void)fclose(source.file);
  return status;
}

/* All that the call will need: the whole table, and then the workers that check or recount. */
static uint64_t memory_needed(const nq_call *call, const nq_inputs *inputs,
                              const nq_records *records) {
  size_t arena = NQ_VERIFY_MEMORY;
  if (inputs->recounts) {
    nq_plan *plan = nq_make_plan(&records->header.problem, &call->target);
    if (plan) arena = NQ_MAX(arena, plan->needs.least);
    nq_plan_free(plan);
  }
  const int threads =
      NQ_MAX(call->options.threads ? call->options.threads : nq_omp_num_threads(), 1);
  return nq_records_full_bytes(records) + nq_memory_overhead(threads) + (uint64_t)threads * arena;
}

void nq_describe_records(const nq_records *records, nq_result *result) {
  result->n = records->header.problem.n;
  result->engine = records->header.problem.engine;
  result->split = records->header.problem.split;
  result->chunks_recorded = records->count;
  result->chunks_needed = records->header.chunks;
  result->recorded_seconds = records->seconds;
  result->damaged_lines = records->damaged_lines;
}

nq_status nq_gather(nq_call *call, nq_inputs *inputs, nq_records *records, nq_result *result) {
  if (!inputs->paths || inputs->count == 0)
    return nq_fail(result->message, NQ_ERROR_ARGUMENT, "there is no journal to read");
  const uint64_t overhead = nq_memory_overhead(1);
  records->most_bytes =
      NQ_MAX(nq_memory_limit(&call->machine, &call->options), overhead + NQ_MIB) - overhead;
  if (records->other_split) records->other_split->most_bytes = records->most_bytes;
  nq_status status = NQ_OK;
  for (size_t i = 0; i < inputs->count && status == NQ_OK; i++)
    status = i % 64 == 63 && nq_call_poll(call)
                 ? NQ_STOPPED
                 : read_path(call, records, inputs, inputs->paths[i], result->message);
  if (status == NQ_ERROR_MEMORY_LIMIT) result->least_memory = memory_needed(call, inputs, records);
  call->memory_held = nq_records_bytes(records) +
                      (records->other_split ? nq_records_bytes(records->other_split) : 0);
  nq_describe_records(records, result);
  if (status != NQ_OK || records->has_header) return status;
  return nq_fail(result->message, NQ_ERROR_JOURNAL, "%s:1: the file is empty, and names no problem",
                 inputs->paths[0]);
}

static nq_status verify_total(nq_call *call, const nq_records *records, nq_result *result) {
  const bool unique = call->options.unique;
  const int n = records->header.problem.kind == NQ_EMPTY_BOARD ? records->header.problem.n : 0;
  if (!n && unique)
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "these journals are of a board, which has no count up to symmetry");
  nq_plan_list list = {.call = call};
  nq_status status = nq_records_coverage(records, result->message);
  if (status == NQ_OK)
    status = nq_verify_by_estimate(call, &records->header.problem, records->sum, result);
  if (status == NQ_OK && unique) status = nq_add_rotation_plans(&list, n);
  if (status == NQ_OK && unique) status = nq_run_plan_list(&list, result);
  nq_free_plan_list(&list);
  if (status != NQ_OK) return status;
  return nq_verify_count(&(nq_sums){.n = n,
                                    .count = records->sum,
                                    .unique = unique,
                                    .half_turn = list.sums[NQ_HALF_TURN],
                                    .quarter_turn = list.sums[NQ_QUARTER_TURN]},
                         result);
}

nq_status nq_total_up(nq_call *call, const nq_records *records, nq_result *result) {
  const nq_status status = verify_total(call, records, result);
  if (status == NQ_ERROR_MISMATCH && !*result->message)
    nq_name_suspects(call, records, result->message);
  return status;
}
