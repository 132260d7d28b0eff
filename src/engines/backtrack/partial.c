#include "engines/backtrack/partial.h"

#include <stdlib.h>
#include <string.h>

void nq_partial_of_board(nq_partial *partial, const nq_board *board) {
  *partial = (nq_partial){.columns = nq_low_bits(board->n)};
  for (int row = 0; row < board->n; row++) {
    const uint64_t open = nq_open_squares(board, row);
    const uint64_t queens = board->queens[row];
    if (nq_popcount(queens) != 1 || !(queens & open)) {
      nq_search_add_row(&partial->rest, row, queens ? 0 : open);
      continue;
    }
    partial->column[row] = (uint8_t)nq_lowest_bit(queens);
    partial->columns ^= queens;
  }
}

int nq_count_open_squares(const nq_partial *partial) {
  int open = 0;
  for (int i = 0; i < partial->rest.rows; i++) open += nq_popcount(partial->rest.allowed[i]);
  return open;
}

void nq_place_queen(nq_partial *child, const nq_partial *parent, nq_choice choice) {
  const nq_search_problem *from = &parent->rest;
  const int row = from->row[choice.index];
  for (int i = 0; i < choice.index; i++)
    child->rest.allowed[i] = from->allowed[i] & ~nq_attacked(choice.column, row - from->row[i]);
  memcpy(child->rest.row, from->row, sizeof from->row);
  for (int i = choice.index + 1; i < from->rows; i++) {
    child->rest.row[i - 1] = from->row[i];
    child->rest.allowed[i - 1] = from->allowed[i] & ~nq_attacked(choice.column, from->row[i] - row);
  }
  child->rest.rows = from->rows - 1;
  child->columns = parent->columns & ~nq_bit(choice.column);
  memcpy(child->column, parent->column, sizeof child->column);
  child->column[row] = choice.column;
}

/* The baseline instruction set may lack one, and a call would cost more than this. */
NQ_INLINE int count_squares(uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* The tightest line is the first row with the fewest open squares, unless a column has fewer and
 * at most COUNTED - 1: then it is the first column with the fewest. */
int nq_list_choices(const nq_partial *partial, nq_order order, nq_choice choices[NQ_MAX_ROWS]) {
  enum { COUNTED = 4 };
  const nq_search_problem *rest = &partial->rest;
  uint64_t more_than[COUNTED] = {0}; /* the columns with more than i open squares */
  int least = INT32_MAX;             /* a row's squares, then its index */
  for (int i = 0; i < rest->rows; i++) {
    const uint64_t allowed = rest->allowed[i];
    least = NQ_MIN(least, count_squares(allowed) * NQ_MAX_ROWS + i);
    for (int level = COUNTED - 1; level > 0; level--)
      more_than[level] |= more_than[level - 1] & allowed;
    more_than[0] |= allowed;
  }
  const int fewest = least / NQ_MAX_ROWS;
  if (fewest == 0 || partial->columns & ~more_than[0]) return 0;

  int count = 0;
  for (int squares = 1; order == NQ_TIGHTEST_FIRST && squares < NQ_MIN(fewest, COUNTED);
       squares++) {
    if (!(partial->columns & ~more_than[squares])) continue;
    const int column = nq_lowest_bit(partial->columns & ~more_than[squares]);
    for (int i = 0; count < squares; i++) {
      choices[count] = (nq_choice){(uint8_t)i, (uint8_t)column};
      count += (int)(rest->allowed[i] >> column & 1);
    }
    return count;
  }
  const int index = order == NQ_TIGHTEST_FIRST ? least % NQ_MAX_ROWS : 0;
  for (uint64_t open = rest->allowed[index]; open; open &= open - 1)
    choices[count++] = (nq_choice){(uint8_t)index, (uint8_t)nq_lowest_bit(open)};
  return count;
}
