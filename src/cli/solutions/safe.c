#include <stdlib.h>

#include "cli/command.h"
#include "cli/given_boards.h"
#include "cli/output/json.h"
#include "cli/output/print.h"

static void draw_safe_squares(const nq_board *board) {
  for (int row = 0; row < board->n; row++) {
    for (int column = 0; column < board->n; column++) {
      char mark = nq_square_is_safe(board, row, column) ? '+' : '.';
      if (board->blocked[row] >> column & 1) mark = '*';
      if (board->queens[row] >> column & 1) mark = 'Q';
      print("%c%c", mark, column + 1 < board->n ? ' ' : '\n');
    }
  }
}

static json_t *safe_squares_json(const given_board *given) {
  const int n = given->board.n;
  json_t *squares = json_array();
  for (int i = 0; i < n * n; i++)
    if (nq_square_is_safe(&given->board, i / n, i % n))
      squares =
          json_append(squares, json_pack("[ii]", i / n + given->from_one, i % n + given->from_one));
  return json_pack("{si so}", "n", n, "safe_squares", squares);
}

/* The nearest queen that attacks the square, and along which line. */
static nq_verdict find_attacker(const nq_board *board, nq_square square) {
  for (int distance = 1; distance < board->n; distance++) {
    for (int direction = 0; direction < 9; direction++) {
      const int down = direction / 3 - 1;
      const int right = direction % 3 - 1;
      const nq_square at = {square.row + down * distance, square.column + right * distance};
      if (at.row < 0 || at.row >= board->n || at.column < 0 || at.column >= board->n ||
          direction == 4 || !(board->queens[at.row] >> at.column & 1))
        continue;
      const nq_fault slanted = down == right ? NQ_FAULT_DIAGONAL : NQ_FAULT_ANTI_DIAGONAL;
      return (nq_verdict){.fault = !down    ? NQ_FAULT_ROW
                                   : !right ? NQ_FAULT_COLUMN
                                            : slanted,
                          .first = at};
    }
  }
  return (nq_verdict){0};
}

static int answer(const arguments *arguments, const given_board *given, nq_square square) {
  const nq_board *board = &given->board;
  const bool safe = nq_square_is_safe(board, square.row, square.column);
  const nq_verdict attack = find_attacker(board, square);
  const nq_square queen = {attack.first.row + given->from_one,
                           attack.first.column + given->from_one};
  const char *cause = NULL;
  if (board->blocked[square.row] >> square.column & 1) cause = "blocked";
  if (board->queens[square.row] >> square.column & 1) cause = "occupied";
  if (GIVEN(arguments, JSON))
    print_json(json_pack(
        "{sb ss? so}", "safe", safe, "cause", cause ? cause : nq_fault_name(attack.fault), "queen",
        attack.fault && !cause ? json_pack("[ii]", queen.row, queen.column) : json_null()));
  else if (safe)
    print("safe\n");
  else if (cause)
    print("not safe: the square is %s\n", cause);
  else
    print("not safe: the queen at (%d, %d) attacks it along their %s\n", queen.row, queen.column,
          nq_fault_name(attack.fault));
  return safe ? EXIT_SUCCESS : EXIT_NO;
}

static int run(const arguments *arguments) {
  given_board given;
  const int exit_status = take_one_board(arguments, "safe", &given);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  uint64_t asked[NQ_MAX_BOARD_N] = {0};
  if (!mark_squares("--square", &arguments->asked, given.from_one, given.board.n, asked))
    return EXIT_USAGE;
  note_attack(arguments, &given);
  for (int row = 0; row < given.board.n; row++)
    if (asked[row]) return answer(arguments, &given, (nq_square){row, __builtin_ctzll(asked[row])});
  if (GIVEN(arguments, JSON))
    print_json(safe_squares_json(&given));
  else
    draw_safe_squares(&given.board);
  return EXIT_SUCCESS;
}

const command safe_command = {
    .name = "safe",
    .summary = "say whether a square is safe, and why not",
    .usage = "N | --board FILE",
    .details =
        "Says whether a queen could stand on --square. If not, it names the nearest attacker,\n"
        "and the status is 1. Without --square it draws the board, with + on each safe square.\n",
    .example =
        "  $ nqueens safe 8 --queen d4 --square g7\n"
        "  not safe: the queen at (4, 3) attacks it along their anti-diagonal\n",
    .options = BOARD_OPTIONS | TAKES(SQUARE) | TAKES(JSON),
    .operands = ONE_SIZE,
    .run = run};
