#include "engines/join/kernel/overlay.h"

bool nq_overlay_add(nq_overlay *overlay, const nq_tile *tile, const nq_colour *colour) {
  const nq_colour *first = &overlay->colours[0];
  const bool rows_differ =
      overlay->rows_differ || first->lane_rows.parity != colour->lane_rows.parity;
  const bool columns_differ =
      overlay->columns_differ || first->lane_columns.parity != colour->lane_columns.parity;
  /* A nibble must hold one more column if the columns differ, and NO_QUEEN if the rows do. */
  const int nibble_values = nq_line_count(tile->n, NQ_EVEN) + columns_differ + rows_differ;
  if (!nq_same_lanes(first, colour) || nibble_values > 16) return false;
  overlay->colours[overlay->count++] = *colour;
  overlay->rows_differ = rows_differ;
  overlay->columns_differ = columns_differ;
  return true;
}

/* Where the lanes are on even lines, the streamed lines come after them, and so are numbered one
 * higher than where the lanes are on odd lines. */
nq_quarter nq_overlay_quarter(const nq_overlay *overlay, const nq_tile *tile, int b,
                              nq_overlaid_quarter *overlaid) {
  nq_quarter all = {0};
  for (int i = 0; i < overlay->count; i++) {
    const nq_colour *colour = &overlay->colours[i];
    const nq_quarter own = nq_stream_quarter(tile, colour, b);
    const int row_shift = overlay->rows_differ && colour->lane_rows.parity == NQ_EVEN;
    const int column_shift = overlay->columns_differ && colour->lane_columns.parity == NQ_EVEN;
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
      addend += (uint64_t)NO_QUEEN << 4 * lacking;
    }
    overlaid[i] = (nq_overlaid_quarter){own, column_shift, 4 * row_shift, addend};
  }
  return all;
}
