#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/long_runs/writers.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"
#include "cli/results.h"

static const char *shard_state(const nq_status_row *row) {
  if (row->chunks == row->chunks_needed) return "done";
  return row->chunks ? "begun" : "absent";
}

static bool is_in(const nq_journal_status *status, uint64_t shard, const char *state) {
  return shard < status->shard_count && strcmp(shard_state(&status->shards[shard]), state) == 0;
}

/* One line for all the shards in a state, with the first few ranges of their numbers. */
static void print_folded(const nq_journal_status *status, const char *state) {
  enum { MOST_RANGES = 8 };
  uint64_t count = 0;
  for (uint64_t i = 0; i < status->shard_count; i++) count += is_in(status, i, state);
  if (count == 0) return;
  print("%6" PRIu64 " of %" PRIu64 " shards %s %s: ", count, status->shard_count,
        count == 1 ? "is" : "are", state);
  for (uint64_t i = 0, ranges = 0; i < status->shard_count && ranges <= MOST_RANGES; i++) {
    if (!is_in(status, i, state)) continue;
    const uint64_t first = i;
    while (is_in(status, i + 1, state)) i++;
    if (ranges++ == MOST_RANGES)
      print(" and more");
    else
      print(first < i ? "%s%" PRIu64 "..%" PRIu64 : "%s%" PRIu64, ranges > 1 ? "," : "", first, i);
  }
  print("\n");
}

static void print_rows(const nq_journal_status *status) {
  const bool folds_done = status->shard_count > 20;
  print("\n%13s %-6s %7s %21s %11s  %s\n", "Shard", "State", "Done", "Chunks", "Core-hours",
        "Last seen");
  for (uint64_t i = 0; i < status->shard_count; i++) {
    const nq_status_row *row = &status->shards[i];
    char date[QUANTITY_SIZE] = "unknown";
    if (is_in(status, i, "absent") || (folds_done && is_in(status, i, "done"))) continue;
    print("%6" PRIu64 "/%-6" PRIu64 " %-6s %6.1f%% %9" PRIu64 " of %8" PRIu64 " %11.3f  %s\n", i,
          status->shard_count, shard_state(row), 100 * row->fraction, row->chunks,
          row->chunks_needed, row->seconds / 3600,
          row->last_seen ? date_text(row->last_seen, date) : date);
  }
  if (folds_done) print_folded(status, "done");
  print_folded(status, "absent");
  print("\n");
  print_writer("", NULL);
  for (uint64_t i = 0; i < status->writer_count; i++) print_writer("", &status->writers[i]);
}

static void print_pace(const nq_journal_status *status) {
  char text[QUANTITY_SIZE];
  if (status->recent_seconds == 0) return;
  print("Pace:       %.3g%% a day, over the last %s\n", 100 * status->daily_fraction,
        duration_text(status->recent_seconds, text));
  print("Finish:     %s, at that pace\n",
        status->finish_date ? date_text(status->finish_date, text) : "never");
}

static void print_text(const nq_journal_status *status) {
  const nq_result *journal = &status->journal;
  char count[NQ_DECIMAL_SIZE];
  print("Problem:    n=%d by %s, split %" PRIu64 "\n", journal->n, nq_engine_name(journal->engine),
        journal->split);
  print("Done:       %.1f%% of the cost, in %" PRIu64 " of %" PRIu64 " chunks\n",
        100 * status->fraction, journal->chunks_recorded, journal->chunks_needed);
  print("Twice:      %.1f%% of the cost, and %.1f%% by two different kernels\n",
        100 * status->twice, 100 * status->by_two_kernels);
  print_pace(status);
  print("Core-hours: %.3f spent", journal->recorded_seconds / 3600);
  if (status->seconds_left > 0) print(", and about %.3f left", status->seconds_left / 3600);
  if (journal->complete)
    print("\nTotal:      %s\n", nq_to_decimal(journal->count, count));
  else
    print("\nProjected:  %.4g (95%% interval: %.4g to %.4g)\n", status->count.value,
          status->count.low, status->count.high);
  print_rows(status);
}

static json_t *status_json(const nq_journal_status *status) {
  json_t *shards = json_array();
  json_t *writers = json_array();
  for (uint64_t i = 0; i < status->shard_count; i++) {
    const nq_status_row *row = &status->shards[i];
    shards =
        json_append(shards, json_pack("{sI ss sf sI sI sf so}", "shard", (json_int_t)i, "state",
                                      shard_state(row), "fraction", row->fraction,
                                      "chunks_recorded", (json_int_t)row->chunks, "chunks_needed",
                                      (json_int_t)row->chunks_needed, "recorded_seconds",
                                      row->seconds, "last_seen", date_json(row->last_seen)));
  }
  for (uint64_t i = 0; i < status->writer_count; i++)
    writers = json_append(writers, writer_json(&status->writers[i]));
  const nq_result *journal = &status->journal;
  return json_pack(
      "{si ss sI sb so sf sI sI sf so sf sf sf so so sf sf so so}", "n", journal->n, "engine",
      nq_engine_name(journal->engine), "split", (json_int_t)journal->split, "complete",
      journal->complete, "count", journal->complete ? decimal_json(journal->count) : json_null(),
      "fraction", status->fraction, "chunks_recorded", (json_int_t)journal->chunks_recorded,
      "chunks_needed", (json_int_t)journal->chunks_needed, "recorded_seconds",
      journal->recorded_seconds, "core_seconds_left",
      status->seconds_left >= 0 ? json_real(status->seconds_left) : json_null(), "projected",
      status->count.value, "projected_low", status->count.low, "projected_high", status->count.high,
      "shards", shards, "writers", writers, "counted_twice", status->twice,
      "counted_by_two_kernels", status->by_two_kernels, "daily_fraction",
      status->recent_seconds > 0 ? json_real(status->daily_fraction) : json_null(), "finish_date",
      date_json(status->finish_date));
}

static int run(const arguments *arguments) {
  watch watch;
  watch_begin(&watch, arguments, 0);
  nq_journal_status status;
  const nq_status outcome =
      nq_get_journal_status(arguments->operands, arguments->operand_count, &watch.options, &status);
  const int exit_status = explain_result(&watch, outcome, &status.journal);
  if (outcome == NQ_OK && GIVEN(arguments, JSON))
    print_json(status_json(&status));
  else if (outcome == NQ_OK)
    print_text(&status);
  nq_free_journal_status(&status);
  return exit_status;
}

const command status_command = {
    .name = "status",
    .summary = "show how far a long count is",
    .usage = "FILE...",
    .details =
        "Reads journals, which runs may be writing. It shows the share that is done, the\n"
        "pace, the projected total, and when each shard and writer was last seen.\n",
    .example = "  $ nqueens status shard-*.journal\n",
    .options = WORKER_OPTIONS | TAKES(TIME_LIMIT),
    .operands = SOME_FILES,
    .run = run};
