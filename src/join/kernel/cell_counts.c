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
  *cells =
      (nq_cell_counts){.stride = stride, .bytes = lane_groups * stride + VEC_BYTES, .arena = arena};
  return add_digit(cells);
}

void nq_cell_counts_carry(nq_cell_counts *cells, size_t first) {
  const uint64_t ones = UINT64_MAX / 0xff;
  const uint64_t low_bits = ones * nq_low_bits(DIGIT_BITS);
  for (int d = 1; d < cells->digits || add_digit(cells); d++) {
    vec *low = (vec *)(cells->digit[d - 1] + first);
    vec *high = (vec *)(cells->digit[d] + first);
    vec all = {0};
    for (int i = 0; i < PASS_GROUPS / VEC_BYTES; i++) {
      all |= high[i] += low[i] >> DIGIT_BITS & low_bits;
      low[i] &= low_bits;
    }
    if (!vec_any(all & ones * DIGIT_LIMIT)) return;
  }
}
