#include <inttypes.h>

#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/results.h"

static void show_wrong(const char *text, void *user) {
  (void)user;
  complain("%s", text);
}

static int run(const arguments *arguments) {
  watch watch;
  watch_begin(&watch, arguments, 0);
  nq_merge_options merge = {.output = arguments->output,
                            .salvage = GIVEN(arguments, SALVAGE),
                            .settle = GIVEN(arguments, SETTLE),
                            .wrong = show_wrong};
  nq_result result;
  nq_status status =
      nq_merge(arguments->operands, arguments->operand_count, &merge, &watch.options, &result);
  if (result.damaged_lines)
    complain("warning: damaged lines skipped: %" PRIu64, result.damaged_lines);
  if (result.conflicts_settled)
    complain("conflicts settled by recounting: %" PRIu64, result.conflicts_settled);
  return report_count(arguments, &watch, status, &result, (count_label){0});
}

const command merge_command = {
    .name = "merge",
    .summary = "add up the journals of shards",
    .usage = "FILE...",
    .details =
        "Prints the count if the journals have every chunk between them, and otherwise\n"
        "names what is missing. The output file keeps any records that it already has.\n",
    .example = "  $ nqueens merge shard-*.journal -o all.journal\n",
    .options = WORKER_OPTIONS | TAKES(OUTPUT) | TAKES(SALVAGE) | TAKES(SETTLE) | TAKES(UNIQUE) |
               TAKES(TIME) | TAKES(TIME_LIMIT),
    .operands = SOME_FILES,
    .run = run};
