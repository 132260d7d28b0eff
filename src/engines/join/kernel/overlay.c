#include "engines/join/kernel/overlay.h"

/* Where the lanes are on even lines, the streamed lines come after them, and so are numbered one
 * higher than where the lanes are on odd lines. */
static int shift_of(nq_set_map lane_lines, bool lines_differ) {
  return lines_differ && lane_lines.parity == NQ_EVEN;
}

/* The columns, as the overlay numbers them, in which no streamed group has a queen. */
static unsigned empty_columns(const nq_overlay *overlay, const nq_tile *tile) {
  unsigned used = 0;
  for (const nq_colour *at = overlay->colours; at < overlay->colours + overlay->count; at++)
    for (int d = 0; d < tile->lists[at->stream_columns.list].count; d++)
      used |= nq_mapped_set(tile, at->stream_columns, d)
              << shift_of(at->lane_columns, overlay->columns_differ);
  return ~used & UINT16_MAX;
}

bool nq_overlay_add(nq_overlay *overlay, const nq_tile *tile, const nq_colour *colour) {
  const nq_colour *first = &overlay->colours[0];
  /* A nibble must hold one more column. */
  if (!nq_same_lanes(first, colour) || nq_line_count(tile->n, NQ_EVEN) + 1 > 16) return false;
  nq_overlay larger = *overlay;
  larger.colours[larger.count++] = *colour;
  larger.rows_differ |= first->lane_rows.parity != colour->lane_rows.parity;
  larger.columns_differ |= first->lane_columns.parity != colour->lane_columns.parity;
  if (larger.rows_differ) {
    const unsigned empty = empty_columns(&larger, tile);
    if (!empty) return false;
    larger.no_queen = (uint8_t)nq_lowest_bit(empty);
  }
  *overlay = larger;
  return true;
}

nq_quarter nq_overlay_quarter(const nq_overlay *overlay, const nq_tile *tile, int b,
                              nq_overlaid_quarter *overlaid) {
  nq_quarter all = {.no_queen = overlay->no_queen};
  for (int i = 0; i < overlay->count; i++) {
    const nq_colour *colour = &overlay->colours[i];
    const nq_quarter own = nq_stream_quarter(tile, colour, b);
    const int row_shift = shift_of(colour->lane_rows, overlay->rows_differ);
    const int column_shift = shift_of(colour->lane_columns, overlay->columns_differ);
    uint64_t addend = 0;
    for (int row = 0; row < own.queens; row++) {
      all.rising[row + row_shift] = (uint8_t)(own.rising[row] - column_shift);
      all.falling[row + row_shift] = (uint8_t)(own.falling[row] - column_shift);
      addend += (uint64_t)column_shift << 4 * (row + row_shift);
    }
    all.queens = own.queens + overlay->rows_differ;
    if (overlay->rows_differ) {
      const int lacking = row_shift ? 0 : own.queens;
      all.optional_rows |= 1U << lacking;
      addend += (uint64_t)all.no_queen << 4 * lacking;
    }
    overlaid[i] = (nq_overlaid_quarter){own, column_shift, 4 * row_shift, addend};
  }
  return all;
}
