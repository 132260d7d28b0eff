#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/boards.h"
#include "cli/cli.h"
#include "cli/output.h"
#include "cli/values.h"
#include "cli/watch.h"

static bool is_rough(const nq_estimate_result *e) {
  return e->time_samples == 0 && e->chunks > 0;
}

static void print_text(int n, bool of_board, const nq_estimate_result *e) {
  char text[3][QUANTITY_SIZE];
  (void)snprintf(text[0], QUANTITY_SIZE, of_board ? "Completions:" : "Q(%d):", n);
  print("%-14s%.4g (%.4g to %.4g)\n", text[0], e->count.value, e->count.low, e->count.high);
  print("Core-seconds: %.4g (%.4g to %.4g)%s\n", e->core_seconds.value, e->core_seconds.low,
        e->core_seconds.high, is_rough(e) ? ", a rough guess and no measurement" : "");
  print("Wall time:    %s (%s to %s) on %d thread%s\n",
        duration_text(e->wall_seconds.value, text[0]), duration_text(e->wall_seconds.low, text[1]),
        duration_text(e->wall_seconds.high, text[2]), e->threads, plural(e->threads));
  print("Memory:       at most %s\n", bytes_text((double)e->memory, text[0]));
  print("Journal:      about %s, for %" PRIu64 " chunk%s\n",
        bytes_text((double)e->journal_bytes, text[0]), e->chunks, plural(e->chunks));
  print("Samples:      %" PRIu64 " for the count and %" PRIu64
        " for the time (%s, %s); 95%% intervals\n",
        e->count_samples, e->time_samples, nq_engine_name(e->engine), nq_kernel_name(e->kernel));
}

static json_t *estimate_json(int n, const nq_estimate_result *e) {
  return json_pack(
      "{si sf sf sf sf sf sf sf sf sf sI sI sI sb ss ss si sf sb sI sI}", "n", n, "count",
      e->count.value, "count_low", e->count.low, "count_high", e->count.high, "core_seconds",
      e->core_seconds.value, "core_seconds_low", e->core_seconds.low, "core_seconds_high",
      e->core_seconds.high, "wall_seconds", e->wall_seconds.value, "wall_seconds_low",
      e->wall_seconds.low, "wall_seconds_high", e->wall_seconds.high, "memory_bytes",
      (json_int_t)e->memory, "count_samples", (json_int_t)e->count_samples, "time_samples",
      (json_int_t)e->time_samples, "reliable", e->reliable, "engine", nq_engine_name(e->engine),
      "kernel", nq_kernel_name(e->kernel), "threads", e->threads, "seconds", e->seconds, "rough",
      is_rough(e), "chunks", (json_int_t)e->chunks, "journal_bytes", (json_int_t)e->journal_bytes);
}

static int run(const arguments *arguments) {
  given_board given;
  if (!has_board(arguments) && !parse_size(arguments->operands[0], &(int){0}, NULL))
    return EXIT_USAGE;
  int exit_status = take_one_board(arguments, "estimate", &given);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  const int n = given.board.n;
  watch watch;
  watch_begin(&watch, arguments, n);
  nq_estimate_result result = {0};
  const double seconds = GIVEN(arguments, SECONDS) ? arguments->seconds : 10;
  char message[NQ_MESSAGE_SIZE];
  nq_status status = nq_check_board_options(&given.board, &watch.options, message);
  if (status == NQ_OK)
    status = nq_estimate_board(&given.board, seconds, arguments->seed, &watch.options, &result);
  if (result.count_samples > 0) watch.if_stopped = "this is from fewer samples";
  exit_status = watch_end(
      &watch, (outcome){status, result.warnings, result.threads, result.least_memory, message});
  if (status != NQ_OK && (status != NQ_STOPPED || result.count_samples == 0)) return exit_status;
  if (!result.reliable) complain("warning: the sample is too small to trust; raise --seconds");
  if (GIVEN(arguments, JSON))
    print_json(estimate_json(n, &result));
  else
    print_text(n, has_board(arguments), &result);
  return exit_status;
}

const command estimate_command = {
    .name = "estimate",
    .summary = "estimate a count, its time and its memory",
    .usage = "N | --board FILE",
    .details =
        "Runs a random sample of the real work, for 10 seconds by default, and scales it\n"
        "up. It ends within twice that time, at worst with only a rough guess at the cost.\n",
    .example = "  $ nqueens estimate 24 --seconds 60\n",
    .options = WORKER_OPTIONS | TAKES(ENGINE) | TAKES(KERNEL) | TAKES(SPLIT) | TAKES(SECONDS) |
               TAKES(SEED) | TAKES(CORES) | BOARD_OPTIONS,
    .operands = ONE_SIZE,
    .run = run};
