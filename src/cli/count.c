#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/counting.h"
#include "cli/values.h"

int run_count(const arguments *arguments, count_function count) {
  int first = 0;
  int last = 0;
  if (!parse_size(arguments->operands[0], &first, &last)) return EXIT_USAGE;
  const bool is_range = strstr(arguments->operands[0], "..") != NULL;
  if (is_range && GIVEN(arguments, CHECKPOINT)) {
    complain("a journal is for one size, so --checkpoint does not apply to a range");
    return EXIT_USAGE;
  }
  double spent = 0;
  int exit_status = EXIT_SUCCESS;
  for (int n = first; n <= last && exit_status == EXIT_SUCCESS; n++) {
    watch watch;
    watch_begin(&watch, arguments, n);
    watch.warn_if_long = true;
    /* The limit is for the whole range. Zero would mean none. */
    if (GIVEN(arguments, TIME_LIMIT))
      watch.options.time_limit = fmax(watch.options.time_limit - spent, DBL_MIN);
    nq_result result;
    nq_status status = count(n, &watch.options, &result);
    spent += result.seconds;
    count_label label = {.name_size = is_range};
    exit_status = report_count(arguments, &watch, status, &result, label);
  }
  return exit_status;
}

static int run(const arguments *arguments) {
  return run_count(arguments, nq_count);
}

const command count_command = {
    .name = "count",
    .summary = "count the solutions for one size or a range",
    .usage = "N | A..B",
    .details =
        "Counts the ways to put N queens on an N x N board with no two attacking, for N\n"
        "from 1 to 32. A range prints each size and its count. 'count' may be left out.\n",
    .example = "  $ nqueens count 7..8\n  7 40\n  8 92\n",
    .options = COUNTING_OPTIONS | TAKES(UNIQUE) | TAKES(CHECKPOINT) | TAKES(SHARD),
    .operands = ONE_SIZE,
    .run = run};
