#include "engines/join/kernel/cell_counts.h"

#include <string.h>

bool nq_cell_counts_widen(nq_cell_counts *cells, int digits) {
  while (cells->digits < digits) {
    uint8_t *digit = nq_arena_keep(cells->arena, cells->bytes);
    cells->out_of_memory |= !digit;
    if (!digit) return false;
    cells->digit[cells->digits++] = memset(digit, 0, cells->bytes);
  }
  return true;
}

bool nq_cell_counts_open(nq_cell_counts *cells, size_t lane_groups, size_t streamed_groups,
                         size_t width, nq_arena *arena) {
  *cells = (nq_cell_counts){.width = width, .panel_bytes = lane_groups * width, .arena = arena};
  cells->bytes = nq_divide_up(streamed_groups, width) * cells->panel_bytes + VEC_BYTES * width;
  return cells->bytes <= UINT32_MAX && nq_cell_counts_widen(cells, 1);
}

void nq_cell_counts_add(nq_cell_counts *cells, int digit, nq_row_addends *rows, size_t count) {
  for (nq_row_addends *taken = rows; taken < rows + count; taken++) {
    for (int d = digit; d < cells->digits || nq_cell_counts_widen(cells, d + 1); d++) {
      vec *row = (vec *)(cells->digit[d] + taken->first);
      vec greatest = {0};
      for (size_t i = 0; i < cells->width / VEC_BYTES; i++)
        greatest = vec_max_bytes(greatest, row[i] += taken->addends[i]);
      if (!any_digit_full(greatest)) break;
      take_carries(cells, d, taken->first, cells->width, taken);
    }
  }
}
