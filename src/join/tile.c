#include "join/tile.h"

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

nq_slice nq_tile_cell(const nq_tile *tile, const int index[NQ_LISTS], int position) {
  const int first_square = tile->parity[NQ_A] + nq_move_of(tile, NQ_A, position) +
                           tile->parity[NQ_C] + nq_move_of(tile, NQ_C, position);
  const uint32_t all_if_black = first_square % 2 ? (uint32_t)nq_low_bits(tile->n) : 0;
  nq_slice cell = {tile->n, all_if_black, all_if_black, true};
  for (int list = 0; list < NQ_LISTS; list++)
    *(list <= NQ_B ? &cell.rows : &cell.columns) ^=
        nq_set_to_lines(tile->parity[list], tile->lists[list].sets[index[list]].set)
        << nq_move_of(tile, list, position);
  return cell;
}
