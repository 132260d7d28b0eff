/* Audits the journals of one split, or of two, which it then compares layer by layer. */
#include <inttypes.h>
#include <nettle/version.h>
#include <stdlib.h>
#include <string.h>

#include "api/long_runs/audit_samples.h"
#include "api/long_runs/credits.h"
#include "api/long_runs/gather.h"
#include "api/long_runs/suspects.h"
#include "core/failure.h"

static void take_seed(struct sha256_ctx *hash, const nq_audit_options *options,
                      nq_audit_result *result) {
#if NETTLE_VERSION_MAJOR >= 4
  sha256_digest(hash, result->sha256);
#else
  sha256_digest(hash, sizeof result->sha256, result->sha256);
#endif
  uint64_t start = 0;
  for (int i = 0; i < 8; i++) start = start << 8 | result->sha256[i];
  /* 52 bits pass through any reader of JSON. */
  result->seed = options->seed_from_hash ? start >> 12 : options->seed;
}

typedef struct {
  nq_total totals[NQ_MAX_N + 1];
  bool lacks_chunks[NQ_MAX_N + 1];
} layers;

static void add_up_layers(const nq_records *records, const nq_plan *plan, layers *l) {
  nq_record record = {0};
  bool has_more = nq_records_next(records, 0, &record);
  for (uint64_t chunk = 0; chunk < plan->chunks; chunk++) {
    if (has_more && record.chunk < chunk) has_more = nq_records_next(records, chunk, &record);
    if (has_more && record.chunk == chunk)
      l->totals[plan->layer(plan, chunk)] += record.sum;
    else
      l->lacks_chunks[plan->layer(plan, chunk)] = true;
  }
}

/* All that the records show with no counting. */
static nq_status summarise(const nq_call *call, const nq_records *records,
                           const nq_audit_options *options, layers *l, nq_audit_result *result) {
  nq_plan *plan = nq_make_plan(&records->header.problem, &call->target);
  nq_credits credits = {0};
  const bool has_memory = plan && nq_give_credit(records, plan, &credits);
  if (has_memory && plan->layer) add_up_layers(records, plan, l);
  nq_plan_free(plan);
  nq_describe_records(records, &result->journal);
  result->twice = credits.twice;
  result->by_two_kernels = credits.by_two_kernels;
  for (uint64_t i = 0; options->credit && i < credits.writer_count; i++)
    options->credit(&credits.writers[i], options->user);
  free(credits.writers);
  return has_memory ? NQ_OK : NQ_ERROR_MEMORY;
}

static nq_status check_records(const nq_records *records, nq_audit_result *result) {
  char *message = result->journal.message;
  const nq_status status =
      records->count == 0 && records->header.chunks > 0
          ? nq_fail(message, NQ_ERROR_MISMATCH, "there is no record, so nothing could be checked")
          : nq_check_plausible(records, message);
  if (status != NQ_OK) result->failed_check = NQ_CHECK_RECORDS;
  return status;
}

/* A wrong total does not end the audit: a recount may then name a record that is to blame. */
static nq_status check_all(nq_call *call, const nq_records *records,
                           const nq_audit_options *options, nq_audit_result *result) {
  const nq_status total = nq_total_up(call, records, &result->journal);
  result->symmetry_checked = total == NQ_OK && records->header.problem.kind == NQ_EMPTY_BOARD;
  if (total != NQ_OK && total != NQ_INCOMPLETE && total != NQ_ERROR_MISMATCH) return total;
  if (total != NQ_ERROR_MISMATCH && check_records(records, result) != NQ_OK) {
    result->journal.complete = result->symmetry_checked = 0;
    return NQ_ERROR_MISMATCH;
  }
  const nq_status samples = nq_audit_samples(call, records, options, result);
  if (total == NQ_ERROR_MISMATCH) result->failed_check = NQ_CHECK_TOTAL;
  if (samples != NQ_OK && samples != NQ_STOPPED) result->journal.complete = 0;
  if (samples != NQ_OK && samples != NQ_STOPPED && samples != NQ_ERROR_MISMATCH)
    result->journal.count = (nq_uint128){0};
  return samples == NQ_OK || total == NQ_ERROR_MISMATCH ? total : samples;
}

