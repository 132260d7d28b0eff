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
                         nq_arena *arena) {
  /* An odd number of passes, or the rows would share a few of the cache's sets. */
  const size_t stride = nq_round_up(streamed_groups, PASS_GROUPS) | PASS_GROUPS;
  *cells = (nq_cell_counts){
      .stride = stride, .bytes = (lane_groups + VEC_BYTES) * stride, .arena = arena};
  return cells->bytes <= UINT32_MAX && nq_cell_counts_widen(cells, 1);
}

void nq_cell_counts_carry(nq_cell_counts *cells, int digit, nq_row_carries *rows, size_t count) {
  for (nq_row_carries *taken = rows; taken < rows + count; taken++) {
    for (int d = digit + 1; d < cells->digits || nq_cell_counts_widen(cells, d + 1); d++) {
      vec *row = (vec *)(cells->digit[d] + taken->first);
      vec greatest = {0};
      for (int i = 0; i < ROW_VECTORS; i++)
        greatest = vec_max_bytes(greatest, row[i] += taken->carries[i]);
      if (!any_digit_full(greatest)) break;
      take_carries(cells, d, taken->first, taken);
    }
  }
}
