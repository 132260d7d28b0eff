#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/results.h"

static bool on_board(const char *what, uint32_t lines, int n) {
  if ((uint64_t)lines >> n == 0) return true;
  complain("%s lists %d, but lines run from 0 to %d", what, 31 - __builtin_clz(lines), n - 1);
  return false;
}

static int run(const arguments *arguments) {
  int n = 0;
  if (!parse_size(arguments->operands[0], &n, NULL)) return EXIT_USAGE;
  if (!GIVEN(arguments, ROWS)) {
    complain("slice needs --rows, such as --rows 0,3,4,7");
    return EXIT_USAGE;
  }
  if (!on_board("--rows", arguments->rows, n) || !on_board("--columns", arguments->columns, n))
    return EXIT_USAGE;
  const bool is_cell = GIVEN(arguments, COLUMNS);
  json_t *fields = json_pack("{so so}", "rows", lines_json(arguments->rows), "columns",
                             is_cell ? lines_json(arguments->columns) : json_null());
  if (!fields) return out_of_memory();

  watch watch;
  watch_begin(&watch, arguments, n);
  watch.warn_if_long = watch.is_part = true;
  nq_result result;
  nq_status status =
      is_cell ? nq_count_cell(n, arguments->rows, arguments->columns, &watch.options, &result)
              : nq_count_slice(n, arguments->rows, &watch.options, &result);
  return report_count(arguments, &watch, status, &result, (count_label){.fields = fields});
}

const command slice_command = {
    .name = "slice",
    .summary = "count a small part that any program can check",
    .usage = "N --rows LIST [--columns LIST]",
    .details =
        "Counts the solutions whose queens on white squares (row + column even) stand in\n"
        "exactly these rows, and columns if given. Rows and columns start at 0.\n",
    .example = "  $ nqueens slice 12 --rows 3,4,5,6,7,10\n  41\n",
    .options = COUNTING_OPTIONS | TAKES(ROWS) | TAKES(COLUMNS),
    .operands = ONE_SIZE,
    .run = run};
