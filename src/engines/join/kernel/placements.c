#include "engines/join/kernel/placements.h"

#include <string.h>

static nq_quarter quarter_of(const nq_tile *tile, nq_set_map rows, int index, int column_parity,
                             int rising_offset, int falling_offset) {
  nq_quarter quarter = {0};
  for (unsigned rest = nq_mapped_set(tile, rows, index); rest; rest &= rest - 1, quarter.queens++) {
    const int row = nq_lowest_bit(rest);
    quarter.rising[quarter.queens] = (uint8_t)(1 + row + rising_offset);
    quarter.falling[quarter.queens] = (uint8_t)(48 - row + falling_offset);
    if (tile->closed)
      quarter.closed[quarter.queens] = tile->closed->columns[2 * row + rows.parity][column_parity];
  }
  return quarter;
}

nq_quarter nq_lane_quarter(const nq_tile *tile, const nq_colour *colour, int a) {
  return quarter_of(tile, colour->lane_rows, a, colour->lane_columns.parity, 0, 0);
}

nq_quarter nq_stream_quarter(const nq_tile *tile, const nq_colour *colour, int b) {
  const int row_parity = colour->lane_rows.parity;
  const int column_parity = colour->lane_columns.parity;
  return quarter_of(tile, colour->stream_rows, b, !column_parity, 1 - row_parity - column_parity,
                    row_parity - column_parity);
}

typedef struct {
  const nq_quarter *quarter;
  nq_placement_sink sink;
  void *context;
} listing;

/* Masks of all ones fill the last vector. They have no children. */
NQ_INLINE void finish(nq_placements *placements, size_t count) {
  placements->count = count;
  memset(placements->words + count, 0, VEC_BYTES);
  memset(placements->masks + count, 0xff, VEC_BYTES);
}

/* A partial word holds the unused columns in its higher nibbles. A child swaps one of them down.
 * The search is breadth first, so that no branch depends on one placement, but in batches. */
// NOLINTNEXTLINE(misc-no-recursion): once for each row
static nq_status extend(const listing *list, int row, const nq_placements *parents) {
  const int choices = list->quarter->queens - row;
  if (choices == 0) return list->sink(list->context, parents);
  const vec column_0 =
      (vec){0} + (nq_bit(list->quarter->rising[row]) | nq_bit(list->quarter->falling[row]));
  /* A closed square counts as one whose rising diagonal is taken. */
  const uint64_t closed = (uint64_t)list->quarter->closed[row] << list->quarter->rising[row];
  const uint64_t nibble = (uint64_t)15 << 4 * row;
  nq_placements children;
  for (size_t i = 0; i < parents->count;) {
    size_t count = 0;
    for (; i < parents->count && count + choices * VEC_WORDS <= MOST_LISTED; i += VEC_WORDS) {
      const vec masks = *(const vec *)(parents->masks + i);
      const vec words = *(const vec *)(parents->words + i);
      for (int shift = 0; shift < 4 * choices; shift += 4) {
        const vec chosen = words >> shift;
        const vec change = (chosen ^ words) & nibble;
        const vec diagonals = column_0 << (chosen >> 4 * row & 15);
        const vec attacked = (masks | closed) & diagonals;
        vec_store_where_zero(children.words + count, words ^ change ^ change << shift, attacked);
        count += vec_store_where_zero(children.masks + count, masks | diagonals, attacked);
      }
    }
    finish(&children, count);
    nq_status status = count ? extend(list, row + 1, &children) : NQ_OK;
    if (status != NQ_OK) return status;
  }
  return NQ_OK;
}

nq_status nq_list_placements(const nq_quarter *quarter, nq_set columns, nq_placement_sink sink,
                             void *context) {
  nq_placements root;
  root.words[0] = root.masks[0] = 0;
  for (unsigned rest = columns; rest; rest &= rest - 1)
    root.words[0] = root.words[0] << 4 | nq_lowest_bit(rest);
  finish(&root, 1);
  return extend(&(listing){quarter, sink, context}, 0, &root);
}
