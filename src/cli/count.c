#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/counting.h"
#include "cli/values.h"

static int run(const arguments *arguments) {
  int first = 0;
  int last = 0;
  if (!parse_size(arguments->size, &first, &last)) return EXIT_USAGE;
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
    nq_status status = nq_count(n, &watch.options, &result);
    spent += result.seconds;
    count_label label = {.n = n, .name_size = strstr(arguments->size, "..") != NULL};
    exit_status = report_count(arguments, &watch, status, &result, label);
  }
  return exit_status;
}

const command count_command = {
    .name = "count",
    .summary = "count the solutions for one size or a range",
    .usage = "N | A..B",
    .details =
        "Counts the ways to put N queens on an N x N board with no two attacking, for N\n"
        "from 1 to 32. A range prints each size and its count. 'count' may be left out.\n",
    .example = "  $ nqueens count 7..8\n  7 40\n  8 92\n",
    .options = COUNTING_OPTIONS | TAKES(UNIQUE),
    .takes_size = true,
    .run = run};
