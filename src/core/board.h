/* What every part needs to know of a board. */
#ifndef NQ_CORE_BOARD_H
#define NQ_CORE_BOARD_H

#include "nqueens.h"
#include "platform/bits.h"

/* What a queen attacks in a row that is `distance` away, 0 < distance < 64. */
static inline uint64_t nq_attacked(int column, int distance) {
  uint64_t queen = nq_bit(column);
  return queen | queen << distance | queen >> distance;
}

/* False for NULL, a mark off the board, or a queen on a blocked square. */
bool nq_board_is_sound(const nq_board *board);

bool nq_boards_equal(const nq_board *a, const nq_board *b);
bool nq_board_is_empty(const nq_board *board);

/* The squares of a row that are not blocked, and that no queen of another row attacks. */
uint64_t nq_open_squares(const nq_board *board, int row);

/* By row, the open squares, which in a row with a queen are that queen's at most. */
void nq_usable_squares(const nq_board *board, uint64_t squares[NQ_MAX_BOARD_N]);

/* A symmetry is a sum of these. The mirrors come first. */
enum {
  NQ_MIRROR_ROWS = 1,
  NQ_MIRROR_COLUMNS = 2,
  NQ_MIRROR_BOTH = 3,
  NQ_TRANSPOSE = 4,
  NQ_SYMMETRIES = 8
};

nq_square nq_square_image(int n, nq_square square, int symmetry);

/* Bit s is set if symmetry s takes these squares to themselves. */
unsigned nq_symmetries_of(int n, const uint64_t *squares);

/* The result points to both arguments. */
nq_position nq_board_position(const nq_board *board, int32_t columns[NQ_MAX_BOARD_N]);

/* '.', 'Q' or '*' */
char nq_square_mark(const nq_board *board, int row, int column);

#endif
