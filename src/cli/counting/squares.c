#include <stdlib.h>

#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/counting/heat_map.h"
#include "cli/given_boards.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/terminal.h"
#include "cli/results.h"

static void print_csv(const square_counts *squares) {
  char text[NQ_DECIMAL_SIZE];
  for (int i = 0; i < squares->rows * squares->n; i++)
    print("%s%s", nq_to_decimal(squares->counts[i], text), (i + 1) % squares->n ? "," : "\n");
}

static json_t *squares_json(const square_counts *squares, bool one_row, const nq_result *result) {
  json_t *rows = json_array();
  for (int row = 0; row < squares->rows; row++) {
    json_t *counts = json_array();
    for (int column = 0; column < squares->n; column++)
      counts = json_append(counts, decimal_json(squares->counts[row * squares->n + column]));
    rows = json_append(rows, counts);
  }
  return json_pack("{si so so so sf sf}", "n", squares->n, "count", decimal_json(squares->total),
                   "row", one_row ? json_integer(squares->first_row) : json_null(), "squares", rows,
                   "seconds", result->seconds, "cpu_seconds", result->cpu_seconds);
}

static void print_squares(const arguments *arguments, const square_counts *squares,
                          const nq_result *result) {
  if (GIVEN(arguments, JSON) || arguments->format == NQ_FORMAT_JSON)
    print_json(squares_json(squares, GIVEN(arguments, ROW), result));
  else if (GIVEN(arguments, CSV) || arguments->format == FORMAT_CSV)
    print_csv(squares);
  else if (arguments->format == NQ_FORMAT_SVG)
    print_heat_map(squares);
  else
    print_count_grid(squares, shows_colour(stdout));
}

static int run(const arguments *arguments) {
  static nq_uint128 counts[NQ_MAX_BOARD_N * NQ_MAX_BOARD_N];
  given_board given;
  if (!has_board(arguments) && !parse_size(arguments->operands[0], &(int){0}, NULL))
    return EXIT_USAGE;
  int exit_status = take_one_board(arguments, "squares", &given);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  const int n = given.board.n;
  const int first = given.from_one;
  const bool one_row = GIVEN(arguments, ROW);
  const int row = one_row ? (int)arguments->row - first : 0;
  if (row < 0 || row >= n) {
    complain("--row %d is off the board, whose rows run from %d to %d", row + first, first,
             n - 1 + first);
    return EXIT_USAGE;
  }
  note_attack(arguments, &given);
  watch watch;
  watch_begin(&watch, arguments, n);
  watch.warn_if_long = true;
  nq_result result;
  const nq_status status =
      nq_count_squares(&given.board, one_row ? row : NQ_ALL_ROWS, counts, &watch.options, &result);
  exit_status = explain_result(&watch, status, &result);
  if (status == NQ_OK)
    print_squares(arguments,
                  &(square_counts){n, one_row ? 1 : n, row + first, first, counts, result.count},
                  &result);
  report_time(arguments, &result);
  return exit_status;
}

const command squares_command = {
    .name = "squares",
    .summary = "count the solutions with a queen on each square",
    .usage = "N | --board FILE",
    .details =
        "Prints, for each square, how many solutions have a queen there. Each row and column\n"
        "is checked to add up to the count. --format is board (the default), csv, json or svg.\n",
    .example = "  $ nqueens squares 8 --row 0\n   4  8 16 18 18 16  8  4\n",
    .options = COUNTING_OPTIONS | BOARD_OPTIONS | TAKES(ROW) | TAKES(FORMAT) | TAKES(CSV),
    .formats = (2U << FORMAT_CSV) - 1,
    .operands = ONE_SIZE,
    .run = run};
