/* Tells how far a count is, from its journals. */
#include <stdlib.h>
#include <string.h>

#include "api/long_runs/gather.h"
#include "journal/pending.h"
#include "journal/shard.h"
#include "parallel/sampling.h"
#include "platform/clock.h"

_Static_assert(sizeof((nq_status_row *)NULL)->writer == NQ_WRITER_SIZE, "a row holds a writer");

/* One writer may have done many shards. */
static void name_writer(nq_status_row *row, const nq_writer *writer) {
  memcpy(row->writer, writer->text, sizeof row->writer);
  char *shard = strstr(row->writer, " shard=");
  if (!shard) return;
  const char *rest = shard + 1 + strcspn(shard + 1, " ");
  memmove(shard, rest, strlen(rest) + 1);
}

static int by_writer(const void *a, const void *b) {
  return strcmp(((const nq_status_row *)a)->writer, ((const nq_status_row *)b)->writer);
}

static void add_to(nq_status_row *row, uint64_t chunks, double fraction, double seconds) {
  row->chunks += chunks;
  row->fraction += fraction;
  row->seconds += seconds;
}

static void combine_writers(nq_journal_status *status, size_t count) {
  nq_status_row *rows = status->writers;
  qsort(rows, count, sizeof *rows, by_writer);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (kept > 0 && by_writer(&rows[kept - 1], &rows[i]) == 0)
      add_to(&rows[kept - 1], rows[i].chunks, rows[i].fraction, rows[i].seconds);
    else if (rows[i].chunks > 0)
      rows[kept++] = rows[i];
  }
  status->writer_count = kept;
}

static bool fill_rows(const nq_records *records, const nq_plan *plan, nq_journal_status *status) {
  const uint64_t shards = nq_records_shards(records);
  const nq_sharding sharding = nq_sharding_of(&records->header.problem, shards);
  status->shard_count = shards <= NQ_MAX_STATUS_SHARDS ? shards : 0;
  status->shards = calloc(status->shard_count + 1, sizeof(nq_status_row));
  status->writers = calloc(records->contributor_count + 1, sizeof(nq_status_row));
  if (!status->shards || !status->writers) return false;
  const double cost = nq_plan_cost(plan, 0, plan->chunks);
  NQ_FOR_EACH_RECORD(records, record) {
    const double share = cost > 0 ? nq_plan_cost(plan, record.chunk, record.chunk + 1) / cost : 0;
    status->fraction += share;
    add_to(&status->writers[record.writer], 1, share, record.seconds);
    if (status->shard_count)
      add_to(&status->shards[nq_shard_of(sharding, record.chunk)], 1, share * (double)shards,
             record.seconds);
  }
  /* Shards cost only about the same, so their fractions are kept from passing 1. */
  for (uint64_t i = 0; i < status->shard_count; i++) {
    nq_status_row *row = &status->shards[i];
    row->chunks_needed = nq_shard_size(sharding, i, plan->chunks);
    row->fraction = row->chunks == row->chunks_needed ? 1 : NQ_MIN(row->fraction, 0.999);
  }
  for (size_t i = 0; i < records->contributor_count; i++)
    name_writer(&status->writers[i], &records->contributors[i].writer);
  combine_writers(status, records->contributor_count);
  return true;
}

static nq_status project(nq_call *call, const nq_records *records, const nq_plan *plan,
                         nq_journal_status *status) {
  nq_pending *pending = nq_pending_open(plan, (nq_assignment){0}, records);
  if (!pending) return NQ_ERROR_MEMORY;
  const size_t memory = NQ_MIN(plan->needs.wanted, NQ_SMALL_TILE_MEMORY);
  nq_status outcome =
      nq_call_form_team(call, nq_own_memory(NQ_MIN(plan->needs.least, memory), memory));
  nq_sample_report report = {0};
  const nq_sampling sampling = {NQ_PROBE_SUM, .seed = 1, .seconds = 1, .most_samples = 1024};
  nq_team team = call->team;
  team.tick = nq_timed_call_tick;
  team.tick_context =
      &(nq_timed_call){.call = call, .seconds = nq_call_seconds(call) + sampling.seconds};
  if (outcome == NQ_OK) outcome = nq_sample_plan(&pending->plan, &team, sampling, &report);
  nq_plan_free(&pending->plan);
  const double sum = (double)records->sum;
  status->count = (nq_interval){sum + report.interval.value, sum + report.interval.low,
                                sum + report.interval.high};
  status->seconds_left =
      status->fraction > 0 ? records->seconds * NQ_MAX(1 / status->fraction - 1, 0) : -1;
  return outcome;
}

static nq_status describe(nq_call *call, const nq_records *records, nq_journal_status *status) {
  nq_plan *plan = nq_make_plan(&records->header.problem, &call->target);
  nq_status outcome = plan && fill_rows(records, plan, status) ? NQ_OK : NQ_ERROR_MEMORY;
  if (outcome == NQ_OK && records->count < records->header.chunks) {
    outcome = project(call, records, plan, status);
  } else if (outcome == NQ_OK) {
    const double sum = (double)records->sum;
    status->fraction = 1;
    status->count = (nq_interval){sum, sum, sum};
    outcome = nq_total_up(call, records, &status->journal);
  }
  nq_plan_free(plan);
  return outcome;
}

nq_status nq_get_journal_status(const char *const *paths, size_t count, const nq_options *options,
                                nq_journal_status *status) {
  if (!status) return NQ_ERROR_ARGUMENT;
  *status = (nq_journal_status){0};
  nq_records records = {.keep_times = true};
  NQ_SCOPED_CALL call;
  nq_status outcome = nq_call_begin(&call, (nq_request){.options = options}, &status->journal);
  if (outcome == NQ_OK)
    outcome = nq_gather(&call, &(nq_inputs){.paths = paths, .count = count, .recounts = true},
                        &records, &status->journal);
  if (outcome == NQ_OK) outcome = describe(&call, &records, status);
  nq_records_free(&records);
  return outcome;
}

void nq_free_journal_status(nq_journal_status *status) {
  if (!status) return;
  free(status->shards);
  free(status->writers);
  status->shards = status->writers = NULL;
  status->shard_count = status->writer_count = 0;
}
