#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/given_boards.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/results.h"
#include "cli/solutions/seen.h"
#include "cli/watch.h"

typedef struct {
  const arguments *arguments;
  int exit_status;
  bool noted;
  bool failed;       /* the checking itself, not a board */
  int n;             /* that every board must have, or 0 */
  given_board given; /* that every board must complete, if its size is not 0 */
  uint64_t boards;
  seen_set seen;
} checking;

static json_t *verdict_json(const nq_position *position, const nq_verdict *verdict,
                            uint64_t earlier) {
  const json_int_t first = position->from_one;
  const nq_fault fault = verdict->fault;
  const nq_square a = verdict->first;
  const nq_square b = verdict->second;
  return json_pack(
      "{si sI sb ss? so so so so}", "n", position->n, "line", (json_int_t)position->line, "valid",
      !fault, "fault", nq_fault_name(fault), "row",
      fault == NQ_FAULT_EMPTY_ROW ? json_integer(a.row + first) : json_null(), "queens",
      fault >= NQ_FAULT_ROW && fault <= NQ_FAULT_ANTI_DIAGONAL
          ? json_pack("[[II][II]]", a.row + first, a.column + first, b.row + first,
                      b.column + first)
          : json_null(),
      "duplicate_of_line", earlier ? json_integer((json_int_t)earlier) : json_null(), "square",
      fault >= NQ_FAULT_OFF_BOARD && fault != NQ_FAULT_SIZE
          ? json_pack("[II]", a.row + first, a.column + first)
          : json_null());
}

static int fail(checking *c, int exit_status) {
  c->exit_status = exit_status;
  c->failed = true;
  return 1;
}

static void note_if_no_queen(checking *c, const nq_position *position) {
  for (int row = 0; row < position->n; row++)
    if (position->columns[row] >= 0) return;
  if (!c->noted && !GIVEN(c->arguments, MARKS))
    complain("note: the board on line %" PRIu64
             " has no queen; if another character stands for one, name it with --marks",
             position->line);
  c->noted = true;
}

static const nq_board *board_to_complete(const checking *c) {
  return c->given.board.n ? &c->given.board : NULL;
}

/* With --queen or --block and no --size, the first board shows the size. */
static bool settle_size(checking *c, int n) {
  c->n = n;
  if (!GIVEN(c->arguments, QUEEN) && !GIVEN(c->arguments, BLOCK)) return true;
  if (n <= NQ_MAX_BOARD_N) return board_of_squares(c->arguments, n, &c->given);
  complain("a board to complete may be at most %d x %d", NQ_MAX_BOARD_N, NQ_MAX_BOARD_N);
  return false;
}

static int check(const nq_position *position, void *user) {
  checking *c = user;
  const arguments *a = c->arguments;
  const bool all = GIVEN(a, ALL);
  if (!c->n && (all || has_board(a)) && !settle_size(c, position->n)) return fail(c, EXIT_USAGE);
  if (all && c->n != position->n && !GIVEN(a, SIZE) && !has_board(a)) {
    complain("--all needs boards of one size, but line %" PRIu64
             " has n=%d after n=%d; --size makes that a fault",
             position->line, position->n, c->n);
    return fail(c, EXIT_USAGE);
  }
  c->boards++;
  if (!position->has_stray) note_if_no_queen(c, position);
  nq_verdict verdict;
  uint64_t earlier = 0;
  if (nq_check_against(position, c->n, board_to_complete(c), &verdict) != NQ_OK ||
      (all && !verdict.fault && !seen_add(&c->seen, position, &earlier)))
    return fail(c, out_of_memory());
  if (verdict.fault == NQ_FAULT_EMPTY_ROW && GIVEN(a, PARTIAL)) verdict.fault = NQ_FAULT_NONE;
  if (verdict.fault || earlier) c->exit_status = EXIT_NO;

  char text[NQ_VERDICT_SIZE];
  if (GIVEN(a, JSON))
    print_json(verdict_json(position, &verdict, earlier));
  else if (earlier)
    print("duplicate of the board on line %" PRIu64 "%s\n", earlier,
          GIVEN(a, UNIQUE) ? ", up to symmetry" : "");
  else
    print("%s\n", nq_verdict_text(&verdict, position->from_one, text));
  return output_failed() ? fail(c, EXIT_SYSTEM) : 0;
}

