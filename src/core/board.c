#include "core/board.h"

#include <string.h>

bool nq_board_is_sound(const nq_board *board) {
  if (!board || board->n < 1 || board->n > NQ_MAX_BOARD_N || !NQ_RESERVED_IS_ZERO(board))
    return false;
  for (int row = 0; row < NQ_MAX_BOARD_N; row++) {
    uint64_t squares = row < board->n ? nq_low_bits(board->n) : 0;
    if ((board->queens[row] | board->blocked[row]) & ~squares) return false;
    if (board->queens[row] & board->blocked[row]) return false;
  }
  return true;
}

bool nq_boards_equal(const nq_board *a, const nq_board *b) {
  return a->n == b->n && memcmp(a->queens, b->queens, sizeof a->queens) == 0 &&
         memcmp(a->blocked, b->blocked, sizeof a->blocked) == 0;
}

bool nq_board_is_empty(const nq_board *board) {
  return nq_all_zero(board->queens, board->n) && nq_all_zero(board->blocked, board->n);
}

uint64_t nq_open_squares(const nq_board *board, int row) {
  uint64_t open = nq_low_bits(board->n) & ~board->blocked[row];
  for (int other = 0; other < board->n; other++) {
    const uint64_t queens = other == row ? 0 : board->queens[other];
    const int distance = other < row ? row - other : other - row;
    open &= ~(queens | queens << distance | queens >> distance);
  }
  return open;
}

nq_position nq_board_position(const nq_board *board, int32_t columns[NQ_MAX_BOARD_N]) {
  nq_position position = {.n = board->n, .columns = columns, .board = board};
  for (int row = board->n - 1; row >= 0; row--) {
    const uint64_t queens = board->queens[row];
    columns[row] = queens ? nq_lowest_bit(queens) : -1;
    if (nq_popcount(queens) < 2) continue;
    position.crowded = 1;
    position.extra = (nq_square){row, nq_lowest_bit(queens & (queens - 1))};
  }
  return position;
}

char nq_square_mark(const nq_board *board, int row, int column) {
  if (board->queens[row] >> column & 1) return 'Q';
  return board->blocked[row] >> column & 1 ? '*' : '.';
}

int nq_square_is_safe(const nq_board *board, int row, int column) {
  return nq_board_is_sound(board) && row >= 0 && row < board->n && column >= 0 &&
         column < board->n && !board->queens[row] && nq_open_squares(board, row) >> column & 1;
}

void nq_usable_squares(const nq_board *board, uint64_t squares[NQ_MAX_BOARD_N]) {
  for (int row = 0; row < board->n; row++) {
    const uint64_t queens = board->queens[row];
    squares[row] = nq_open_squares(board, row);
    if (queens) squares[row] &= nq_popcount(queens) == 1 ? queens : 0;
  }
}

nq_square nq_square_image(int n, nq_square square, int symmetry) {
  if (symmetry & NQ_MIRROR_ROWS) square.row = n - 1 - square.row;
  if (symmetry & NQ_MIRROR_COLUMNS) square.column = n - 1 - square.column;
  return symmetry & NQ_TRANSPOSE ? (nq_square){square.column, square.row} : square;
}

unsigned nq_symmetries_of(int n, const uint64_t *squares) {
  unsigned kept = (unsigned)nq_low_bits(NQ_SYMMETRIES);
  for (int row = 0; row < n; row++) {
    for (uint64_t rest = squares[row]; rest; rest &= rest - 1) {
      for (int symmetry = 1; symmetry < NQ_SYMMETRIES; symmetry++) {
        const nq_square image = nq_square_image(n, (nq_square){row, nq_lowest_bit(rest)}, symmetry);
        if (!(squares[image.row] >> image.column & 1)) kept &= ~(1U << symmetry);
      }
    }
  }
  return kept;
}
