#include <inttypes.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"
#include "cli/watch.h"

static void report_mismatch(const nq_selftest_result *result) {
  char count[NQ_DECIMAL_SIZE];
  char expected[NQ_DECIMAL_SIZE];
  char cpu[QUANTITY_SIZE] = "an unknown CPU";
  if (result->cpu >= 0) (void)snprintf(cpu, sizeof cpu, "CPU %d", result->cpu);
  complain("the %s engine's %s kernel counted %s, not %s, on %s: %s",
           nq_engine_name(result->engine), nq_kernel_name(result->kernel),
           nq_to_decimal(result->count, count), nq_to_decimal(result->expected, expected), cpu,
           result->part);
}

static int run(const arguments *arguments) {
  watch watch;
  watch_begin(&watch, arguments, 0);
  /* The quick test has no measure of progress. */
  if (!GIVEN(arguments, SECONDS) && !GIVEN(arguments, PROGRESS)) watch.style = SHOW_NOTHING;
  nq_selftest_result result;
  nq_status status = nq_selftest(arguments->seconds, arguments->seed, &watch.options, &result);
  int exit_status = watch_end(&watch, (outcome){status, result.warnings, result.threads, 0, NULL});
  if (status == NQ_ERROR_MISMATCH) report_mismatch(&result);
  if (status != NQ_OK && status != NQ_ERROR_MISMATCH) return exit_status;

  char kernels[NAME_LIST_SIZE];
  if (GIVEN(arguments, JSON))
    print_json(json_pack("{sb sI so si sf}", "passed", status == NQ_OK, "comparisons",
                         (json_int_t)result.comparisons, "kernels", usable_kernels_json(),
                         "threads", result.threads, "seconds", result.seconds));
  else if (status == NQ_OK)
    print("passed: %" PRIu64 " comparisons of both engines (%s) on %d thread%s\n",
          result.comparisons, usable_kernels(kernels), result.threads, plural(result.threads));
  return exit_status;
}

const command selftest_command = {
    .name = "selftest",
    .summary = "check every usable kernel on this machine",
    .usage = "",
    .details =
        "Compares each kernel of both engines with the portable one, and the engines with\n"
        "each other, on random parts. With --seconds it keeps every thread busy that long.\n",
    .example = "  $ nqueens selftest --seconds 600\n",
    .options = WORKER_OPTIONS | TAKES(SECONDS) | TAKES(SEED),
    .run = run};