static nq_status compare_layers(const layers l[2], const nq_audit_options *options,
                                nq_audit_result *result) {
  nq_status status = NQ_OK;
  for (int queens = 0; queens <= NQ_MAX_N; queens++) {
    const nq_total a = l[0].totals[queens];
    const nq_total b = l[1].totals[queens];
    if (l[0].lacks_chunks[queens] || l[1].lacks_chunks[queens] || (a == 0 && b == 0)) continue;
    if (options->layer)
      options->layer(queens, nq_total_export(a), nq_total_export(b), options->user);
    if (a == b || status != NQ_OK) continue;
    char totals[2][NQ_DECIMAL_SIZE];
    status = nq_fail(result->journal.message, NQ_ERROR_MISMATCH,
                     "the layer of %d queens has %s solutions by split %" PRIu64
                     ", but %s by split %" PRIu64,
                     queens, nq_to_decimal(nq_total_export(a), totals[0]), result->journal.split,
                     nq_to_decimal(nq_total_export(b), totals[1]), options->second->journal.split);
    result->failed_check = NQ_CHECK_LAYERS;
  }
  return status;
}

static nq_status audit_two_splits(nq_call *call, const nq_records *records, const layers *first,
                                  const nq_audit_options *options, nq_audit_result *result) {
  nq_audit_result *second = options->second;
  nq_audit_options of_second = *options;
  of_second.user = options->second_user;
  second->seed = result->seed;
  memcpy(second->sha256, result->sha256, sizeof second->sha256);
  layers both[2] = {*first};
  nq_status status = summarise(call, records->other_split, &of_second, &both[1], second);
  if (status == NQ_OK) status = compare_layers(both, options, result);
  if (status == NQ_OK) status = check_all(call, records, options, result);
  if (status != NQ_OK && status != NQ_INCOMPLETE) return status;
  const nq_status later = check_all(call, records->other_split, &of_second, second);
  if (later == NQ_OK) return status;
  result->failed_check = second->failed_check;
  if (later == NQ_ERROR_MISMATCH) result->journal.complete = 0;
  return nq_fail(result->journal.message, later, "split %" PRIu64 ": %.900s", second->journal.split,
                 *second->journal.message ? second->journal.message : nq_status_text(later));
}

static nq_status audit_records(nq_call *call, const nq_records *records,
                               const nq_audit_options *options, nq_audit_result *result) {
  const nq_records *other = records->other_split;
  const bool has_two = other && other->has_header;
  if (has_two && other->header.problem.split > records->header.problem.split) records = other;
  layers l = {0};
  const nq_status status = summarise(call, records, options, &l, result);
  if (status != NQ_OK) return status;
  return has_two ? audit_two_splits(call, records, &l, options, result)
                 : check_all(call, records, options, result);
}

nq_status nq_audit_journals(const char *const *paths, size_t count, const nq_audit_options *audit,
                            const nq_options *options, nq_audit_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_audit_result){0};
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(&call, (nq_request){.options = options}, &result->journal);
  if (status != NQ_OK) return status;
  if (!audit || !NQ_RESERVED_IS_ZERO(audit)) return NQ_ERROR_ARGUMENT;
  nq_records second = {.keep_details = true};
  nq_records records = {.keep_details = true, .other_split = audit->second ? &second : NULL};
  second.other_split = &records;
  if (audit->second) *audit->second = (nq_audit_result){0};
  struct sha256_ctx hash;
  sha256_init(&hash);
  status = nq_gather(&call, &(nq_inputs){paths, count, .hash = &hash, .recounts = true}, &records,
                     &result->journal);
  if (status == NQ_ERROR_MISMATCH) result->failed_check = NQ_CHECK_RECORDS;
  if (status == NQ_OK) {
    take_seed(&hash, audit, result);
    status = audit_records(&call, &records, audit, result);
  }
  nq_records_free(&records);
  nq_records_free(&second);
  return status;
}

nq_status nq_audit(const char *path, uint64_t samples, uint64_t seed, const nq_options *options,
                   nq_audit_result *result) {
  return nq_audit_journals(&path, 1, &(nq_audit_options){.samples = samples, .seed = seed}, options,
                           result);
}
