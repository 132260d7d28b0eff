#include <stdlib.h>
#include <string.h>

#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/counting/default_journal.h"
#include "cli/given_boards.h"
#include "cli/output/messages.h"
#include "cli/output/timeline.h"
#include "cli/results.h"

/* One count after another, under one time limit. */
typedef struct {
  const arguments *arguments;
  count_function count;
  count_label label;
  uint64_t memory_held; /* by the boards that wait */
} series;

static int count_next(series *s, int n, const nq_board *board) {
  watch watch;
  watch_begin(&watch, s->arguments, n);
  watch.warn_if_long = true;
  watch.is_plain_count = !board && !GIVEN(s->arguments, CHECKPOINT);
  if (watch.options.memory) watch.options.memory -= s->memory_held;
  timeline spans = {0};
  watch.options.timeline = s->arguments->timeline ? add_span : NULL;
  watch.options.timeline_user = &spans;
  nq_result result;
  default_journals journals;
  const bool has_default = !GIVEN(s->arguments, CHECKPOINT) && !GIVEN(s->arguments, NO_CHECKPOINT);
  const nq_status status =
      has_default ? count_with_default_journal(s->count, n, board, &watch, &journals, &result)
                  : s->count(n, board, &watch.options, &result);
  const int exit_status = report_count(s->arguments, &watch, status, &result, s->label);
  /* If the total could not be written, the journal is all that has it. */
  if (has_default && exit_status != EXIT_SYSTEM)
    settle_default_journals(&journals, status, &result);
  const bool written =
      !s->arguments->timeline || (!spans.spans && status != NQ_OK) ||
      write_timeline(s->arguments->timeline, &spans, &result, (nq_schedule)watch.options.schedule);
  return written || exit_status ? exit_status : EXIT_SYSTEM;
}

/* The sequence begins with the board of no squares, whose one solution is the empty one. */
static int count_no_queens(const series *s) {
  watch watch;
  watch_begin(&watch, s->arguments, 0);
  const nq_result result = {.count.low = 1, .complete = 1};
  return report_count(s->arguments, &watch, NQ_OK, &result, s->label);
}

static int count_boards(series *s) {
  board_list boards;
  int exit_status = gather_boards(s->arguments,
                                  GIVEN(s->arguments, CHECKPOINT) ? "a journal"
                                  : GIVEN(s->arguments, TIMELINE) ? "a timeline"
                                                                  : NULL,
                                  &boards);
  s->memory_held = boards.size;
  for (size_t at = 0; at < boards.size && exit_status == EXIT_SUCCESS;) {
    given_board given;
    at = unpack_board(&boards, at, &given);
    note_attack(s->arguments, &given);
    exit_status = count_next(s, given.board.n, &given.board);
  }
  free(boards.bytes);
  return exit_status;
}

int run_count(const arguments *arguments, count_function count) {
  series s = {.arguments = arguments, .count = count};
  if (GIVEN(arguments, LABEL) && !GIVEN(arguments, CHECKPOINT)) {
    complain("--label needs --checkpoint, to be written in");
    return EXIT_USAGE;
  }
  if (has_board(arguments)) return count_boards(&s);
  int first = 0;
  int last = 0;
  if (!parse_size(arguments->operands[0], &first, &last)) return EXIT_USAGE;
  s.label.name_size = strstr(arguments->operands[0], "..") != NULL;
  if (s.label.name_size && GIVEN(arguments, CHECKPOINT)) {
    complain("a journal is for one size, so --checkpoint does not apply to a range");
    return EXIT_USAGE;
  }
  if (s.label.name_size && GIVEN(arguments, TIMELINE)) {
    complain("a timeline is of one count, so --timeline does not apply to a range");
    return EXIT_USAGE;
  }
  if (GIVEN(arguments, BASE) || GIVEN(arguments, MARKS)) {
    complain("%s applies only to a board", GIVEN(arguments, BASE) ? "--base" : "--marks");
    return EXIT_USAGE;
  }
  int exit_status = EXIT_SUCCESS;
  for (int n = first; n <= last && exit_status == EXIT_SUCCESS; n++)
    exit_status = n > 0 ? count_next(&s, n, NULL) : count_no_queens(&s);
  return exit_status;
}

static nq_status count_here(int n, const nq_board *board, const nq_options *options,
                            nq_result *result) {
  return board ? nq_count_board(board, options, result) : nq_count(n, options, result);
}

static int run(const arguments *arguments) {
  return run_count(arguments, count_here);
}

const command count_command = {
    .name = "count",
    .summary = "count the solutions for a size, a range or a board",
    .usage = "N | A..B | --board FILE",
    .details =
        "Counts the ways to put N queens on an N x N board with no two attacking, for N\n"
        "from 1 to 32. A range prints each size and its count. 'count' may be left out.\n"
        "With given queens or blocked squares it counts the completions, up to 64 x 64.\n"
        "A count of over five minutes keeps a journal, and the same command resumes it.\n",
    .example =
        "  $ nqueens count 7..8\n  7 40\n  8 92\n  $ nqueens count 8 --queen 4,1 --queen 3,3\n  "
        "2\n",
    .options = COUNTING_OPTIONS | BOARD_OPTIONS | TAKES(UNIQUE) | TAKES(CHECKPOINT) |
               TAKES(NO_CHECKPOINT) | TAKES(SHARD) | TAKES(CHUNKS) | TAKES(LABEL) | TAKES(SPLIT) |
               TAKES(SCHEDULE) | TAKES(TIMELINE),
    .operands = ONE_SIZE,
    .run = run};
