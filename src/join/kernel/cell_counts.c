#include "join/kernel/cell_counts.h"

#include <string.h>

static bool add_digit(nq_cell_counts *cells) {
  uint8_t *digit = nq_arena_keep(cells->arena, cells->bytes);
  cells->out_of_memory |= !digit;
  if (digit) cells->digit[cells->digits++] = memset(digit, 0, cells->bytes);
  return digit != NULL;
}

bool nq_cell_counts_open(nq_cell_counts *cells, size_t lane_groups, size_t streamed_groups,
                         nq_arena *arena) {
  /* An odd number of passes, or the rows would share a few of the cache's sets. */
  const size_t stride = nq_round_up(streamed_groups, PASS_GROUPS) | PASS_GROUPS;
  *cells = (nq_cell_counts){
      .stride = stride, .bytes = (lane_groups + VEC_BYTES) * stride, .arena = arena};
  return cells->bytes <= UINT32_MAX && add_digit(cells);
}

void nq_cell_counts_carry(nq_cell_counts *cells, size_t first) {
  const uint64_t low_bits = UINT64_MAX / 0xff * nq_low_bits(DIGIT_BITS);
  for (int d = 1; d < cells->digits || add_digit(cells); d++) {
    vec *low = (vec *)(cells->digit[d - 1] + first);
    vec *high = (vec *)(cells->digit[d] + first);
    vec greatest = {0};
    for (int i = 0; i < PASS_GROUPS / VEC_BYTES; i++) {
      greatest = vec_max_bytes(greatest, high[i] += low[i] >> DIGIT_BITS & low_bits);
      low[i] &= low_bits;
    }
    if (!any_digit_full(greatest)) return;
  }
}
