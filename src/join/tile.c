#include "join/tile.h"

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

bool nq_second_colour(const nq_tile *tile, int position, nq_colour *colour) {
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
