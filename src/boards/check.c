#include "boards/check.h"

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
