#include "cli/solutions/solving.h"

#include <stdlib.h>

#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/terminal.h"
#include "cli/results.h"
#include "platform/console.h"

static int take_problem(solving *solving, const arguments *arguments, const char *command,
                        int largest_n) {
  if (has_board(arguments)) {
    const int exit_status = take_one_board(arguments, command, &solving->given);
    if (exit_status != EXIT_SUCCESS) return exit_status;
    char message[NQ_MESSAGE_SIZE];
    if (nq_check_board_options(&solving->given.board, &arguments->library, message) != NQ_OK) {
      relay("", message);
      return EXIT_USAGE;
    }
    note_attack(arguments, &solving->given);
    solving->board = &solving->given.board;
    solving->n = solving->board->n;
    return EXIT_SUCCESS;
  }
  if (GIVEN(arguments, BASE) && arguments->format != NQ_FORMAT_COLUMNS &&
      arguments->format != NQ_FORMAT_SVG && !GIVEN(arguments, TRACE)) {
    complain("--format %s has no numbers, so --base does not apply",
             nq_format_name((nq_format)arguments->format));
    return EXIT_USAGE;
  }
  uint64_t n = 0;
  if (is_too_large(arguments->operands[0], largest_n) ||
      !parse_integer("the board size", arguments->operands[0], 1, largest_n, &n))
    return EXIT_USAGE;
  solving->n = (int)n;
  return EXIT_SUCCESS;
}

static int write_unless_dropped(const char *bytes, size_t size, void *user) {
  return ((const solving *)user)->output ? print_bytes(bytes, size) : 0;
}

int explain_drawing(nq_status status, bool is_picture) {
  if (status == NQ_OK) return EXIT_SUCCESS;
  if (status == NQ_ERROR_MEMORY) return out_of_memory();
  if (status != NQ_ERROR_TOO_LARGE) return EXIT_SYSTEM;
  if (is_picture)
    complain(
        "a picture of over %d squares is too large to open; use another format or fewer boards",
        NQ_MAX_SHEET_SQUARES);
  else
    complain("a grid may be at most %d x %d; use --format columns", NQ_MAX_GRID_N, NQ_MAX_GRID_N);
  return EXIT_USAGE;
}

int solving_begin(solving *solving, const arguments *arguments, const char *command,
                  int largest_n) {
  *solving = (struct solving){.arguments = arguments};
  int exit_status = take_problem(solving, arguments, command, largest_n);
  if (exit_status == EXIT_SUCCESS) {
    const nq_sheet_options options = {.format = (nq_format)arguments->format,
                                      .base = arguments->base,
                                      .colour = shows_colour(stdout),
                                      .board = solving->board};
    exit_status = explain_drawing(
        nq_sheet_open(&solving->output, solving->n, write_unless_dropped, solving, &options),
        arguments->format == NQ_FORMAT_SVG);
  }
  return exit_status;
}

int solving_end(solving *solving, bool keep) {
  nq_sheet *output = solving->output;
  if (!keep) solving->output = NULL;
  return explain_drawing(nq_sheet_close(output), true);
}

typedef struct {
  nq_sheet *output;
  uint64_t wanted;
  bool ended; /* by the limit, or by a failure that closing the output will tell */
} stream;

static int add_solution(const int32_t *columns, int n, void *user) {
  (void)n;
  stream *s = user;
  s->ended = nq_sheet_add(s->output, columns) != NQ_OK || --s->wanted == 0;
  return s->ended;
}

int stream_solutions(const arguments *arguments, const char *command, int largest_n, uint64_t most,
                     solution_source source) {
  solving solving;
  int exit_status = solving_begin(&solving, arguments, command, largest_n);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  stream s = {.output = solving.output, .wanted = most};
  if (most == 0) return solving_end(&solving, true);

  watch watch;
  watch_begin(&watch, arguments, solving.n);
  watch.streams = true;
  /* A bar would be drawn among the solutions. */
  if (console_is_terminal(stdout) && !GIVEN(arguments, PROGRESS)) watch.style = SHOW_NOTHING;
  nq_result result;
  nq_status status = source(&solving, add_solution, &s, &watch.options, &result);
  if (status == NQ_STOPPED && (s.ended || !keep_output_moving())) status = NQ_OK;
  exit_status = explain_result(&watch, status, &result);
  const int closed = solving_end(&solving, result.threads > 0 && status != NQ_NO_SOLUTION);
  report_time(arguments, &result);
  return exit_status == EXIT_SUCCESS ? closed : exit_status;
}
