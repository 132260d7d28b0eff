#include <stdlib.h>

#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/results.h"
#include "cli/solutions/solving.h"

static int print_move(nq_move move, nq_square square, const nq_verdict *why, void *from_one) {
  static const char *const names[] = {"place ", "reject", "undo  "};
  const int first = *(const bool *)from_one;
  print("%*s%s (%d, %d)", 2 * square.row, "", names[move], square.row + first,
        square.column + first);
  if (why)
    print(": on the %s of (%d, %d)", nq_fault_name(why->fault), why->first.row + first,
          why->first.column + first);
  if (move == NQ_MOVE_UNDO) print(": row %d has no square left", square.row + 1 + first);
  print("\n");
  return 0;
}

static nq_status find(const arguments *arguments, const solving *solving, int32_t *columns,
                      const nq_options *options, nq_result *result) {
  if (GIVEN(arguments, TRACE))
    return nq_trace(solving->n, print_move, &(bool){arguments->base == NQ_BASE_1}, columns);
  return solving->board ? nq_first_board(solving->board, columns, options, result)
                        : nq_first(solving->n, columns, options, result);
}

static int run(const arguments *arguments) {
  const option_set beside_trace = TAKES(TRACE) | TAKES(FORMAT) | TAKES(BASE);
  if (GIVEN(arguments, TRACE) &&
      (arguments->given & ~beside_trace || arguments->format > NQ_FORMAT_BOARD)) {
    complain("--trace takes only --base, and --format columns or board");
    return EXIT_USAGE;
  }
  solving solving;
  int exit_status = solving_begin(&solving, arguments, "first",
                                  GIVEN(arguments, TRACE) ? NQ_MAX_TRACE_N : NQ_MAX_COLUMNS_N);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  watch watch;
  watch_begin(&watch, arguments, solving.n);
  nq_result result = {.least_memory = (uint64_t)solving.n * sizeof(int32_t) + (10 << 20)};
  int32_t *columns = NULL;
  nq_status status = NQ_ERROR_MEMORY_LIMIT;
  if (!GIVEN(arguments, MEMORY) || watch.options.memory >= result.least_memory) {
    columns = malloc(solving.n * sizeof *columns);
    status =
        columns ? find(arguments, &solving, columns, &watch.options, &result) : NQ_ERROR_MEMORY;
  }
  exit_status = explain_result(&watch, status, &result);
  /* Closing the output tells of any failure. */
  if (status == NQ_OK) nq_sheet_add(solving.output, columns);
  free(columns);
  const int closed = solving_end(&solving, status == NQ_OK);
  report_time(arguments, &result);
  return exit_status == EXIT_SUCCESS ? closed : exit_status;
}

const command first_command = {
    .name = "first",
    .summary = "print one solution",
    .usage = "N | --board FILE",
    .details =
        "Prints the lexicographically first solution for N up to 32, a constructed one for\n"
        "N up to 100000000, or a completion of a board. If there is none, the status is 1.\n",
    .example = "  $ nqueens first 4 --format board\n  . Q . .\n  . . . Q\n  Q . . .\n  . . Q .\n",
    .options = SOLVING_OPTIONS | TAKES(TRACE),
    .formats = SOLUTION_FORMATS,
    .operands = ONE_SIZE,
    .run = run};
