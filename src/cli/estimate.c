#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/output.h"
#include "cli/values.h"
#include "cli/watch.h"

static void print_text(int n, const nq_estimate_result *e) {
  char text[3][QUANTITY_SIZE];
  print("Q(%d):%*s%.4g (%.4g to %.4g)\n", n, n < 10 ? 9 : 8, "", e->count.value, e->count.low,
        e->count.high);
  print("Core-seconds: %.4g (%.4g to %.4g)\n", e->core_seconds.value, e->core_seconds.low,
        e->core_seconds.high);
  print("Wall time:    %s (%s to %s) on %d thread%s\n",
        duration_text(e->wall_seconds.value, text[0]), duration_text(e->wall_seconds.low, text[1]),
        duration_text(e->wall_seconds.high, text[2]), e->threads, e->threads == 1 ? "" : "s");
  print("Memory:       at most %s\n", bytes_text((double)e->memory, text[0]));
  print("Samples:      %" PRIu64 " for the count and %" PRIu64
        " for the time (%s, %s); 95%% intervals\n",
        e->count_samples, e->time_samples, nq_engine_name(e->engine), nq_kernel_name(e->kernel));
}

static json_t *estimate_json(int n, const nq_estimate_result *e) {
  return json_pack("{si sf sf sf sf sf sf sf sf sf sI sI sI sb ss ss si sf}", "n", n, "count",
                   e->count.value, "count_low", e->count.low, "count_high", e->count.high,
                   "core_seconds", e->core_seconds.value, "core_seconds_low", e->core_seconds.low,
                   "core_seconds_high", e->core_seconds.high, "wall_seconds", e->wall_seconds.value,
                   "wall_seconds_low", e->wall_seconds.low, "wall_seconds_high",
                   e->wall_seconds.high, "memory_bytes", (json_int_t)e->memory, "count_samples",
                   (json_int_t)e->count_samples, "time_samples", (json_int_t)e->time_samples,
                   "reliable", e->reliable, "engine", nq_engine_name(e->engine), "kernel",
                   nq_kernel_name(e->kernel), "threads", e->threads, "seconds", e->seconds);
}

static int run(const arguments *arguments) {
  int n = 0;
  if (!parse_size(arguments->operands[0], &n, NULL)) return EXIT_USAGE;
  watch watch;
  watch_begin(&watch, arguments, n);
  nq_estimate_result result;
  double seconds = GIVEN(arguments, SECONDS) ? arguments->seconds : 10;
  nq_status status = nq_estimate(n, seconds, arguments->seed, &watch.options, &result);
  int exit_status = watch_end(
      &watch, (outcome){status, result.warnings, result.threads, result.least_memory, NULL});
  if (status != NQ_OK) return exit_status;
  if (!result.reliable) complain("warning: the sample is too small to trust; raise --seconds");
  if (GIVEN(arguments, JSON))
    print_json(estimate_json(n, &result));
  else
    print_text(n, &result);
  return EXIT_SUCCESS;
}

const command estimate_command = {
    .name = "estimate",
    .summary = "estimate a count, its time and its memory",
    .usage = "N",
    .details =
        "Runs a random sample of the real work, for 10 seconds by default, and scales it\n"
        "up. A large N may take longer, since every thread finishes one sample.\n",
    .example = "  $ nqueens estimate 24 --seconds 60\n",
    .options = WORKER_OPTIONS | TAKES(ENGINE) | TAKES(KERNEL) | TAKES(SPLIT) | TAKES(SECONDS) |
               TAKES(SEED),
    .operands = ONE_SIZE,
    .run = run};
