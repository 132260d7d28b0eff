#include "join/geometry.h"

uint32_t nq_set_to_lines(int n, int parity, nq_set set) {
  uint32_t lines = 0;
  for (unsigned rest = set; rest; rest &= rest - 1)
    lines |= 1U << nq_line_coordinate(n, parity, nq_lowest_bit(rest));
  return lines;
}

nq_set nq_set_from_lines(int n, int parity, uint32_t lines) {
  unsigned set = 0;
  for (int i = 0; i < nq_line_count(n, parity); i++)
    set |= (lines >> nq_line_coordinate(n, parity, i) & 1) << i;
  return (nq_set)set;
}

void nq_quarter_init(nq_quarter *quarter, int n, int colour, int row_parity, nq_set white_rows) {
  int column_parity = row_parity ^ colour;
  quarter->queens = 0;
  quarter->columns = nq_line_count(n, column_parity);
  for (unsigned rows = nq_colour_set(n, row_parity, colour, white_rows); rows; rows &= rows - 1) {
    int r = nq_line_coordinate(n, row_parity, nq_lowest_bit(rows));
    for (int j = 0; j < quarter->columns; j++) {
      int c = nq_line_coordinate(n, column_parity, j);
      quarter->diagonals[quarter->queens][j] =
          nq_bit((r + c) / 2) | nq_bit(n + (r - c + n - 1) / 2);
    }
    quarter->queens++;
  }
}
