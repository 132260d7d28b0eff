#include "engines/join/kernel/density.h"

#include "core/random.h"

typedef struct {
  const nq_lanes *lanes;
  size_t block; /* of the sample; each placement meets the next */
  size_t matches;
} tally;

static nq_status count_matches(void *context, const nq_placements *placements) {
  tally *t = context;
  for (size_t p = 0; p < placements->count; p++) {
    const nq_block *block = &t->lanes->sample[t->block];
    if (++t->block == t->lanes->sample_blocks) t->block = 0;
    nq_plane attacked = {0};
    for (uint64_t rest = placements->masks[p]; rest; rest &= rest - 1)
      FOR_VECTORS(i) attacked.vector[i] |= block->uses[nq_lowest_bit(rest)].vector[i];
    FOR_VECTORS(i) {
      for (int word = 0; word < VEC_WORDS; word++)
        t->matches += nq_popcount(~attacked.vector[i][word]);
    }
  }
  return NQ_OK;
}

int nq_choose_counter_bits(const nq_tile *tile, const nq_overlay *overlay, const nq_lanes *lanes) {
  /* The matches of one group with one block, at which wider counters begin to pay. */
  enum { TWO_BITS_FROM = 4, FOUR_BITS_FROM = 50, SIX_BITS_FROM = 600 };
  if (!lanes->sample_blocks) return 4;
  const int row_sets = tile->lists[NQ_B].count;
  const int column_sets = tile->lists[overlay->colours[0].stream_columns.list].count;
  /* Beside very many lanes, a larger sample costs nothing. */
  const size_t period = lanes->block_count < 30000 ? 32 : 8;
  const size_t groups = nq_divide_up((size_t)row_sets * column_sets, period);
  tally t = {.lanes = lanes};
  nq_random random = {0};
  for (size_t g = 0; g < groups && t.matches < SIX_BITS_FROM * groups; g++) {
    const int b = (int)nq_random_below(&random, row_sets);
    const int d = (int)nq_random_below(&random, column_sets);
    for (int i = 0; i < overlay->count; i++) {
      const nq_colour *colour = &overlay->colours[i];
      const nq_quarter quarter = nq_stream_quarter(tile, colour, b);
      (void)nq_list_placements(&quarter, nq_mapped_set(tile, colour->stream_columns, d),
                               count_matches, &t);
    }
  }
  if (t.matches < TWO_BITS_FROM * groups) return 0;
  if (t.matches < FOUR_BITS_FROM * groups) return 2;
  return t.matches < SIX_BITS_FROM * groups ? 4 : 6;
}
