/* Tells how far a count is, from its journals. */
#include <stdlib.h>
#include <time.h>

#include "api/long_runs/credits.h"
#include "api/long_runs/gather.h"
#include "journal/pending.h"
#include "journal/shard.h"
#include "parallel/sampling.h"
#include "platform/clock.h"

static bool fill_shards(const nq_records *records, const nq_plan *plan, nq_journal_status *status) {
  const uint64_t shards = nq_records_shards(records);
  const nq_sharding sharding = nq_sharding_of(&records->header.problem, shards);
  status->shards = calloc(shards, sizeof(nq_status_row));
  if (!status->shards) return false;
  status->shard_count = shards;
  NQ_FOR_EACH_RECORD(records, record) {
    const bool twice = nq_records_of(records, record.chunk, (nq_record[NQ_MOST_RECORDS]){0}) > 1;
    nq_add_to_row(&status->shards[nq_shard_of(sharding, record.chunk)], &record,
                  nq_share_of_chunk(plan, record.chunk) * (double)shards, twice);
  }
  for (size_t i = 0; i < records->contributor_count; i++) {
    const nq_contributor *by = &records->contributors[i];
    uint64_t shard = 0;
    if (nq_writer_shards(&by->writer, &shard) == shards)
      status->shards[shard].last_seen = NQ_MAX(status->shards[shard].last_seen, by->last_seen);
  }
  /* Shards cost only about the same, so their fractions are kept from passing 1. */
  for (uint64_t i = 0; i < shards; i++) {
    nq_status_row *row = &status->shards[i];
    row->chunks_needed = nq_shard_size(sharding, i, plan->chunks);
    row->fraction = row->chunks == row->chunks_needed ? 1 : NQ_MIN(row->fraction, 0.999);
  }
  return true;
}

/* Over the last day, or since the start. A run dates a line every few minutes, so after a longer
 * silence it has stopped, and the time since then counts as idle. */
static void find_pace(const nq_records *records, const nq_plan *plan, nq_journal_status *status) {
  enum { DAY = 86400, LONGEST_SILENCE = 900 };
  const nq_date now = (nq_date)time(NULL);
  nq_date begin = now;
  nq_date end = 0;
  NQ_FOR_EACH_RECORD(records, record) if (record.date) begin = NQ_MIN(begin, record.date);
  for (size_t i = 0; i < records->contributor_count; i++)
    end = NQ_MAX(end, NQ_MIN(records->contributors[i].last_seen, now));
  if (end && now - end > LONGEST_SILENCE) end = now;
  if (end <= begin) return;
  if (end - begin > DAY) begin = end - DAY;
  double done = 0;
  NQ_FOR_EACH_RECORD(records, record) {
    if (record.date >= begin && record.date < end) done += nq_share_of_chunk(plan, record.chunk);
  }
  status->recent_seconds = end - begin;
  status->daily_fraction = done / status->recent_seconds * DAY;
  const double days_left = NQ_MAX(1 - status->fraction, 0) / status->daily_fraction;
  if (days_left < 1000 * 365) status->finish_date = now + (uint64_t)(days_left * DAY);
}

static bool fill_rows(const nq_records *records, const nq_plan *plan, nq_journal_status *status) {
  nq_credits credits;
  if (!nq_give_credit(records, plan, &credits)) return false;
  status->writers = credits.writers;
  status->writer_count = credits.writer_count;
  status->fraction = credits.fraction;
  status->twice = credits.twice;
  status->by_two_kernels = credits.by_two_kernels;
  if (records->count < plan->chunks) find_pace(records, plan, status);
  return fill_shards(records, plan, status);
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
  nq_records records = {.keep_details = true};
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
