#include "engines/join/tile.h"

#include <stdlib.h>

static int by_key(const void *first, const void *second) {
  const nq_keyed_set *a = first;
  const nq_keyed_set *b = second;
  return a->key == b->key ? a->set - b->set : (a->key > b->key) - (a->key < b->key);
}

void nq_sort_by_key(nq_keyed_set *sets, int count) {
  qsort(sets, count, sizeof *sets, by_key);
}

static nq_set_map unmoved(const nq_tile *tile, int list) {
  return (nq_set_map){.list = list, .parity = tile->parity[list]};
}

nq_colour nq_first_colour(const nq_tile *tile) {
  return (nq_colour){unmoved(tile, NQ_A), unmoved(tile, NQ_C), unmoved(tile, NQ_B),
                     unmoved(tile, NQ_D)};
}

static nq_set_map complement(const nq_tile *tile, int list, int position) {
  const int first_line = tile->parity[list] + nq_move_of(tile, list, position);
  return (nq_set_map){list, first_line % 2, first_line / 2, nq_all_lines(tile->n, first_line % 2)};
}

/* The colour with fewer of the board's four edges leads, as it has more room to move. Where each
 * has two that meet, those corners are of one colour, which leads. Opposite edges are a tie. */
static bool leads(const nq_tile *tile, int position) {
  const int down = nq_move_of(tile, NQ_A, position);
  const int right = nq_move_of(tile, NQ_C, position);
  const int end_rows = (down == 0) + (down == tile->row_moves);
  const int end_columns = (right == 0) + (right == tile->column_moves);
  if (end_rows != 1 || end_columns != 1) return end_rows + end_columns <= 2;
  const int colour = tile->parity[NQ_A] + tile->parity[NQ_C] + down + right;
  return (colour + (down > 0) + (right > 0)) % 2 == 0;
}

bool nq_second_colour(const nq_tile *tile, int position, nq_colour *colour) {
  if (tile->is_balanced && !leads(tile, position)) return false;
  *colour = (nq_colour){complement(tile, NQ_A, position), complement(tile, NQ_D, position),
                        complement(tile, NQ_B, position), complement(tile, NQ_C, position)};
  return nq_popcount(nq_mapped_set(tile, colour->lane_rows, 0)) ==
         nq_popcount(nq_mapped_set(tile, colour->lane_columns, 0));
}

int nq_positions_that_fit(const nq_tile *tile) {
  int count = 0;
  nq_colour colour;
  for (int position = 0; position < nq_position_count(tile); position++)
    count += nq_second_colour(tile, position, &colour);
  return count;
}
