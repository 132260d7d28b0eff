#include "boards/check.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/board.h"

nq_verdict nq_attack_from_above(const int32_t *columns, nq_square square) {
  for (int32_t row = 0; row < square.row; row++) {
    const int32_t across = square.column - columns[row];
    if (columns[row] < 0 || (across != 0 && abs(across) != square.row - row)) continue;
    nq_fault line = across > 0 ? NQ_FAULT_DIAGONAL : NQ_FAULT_ANTI_DIAGONAL;
    return (nq_verdict){
        .fault = across ? line : NQ_FAULT_COLUMN, .first = {row, columns[row]}, .second = square};
  }
  return (nq_verdict){0};
}

bool nq_position_is_sound(const nq_position *position) {
  const int n = position->n;
  if (n < 1 || n > NQ_MAX_COLUMNS_N || !position->columns || !NQ_RESERVED_IS_ZERO(position))
    return false;
  for (int row = 0; row < n; row++)
    if (position->columns[row] < -1 || position->columns[row] >= n) return false;
  return true;
}

static bool was_taken(uint64_t *lines, size_t line) {
  const bool taken = lines[line / 64] >> line % 64 & 1;
  lines[line / 64] |= nq_bit((int)(line % 64));
  return taken;
}

/* `lines` has a bit for each of the n columns, then 2n for each kind of diagonal. */
static nq_verdict first_fault(const nq_position *position, uint64_t *lines) {
  const size_t n = position->n;
  nq_verdict verdict = {0};
  for (int32_t row = 0; row < position->n; row++) {
    const nq_square queen = {row, position->columns[row]};
    if (queen.column < 0) {
      if (!verdict.fault) verdict = (nq_verdict){.fault = NQ_FAULT_EMPTY_ROW, .first = queen};
    } else if (was_taken(lines, queen.column) || was_taken(lines, n + row + queen.column) ||
               was_taken(lines, 4 * n + row - queen.column)) {
      return nq_attack_from_above(position->columns, queen);
    } else if (position->crowded && position->extra.row == row) {
      return (nq_verdict){.fault = NQ_FAULT_ROW, .first = queen, .second = position->extra};
    }
  }
  return verdict;
}

nq_status nq_check(const nq_position *position, nq_verdict *verdict) {
  if (!position || !verdict || !nq_position_is_sound(position)) return NQ_ERROR_ARGUMENT;
  if (position->has_stray) {
    *verdict = (nq_verdict){NQ_FAULT_OFF_BOARD, position->stray, .n = position->n};
    return NQ_OK;
  }
  uint64_t few[5] = {0};
  const size_t words = nq_divide_up(5 * (size_t)position->n, 64);
  uint64_t *lines = words <= NQ_LENGTH(few) ? few : calloc(words, sizeof *lines);
  if (!lines) return NQ_ERROR_MEMORY;
  *verdict = first_fault(position, lines);
  if (lines != few) free(lines);
  return NQ_OK;
}

nq_status nq_check_board(const nq_board *board, nq_verdict *verdict) {
  if (!nq_board_is_sound(board)) return NQ_ERROR_ARGUMENT;
  int32_t columns[NQ_MAX_BOARD_N];
  const nq_position position = nq_board_position(board, columns);
  return nq_check(&position, verdict);
}

nq_status nq_check_against(const nq_position *position, int n, const nq_board *board,
                           nq_verdict *verdict) {
  if (n < 0 || (board && (!nq_board_is_sound(board) || (n && n != board->n))))
    return NQ_ERROR_ARGUMENT;
  const nq_status status = nq_check(position, verdict);
  if (status != NQ_OK) return status;
  if (board) n = board->n;
  if (n && n != position->n)
    *verdict = (nq_verdict){.fault = NQ_FAULT_SIZE, .n = position->n, .wanted_n = n};
  /* An empty row comes last, since a caller may accept it. */
  for (int32_t row = 0; board && row < n && verdict->fault <= NQ_FAULT_EMPTY_ROW; row++) {
    const int32_t column = position->columns[row];
    if (column < 0) continue;
    const uint64_t missing = board->queens[row] & ~nq_bit(column);
    if (missing)
      *verdict =
          (nq_verdict){.fault = NQ_FAULT_GIVEN_QUEEN, .first = {row, nq_lowest_bit(missing)}};
    else if (board->blocked[row] >> column & 1)
      *verdict = (nq_verdict){.fault = NQ_FAULT_BLOCKED, .first = {row, column}};
  }
  return NQ_OK;
}

char *nq_verdict_text(const nq_verdict *verdict, int from_one, char text[NQ_VERDICT_SIZE]) {
  const long long first = from_one != 0;
  const long long row = verdict->first.row + first;
  const long long column = verdict->first.column + first;
  const int n = (int)verdict->n;
  const int wanted = (int)verdict->wanted_n;
#define SAY(...) ((void)snprintf(text, NQ_VERDICT_SIZE, __VA_ARGS__), text)
  switch (verdict->fault) {
    case NQ_FAULT_NONE:
      return SAY("valid");
    case NQ_FAULT_EMPTY_ROW:
      return SAY("row %lld has no queen", row);
    case NQ_FAULT_OFF_BOARD:
      return SAY(
          "the queen at (%lld, %lld) is off the board, whose rows and columns run from %lld to "
          "%lld",
          row, column, first, n - 1 + first);
    case NQ_FAULT_SIZE:
      return SAY("the board is %d x %d, but the size must be %d", n, n, wanted);
    case NQ_FAULT_BLOCKED:
      return SAY("the queen at (%lld, %lld) stands on a blocked square", row, column);
    case NQ_FAULT_GIVEN_QUEEN:
      return SAY("the given queen at (%lld, %lld) is missing", row, column);
    case NQ_FAULT_ROW:
    case NQ_FAULT_COLUMN:
    case NQ_FAULT_DIAGONAL:
    case NQ_FAULT_ANTI_DIAGONAL:
      return SAY("the queens at (%lld, %lld) and (%lld, %lld) attack each other along their %s",
                 row, column, verdict->second.row + first, verdict->second.column + first,
                 nq_fault_name(verdict->fault));
  }
  return SAY("unknown fault");
#undef SAY
}
