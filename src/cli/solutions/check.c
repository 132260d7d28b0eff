#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/given_boards.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/results.h"
#include "cli/watch.h"

typedef struct {
  const arguments *arguments;
  given_board given; /* that every board must complete, if its size is not 0 */
  nq_grader *grader; /* NULL until the size of that board is known */
  int first_n;       /* of the first answer, or 0 */
  int exit_status;   /* of a failure of the checking itself, and not of a board */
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

/* With --queen or --block and no --size, `n` is that of the first answer. Returns the exit status.
 */
static int open_grader(checking *c, int n) {
  const arguments *a = c->arguments;
  if (GIVEN(a, QUEEN) || GIVEN(a, BLOCK)) {
    if (n > NQ_MAX_BOARD_N)
      complain("a board to complete may be at most %d x %d", NQ_MAX_BOARD_N, NQ_MAX_BOARD_N);
    if (n > NQ_MAX_BOARD_N || !board_of_squares(a, n, &c->given)) return EXIT_USAGE;
  }
  const nq_assignment_rules rules = {(int)a->size, c->given.board.n ? &c->given.board : NULL,
                                     GIVEN(a, PARTIAL), GIVEN(a, ALL), .unique = GIVEN(a, UNIQUE)};
  char message[NQ_MESSAGE_SIZE];
  const nq_status status = nq_grader_open(&c->grader, &rules, message);
  if (status == NQ_ERROR_MEMORY) return out_of_memory();
  if (status != NQ_OK) relay("", message);
  return status == NQ_OK ? EXIT_SUCCESS : EXIT_USAGE;
}

static int check(const nq_position *position, void *user) {
  checking *c = user;
  if (!c->grader && (c->exit_status = open_grader(c, position->n)) != EXIT_SUCCESS) return 1;
  if (!c->first_n) c->first_n = position->n;
  nq_verdict verdict;
  uint64_t earlier = 0;
  const nq_status status = nq_grader_add(c->grader, position, &verdict, &earlier);
  if (status == NQ_ERROR_INPUT)
    complain("--all needs boards of one size, but line %" PRIu64
             " has n=%d after n=%d; --size makes that a fault",
             position->line, position->n, c->first_n);
  if (status != NQ_OK)
    return c->exit_status = status == NQ_ERROR_INPUT ? EXIT_USAGE : out_of_memory();

  char text[NQ_VERDICT_SIZE];
  if (GIVEN(c->arguments, JSON))
    print_json(verdict_json(position, &verdict, earlier));
  else if (earlier)
    print("duplicate of the board on line %" PRIu64 "%s\n", earlier,
          GIVEN(c->arguments, UNIQUE) ? ", up to symmetry" : "");
  else
    print("%s\n", nq_verdict_text(&verdict, position->from_one, text));
  return c->exit_status = output_failed() ? EXIT_SYSTEM : EXIT_SUCCESS;
}

static void print_missing(const checking *c, const nq_grade *grade) {
  char text[2][NQ_DECIMAL_SIZE];
  const char *what = c->given.board.n              ? "completions"
                     : GIVEN(c->arguments, UNIQUE) ? "unique solutions"
                                                   : "solutions";
  nq_to_decimal(grade->missing, text[0]);
  if (GIVEN(c->arguments, JSON))
    print_json(json_pack("{si so ss?}", "n", grade->n, "distinct",
                         decimal_json((nq_uint128){grade->distinct, 0}), "missing",
                         grade->is_total_known ? text[0] : NULL));
  else if (grade->is_total_known)
    print("%" PRIu64 " of the %s %s for n=%d; %s missing\n", grade->distinct,
          nq_to_decimal(grade->total, text[1]), what, grade->n, text[0]);
  else
    print("%" PRIu64 " of the %s for n=%d; nobody knows how many are missing\n", grade->distinct,
          what, grade->n);
}

static int conclude(const checking *c) {
  watch watch;
  watch_begin(&watch, c->arguments, c->given.board.n);
  watch.warn_if_long = true;
  nq_grade grade;
  nq_result result;
  const nq_status status = nq_grader_finish(c->grader, &grade, &watch.options, &result);
  const int exit_status = explain_result(&watch, status, &result);
  if (status != NQ_OK) return exit_status;
  /* The answer "[]" claims that there is no solution. */
  if (GIVEN(c->arguments, ALL))
    print_missing(c, &grade);
  else if (!c->first_n && GIVEN(c->arguments, JSON))
    print_json(json_pack("{si sb ss?}", "n", grade.n, "valid", grade.passed, "fault",
                         grade.passed ? NULL : "no_board"));
  else if (!c->first_n)
    print("%s\n", grade.passed ? "valid" : "no board is given, but there is a solution");
  return grade.passed ? EXIT_SUCCESS : EXIT_NO;
}

static int take_assignment(checking *c, const char *path) {
  const arguments *a = c->arguments;
  if (GIVEN(a, UNIQUE) && has_board(a)) {
    complain("a board has no symmetry to assume, so --unique does not apply");
    return EXIT_USAGE;
  }
  if (!GIVEN(a, BOARD))
    return a->size || !has_board(a) ? open_grader(c, (int)a->size) : EXIT_SUCCESS;
  if (strcmp(path, "-") == 0 && strcmp(a->board_file, "-") == 0) {
    complain("--board and the answers cannot both come from standard input");
    return EXIT_USAGE;
  }
  const int exit_status = take_one_board(a, "--board", &c->given);
  return exit_status == EXIT_SUCCESS ? open_grader(c, c->given.board.n) : exit_status;
}

static int run(const arguments *given) {
  checking c = {.arguments = given};
  const char *path = given->operand_count ? given->operands[0] : "-";
  int exit_status = take_assignment(&c, path);
  /* The size of --board settles doubts as --size does. */
  arguments sized = *given;
  if (GIVEN(given, BOARD)) sized.size = c.given.board.n;
  if (exit_status == EXIT_SUCCESS) exit_status = read_boards(&sized, path, TO_CHECK, check, &c);
  if (exit_status == EXIT_SUCCESS) exit_status = c.exit_status ? c.exit_status : conclude(&c);
  nq_grader_close(c.grader);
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