static int report_missing(checking *c) {
  const uint64_t distinct = c->seen.count;
  const bool unique = GIVEN(c->arguments, UNIQUE);
  nq_result total = {0};
  bool known = true;
  if (board_to_complete(c)) {
    watch watch;
    watch_begin(&watch, c->arguments, c->n);
    watch.warn_if_long = true;
    const nq_status status = nq_count_board(&c->given.board, &watch.options, &total);
    const int exit_status = explain_result(&watch, status, &total);
    if (status != NQ_OK) return exit_status;
  } else {
    known = nq_known_count(c->n, unique, &total.count) != NQ_REFERENCE_NONE;
  }
  const nq_uint128 missing = {total.count.low - distinct,
                              total.count.high - (total.count.low < distinct)};
  char text[2][NQ_DECIMAL_SIZE];
  const char *what = board_to_complete(c) ? "completions"
                     : unique             ? "unique solutions"
                                          : "solutions";
  nq_to_decimal(missing, text[0]);
  if (GIVEN(c->arguments, JSON))
    print_json(json_pack("{si ss ss?}", "n", c->n, "distinct",
                         nq_to_decimal((nq_uint128){distinct, 0}, text[1]), "missing",
                         known ? text[0] : NULL));
  else if (known)
    print("%" PRIu64 " of the %s %s for n=%d; %s missing\n", distinct,
          nq_to_decimal(total.count, text[1]), what, c->n, text[0]);
  else
    print("%" PRIu64 " of the %s for n=%d; nobody knows how many are missing\n", distinct, what,
          c->n);
  return !known || missing.low || missing.high ? EXIT_NO : c->exit_status;
}

/* The answer "[]" claims that there is no solution. */
static int check_empty_answer(const checking *c) {
  int32_t columns[NQ_MAX_BOARD_N];
  nq_result result;
  /* From n=4 the empty board always has one. */
  const nq_status status = board_to_complete(c)
                               ? nq_first_board(&c->given.board, columns, NULL, &result)
                           : c->n < 4 ? nq_first(c->n, columns, NULL, &result)
                                      : NQ_OK;
  if (status != NQ_OK && status != NQ_NO_SOLUTION) {
    relay("", nq_status_text(status));
    return EXIT_SYSTEM;
  }
  const bool valid = status == NQ_NO_SOLUTION;
  if (GIVEN(c->arguments, JSON))
    print_json(
        json_pack("{si sb ss?}", "n", c->n, "valid", valid, "fault", valid ? NULL : "no_board"));
  else
    print("%s\n", valid ? "valid" : "no board is given, but there is a solution");
  return valid ? EXIT_SUCCESS : EXIT_NO;
}

static int take_assignment(checking *c, const char *path) {
  const arguments *a = c->arguments;
  if (GIVEN(a, UNIQUE) && (has_board(a) || !GIVEN(a, ALL))) {
    complain(has_board(a) ? "a board has no symmetry to assume, so --unique does not apply"
                          : "--unique needs --all");
    return EXIT_USAGE;
  }
  if (!GIVEN(a, BOARD)) return !a->size || settle_size(c, (int)a->size) ? EXIT_SUCCESS : EXIT_USAGE;
  if (strcmp(path, "-") == 0 && strcmp(a->board_file, "-") == 0) {
    complain("--board and the answers cannot both come from standard input");
    return EXIT_USAGE;
  }
  const int exit_status = take_one_board(a, "--board", &c->given);
  c->n = c->given.board.n;
  return exit_status;
}

static int run(const arguments *given) {
  checking c = {.arguments = given, .seen.up_to_symmetry = GIVEN(given, UNIQUE)};
  const char *path = given->operand_count ? given->operands[0] : "-";
  int exit_status = take_assignment(&c, path);
  /* The size of --board settles doubts as --size does. */
  arguments sized = *given;
  sized.size = c.n;
  if (exit_status == EXIT_SUCCESS) exit_status = read_boards(&sized, path, TO_CHECK, check, &c);
  if (exit_status == EXIT_SUCCESS)
    exit_status = c.failed            ? c.exit_status
                  : GIVEN(given, ALL) ? report_missing(&c)
                  : c.boards == 0     ? check_empty_answer(&c)
                                      : c.exit_status;
  seen_free(&c.seen);
  return exit_status;
}

const command check_command = {
    .name = "check",
    .summary = "say whether boards are solutions",
    .usage = "[FILE]",
    .details =
        "Prints 'valid' or the first fault, for each board in the file or on standard\n"
        "input: grids, 0/1 matrices, lists of columns or squares, or a CSPLib file.\n"
        "--size, --board, --queen and --block state the assignment. A fault is status 1.\n",
    .example =
        "  $ echo 1 3 2 0 | nqueens check\n"
        "  the queens at (1, 3) and (2, 2) attack each other along their anti-diagonal\n",
    .options = BOARD_OPTIONS | TAKES(PARTIAL) | TAKES(ALL) | TAKES(UNIQUE) | TAKES(JSON),
    .operands = OPTIONAL_ONE,
    .run = run};
