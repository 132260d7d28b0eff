#include <inttypes.h>
#include <stdlib.h>

#include "cli/boards.h"
#include "cli/cli.h"
#include "cli/output.h"
#include "cli/seen.h"

typedef struct {
  const arguments *arguments;
  int exit_status;
  bool noted;
  bool failed; /* the checking itself, not a board */
  int n;       /* with --all */
  seen_set seen;
} checking;

static json_t *verdict_json(const nq_position *position, const nq_verdict *verdict,
                            uint64_t earlier) {
  const int first = position->from_one;
  const nq_square a = verdict->first;
  const nq_square b = verdict->second;
  return json_pack(
      "{si sI sb ss? so so so}", "n", position->n, "line", (json_int_t)position->line, "valid",
      !verdict->fault, "fault", fault_name(verdict->fault), "row",
      verdict->fault == NQ_FAULT_EMPTY_ROW ? json_integer(a.row + first) : json_null(), "queens",
      verdict->fault >= NQ_FAULT_ROW ? json_pack("[[ii][ii]]", a.row + first, a.column + first,
                                                 b.row + first, b.column + first)
                                     : json_null(),
      "duplicate_of_line", earlier ? json_integer((json_int_t)earlier) : json_null());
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

static int check(const nq_position *position, void *user) {
  checking *c = user;
  const bool all = GIVEN(c->arguments, ALL);
  if (all && c->n && c->n != position->n) {
    complain("--all needs boards of one size, but line %" PRIu64 " has n=%d after n=%d",
             position->line, position->n, c->n);
    return fail(c, EXIT_USAGE);
  }
  c->n = position->n;
  note_if_no_queen(c, position);
  nq_verdict verdict;
  uint64_t earlier = 0;
  if (nq_check(position, &verdict) != NQ_OK ||
      (all && !verdict.fault && !seen_add(&c->seen, position, &earlier)))
    return fail(c, out_of_memory());
  if (verdict.fault == NQ_FAULT_EMPTY_ROW && GIVEN(c->arguments, PARTIAL))
    verdict.fault = NQ_FAULT_NONE;
  if (verdict.fault || earlier) c->exit_status = EXIT_NO;

  char text[FAULT_TEXT_SIZE];
  if (GIVEN(c->arguments, JSON))
    print_json(verdict_json(position, &verdict, earlier));
  else if (earlier)
    print("duplicate of the board on line %" PRIu64 "\n", earlier);
  else
    print("%s\n", verdict.fault ? fault_text(&verdict, position->from_one, text) : "valid");
  return output_failed() ? fail(c, EXIT_SYSTEM) : 0;
}

static void report_missing(checking *c) {
  const uint64_t distinct = c->seen.count;
  nq_uint128 total = {0};
  const bool known = nq_known_count(c->n, 0, &total) != NQ_REFERENCE_NONE;
  const nq_uint128 missing = {total.low - distinct, total.high - (total.low < distinct)};
  if (!known || missing.low || missing.high) c->exit_status = EXIT_NO;
  char text[2][NQ_DECIMAL_SIZE];
  nq_to_decimal(missing, text[0]);
  if (GIVEN(c->arguments, JSON))
    print_json(json_pack("{si ss ss?}", "n", c->n, "distinct",
                         nq_to_decimal((nq_uint128){distinct, 0}, text[1]), "missing",
                         known ? text[0] : NULL));
  else if (known)
    print("%" PRIu64 " of the %s solutions for n=%d; %s missing\n", distinct,
          nq_to_decimal(total, text[1]), c->n, text[0]);
  else
    print("%" PRIu64 " of the solutions for n=%d; nobody knows how many are missing\n", distinct,
          c->n);
}

static int run(const arguments *arguments) {
  checking c = {.arguments = arguments};
  const char *path = arguments->operand_count ? arguments->operands[0] : "-";
  const int exit_status = read_boards(arguments, path, check, &c);
  if (exit_status == EXIT_SUCCESS && !c.failed && GIVEN(arguments, ALL)) report_missing(&c);
  free(c.seen.entries);
  return exit_status == EXIT_SUCCESS ? c.exit_status : exit_status;
}

const command check_command = {
    .name = "check",
    .summary = "say whether boards are solutions",
    .usage = "[FILE]",
    .details =
        "Prints 'valid' or the first fault, for each board in the file or on standard\n"
        "input: grids, 0/1 matrices, lists of columns or squares, or a CSPLib file.\n"
        "A fault is status 1.\n",
    .example =
        "  $ echo 1 3 2 0 | nqueens check\n"
        "  the queens at (1, 3) and (2, 2) attack each other along their anti-diagonal\n",
    .options = TAKES(BASE) | TAKES(MARKS) | TAKES(PARTIAL) | TAKES(ALL) | TAKES(JSON),
    .operands = OPTIONAL_ONE,
    .run = run};
