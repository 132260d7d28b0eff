#include <inttypes.h>
#include <stdlib.h>

#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/terminal.h"
#include "cli/solutions/solving.h"

typedef struct {
  nq_sheet_options options;
  nq_sheet *output;
  int n;
  bool dropped; /* a picture is not written after a failure */
  int exit_status;
} drawing;

static int write_unless_dropped(const char *bytes, size_t size, void *user) {
  return ((const drawing *)user)->dropped ? 0 : print_bytes(bytes, size);
}

static int draw(const nq_position *position, void *user) {
  drawing *d = user;
  const bool is_picture = d->options.format == NQ_FORMAT_SVG;
  if (d->output && d->n != position->n && is_picture) {
    complain("a picture needs boards of one size, but line %" PRIu64 " has n=%d after n=%d",
             position->line, position->n, d->n);
    return d->exit_status = EXIT_USAGE;
  }
  nq_status status = NQ_OK;
  if (d->n != position->n) {
    if (d->output) print("\n");
    nq_sheet_close(d->output);
    d->options.base = position->from_one ? NQ_BASE_1 : NQ_BASE_0;
    status = nq_sheet_open(&d->output, d->n = position->n, write_unless_dropped, d, &d->options);
  }
  if (status == NQ_OK) status = nq_sheet_add_position(d->output, position);
  nq_verdict verdict;
  char text[NQ_VERDICT_SIZE];
  if (status == NQ_OK && !is_picture && nq_check(position, &verdict) == NQ_OK &&
      verdict.fault >= NQ_FAULT_ROW)
    print("%s\n", nq_verdict_text(&verdict, position->from_one, text));
  return d->exit_status = explain_drawing(status, is_picture);
}

static int run(const arguments *arguments) {
  drawing d = {.options = {.format = GIVEN(arguments, FORMAT) ? (nq_format)arguments->format
                                                              : NQ_FORMAT_BOARD,
                           .colour = shows_colour(stdout)}};
  int exit_status = read_boards(arguments, arguments->operand_count ? arguments->operands[0] : "-",
                                TO_DRAW, draw, &d);
  if (exit_status == EXIT_SUCCESS) exit_status = d.exit_status;
  d.dropped = exit_status != EXIT_SUCCESS;
  const nq_status closed = nq_sheet_close(d.output);
  return d.dropped ? exit_status : explain_drawing(closed, true);
}

const command draw_command = {
    .name = "draw",
    .summary = "draw boards as they are, with their attacks",
    .usage = "[FILE]",
    .details =
        "Draws each board in the file or on standard input, even a partial or wrong one.\n"
        "--format is board (the default), in which ! marks an attacked queen, or svg.\n",
    .example =
        "  $ echo 1 -1 -1 1 | nqueens draw\n  . Q!. .\n  . . . .\n  . . . .\n  . Q!. .\n"
        "  the queens at (0, 1) and (3, 1) attack each other along their column\n",
    .options = READING_OPTIONS | TAKES(FORMAT),
    .formats = 1U << NQ_FORMAT_BOARD | 1U << NQ_FORMAT_SVG,
    .operands = OPTIONAL_ONE,
    .run = run};
