#include "boards/drawing/figure.h"

#include <stdlib.h>
#include <string.h>

#include "core/board.h"

/* `latest` has a queen's index for each row, column and diagonal, in 2n places for each kind. */
static void add_queen(nq_figure *figure, int32_t *latest, int32_t n, nq_square square,
                      const nq_board *given) {
  const int32_t lines[NQ_LINE_KINDS] = {square.row, square.column, square.row + square.column,
                                        n + square.row - square.column};
  nq_queen *queen = &figure->queens[figure->count];
  *queen = (nq_queen){square, .is_given = given && given->queens[square.row] >> square.column & 1};
  for (int kind = 0; kind < NQ_LINE_KINDS; kind++) {
    int32_t *last = &latest[2 * n * kind + lines[kind]];
    queen->attackers[kind] = *last;
    if (*last >= 0) queen->is_attacked = figure->queens[*last].is_attacked = true;
    *last = figure->count;
  }
  figure->count++;
}

nq_figure *nq_figure_of(const nq_position *position, const nq_board *given) {
  const int32_t n = position->n;
  const nq_board *board = position->board;
  size_t most = n + 1;
  for (int row = 0; board && row < n; row++) most += nq_popcount(board->queens[row]);
  const size_t line_bytes = 2 * sizeof(int32_t) * NQ_LINE_KINDS * n;
  nq_figure *figure = calloc(1, sizeof *figure + most * sizeof(nq_queen));
  int32_t *latest = figure ? malloc(line_bytes) : NULL;
  if (!latest) {
    free(figure);
    return NULL;
  }
  memset(latest, -1, line_bytes);
  for (int32_t row = 0; row < n; row++) {
    if (board || given)
      figure->blocked[row] = (board ? board->blocked[row] : 0) | (given ? given->blocked[row] : 0);
    for (uint64_t rest = board ? board->queens[row] : 0; rest; rest &= rest - 1)
      add_queen(figure, latest, n, (nq_square){row, nq_lowest_bit(rest)}, given);
    if (!board && position->columns[row] >= 0)
      add_queen(figure, latest, n, (nq_square){row, position->columns[row]}, given);
    if (!board && position->crowded && position->extra.row == row)
      add_queen(figure, latest, n, position->extra, given);
  }
  free(latest);
  return figure;
}
