#include <stdlib.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/results.h"
#include "cli/solving.h"

typedef struct {
  nq_sheet *sheet;
  uint64_t wanted;
  bool ended; /* by the limit, or by a failure that closing the sheet will tell */
} listing;

static int add_solution(const int32_t *columns, int n, void *user) {
  (void)n;
  listing *l = user;
  l->ended = nq_sheet_add(l->sheet, columns) != NQ_OK || --l->wanted == 0;
  return l->ended;
}

static int run(const arguments *arguments) {
  solving solving;
  int exit_status = solving_begin(&solving, arguments, "list", NQ_MAX_N);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  listing l = {.sheet = solving.sheet,
               .wanted = GIVEN(arguments, LIMIT) ? arguments->limit : UINT64_MAX};
  if (l.wanted == 0) return solving_end(&solving, true);

  watch watch;
  watch_begin(&watch, arguments, solving.n);
  watch.streams = true;
  /* A bar would be drawn among the solutions. */
  if (isatty(STDOUT_FILENO) && !GIVEN(arguments, PROGRESS)) watch.style = SHOW_NOTHING;
  nq_result result;
  nq_status status = solving.board
                         ? nq_list_board(solving.board, add_solution, &l, &watch.options, &result)
                         : nq_list(solving.n, add_solution, &l, &watch.options, &result);
  if (status == NQ_STOPPED && (l.ended || !keep_output_moving())) status = NQ_OK;
  exit_status = explain_result(&watch, status, &result);
  const int closed = solving_end(&solving, result.threads > 0);
  report_time(arguments, &result);
  return exit_status == EXIT_SUCCESS ? closed : exit_status;
}

const command list_command = {
    .name = "list",
    .summary = "print every solution",
    .usage = "N | --board FILE",
    .details =
        "Prints every solution in lexicographic order, for N up to 32, or a board's\n"
        "completions in a repeatable order. --unique keeps the least of each class.\n",
    .example = "  $ nqueens list 4\n  1 3 0 2\n  2 0 3 1\n",
    .options = SOLVING_OPTIONS | TAKES(LIMIT) | TAKES(UNIQUE),
    .operands = ONE_SIZE,
    .run = run};
