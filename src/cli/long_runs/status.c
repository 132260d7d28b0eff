#include <inttypes.h>
#include <stdlib.h>

#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/results.h"

static const char *shard_state(const nq_status_row *row) {
  if (row->chunks == row->chunks_needed) return "done";
  return row->chunks ? "begun" : "absent";
}

static void print_rows(const nq_journal_status *status) {
  print("\n%13s %-6s %7s %21s %11s\n", "Shard", "State", "Done", "Chunks", "Core-hours");
  for (uint64_t i = 0; i < status->shard_count; i++) {
    const nq_status_row *row = &status->shards[i];
    print("%6" PRIu64 "/%-6" PRIu64 " %-6s %6.1f%% %9" PRIu64 " of %8" PRIu64 " %11.3f\n", i,
          status->shard_count, shard_state(row), 100 * row->fraction, row->chunks,
          row->chunks_needed, row->seconds / 3600);
  }
  print("\n%7s %9s %11s  %s\n", "Share", "Chunks", "Core-hours", "Writer");
  for (const nq_status_row *row = status->writers; row < status->writers + status->writer_count;
       row++)
    print("%6.1f%% %9" PRIu64 " %11.3f  %s\n", 100 * row->fraction, row->chunks,
          row->seconds / 3600, row->writer);
}

static void print_text(const nq_journal_status *status) {
  const nq_result *journal = &status->journal;
  char count[NQ_DECIMAL_SIZE];
  print("Problem:    n=%d by %s, split %" PRIu64 "\n", journal->n, nq_engine_name(journal->engine),
        journal->split);
  print("Done:       %.1f%% of the cost, in %" PRIu64 " of %" PRIu64 " chunks\n",
        100 * status->fraction, journal->chunks_recorded, journal->chunks_needed);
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
    shards = json_append(
        shards, json_pack("{sI ss sf sI sI sf}", "shard", (json_int_t)i, "state", shard_state(row),
                          "fraction", row->fraction, "chunks_recorded", (json_int_t)row->chunks,
                          "chunks_needed", (json_int_t)row->chunks_needed, "recorded_seconds",
                          row->seconds));
  }
  for (const nq_status_row *row = status->writers; row < status->writers + status->writer_count;
       row++)
    writers =
        json_append(writers, json_pack("{so sf sI sf}", "writer", text_json(row->writer),
                                       "fraction", row->fraction, "chunks_recorded",
                                       (json_int_t)row->chunks, "recorded_seconds", row->seconds));
  const nq_result *journal = &status->journal;
  return json_pack("{si ss sI sb so sf sI sI sf so sf sf sf so so}", "n", journal->n, "engine",
                   nq_engine_name(journal->engine), "split", (json_int_t)journal->split, "complete",
                   journal->complete, "count",
                   journal->complete ? decimal_json(journal->count) : json_null(), "fraction",
                   status->fraction, "chunks_recorded", (json_int_t)journal->chunks_recorded,
                   "chunks_needed", (json_int_t)journal->chunks_needed, "recorded_seconds",
                   journal->recorded_seconds, "core_seconds_left",
                   status->seconds_left >= 0 ? json_real(status->seconds_left) : json_null(),
                   "projected", status->count.value, "projected_low", status->count.low,
                   "projected_high", status->count.high, "shards", shards, "writers", writers);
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
        "time spent and left, the projected total, and a row for each shard and writer.\n",
    .example = "  $ nqueens status shard-*.journal\n",
    .options = WORKER_OPTIONS | TAKES(TIME_LIMIT),
    .operands = SOME_FILES,
    .run = run};
