#include "join/kernel/survey.h"

#include "core/random.h"
#include "join/kernel/transpose.h"

/* Each placement comes from the last by one random move, which costs far less than a fresh start.
 * A queen that finds no safe square stays off the board until its next turn. */
bool nq_survey_take(nq_survey *survey, int n, int colour, int queens, double placements,
                    nq_arena *arena) {
  /* The more there is to cover, the less a pattern lets through, and hundreds of the sample must
   * pass. It stays small beside the work that it steers. */
  const double size = NQ_MIN(NQ_MAX(placements / 64, 2048), n > 22 ? 131072 : 4096);
  *survey = (nq_survey){
      .queens = queens, .diagonals = nq_diagonal_count(n), .vectors = (int)(size / VEC_BITS)};
  survey->uses = nq_arena_scratch(arena, (size_t)survey->diagonals * survey->vectors * sizeof(vec));
  if (!survey->uses) return false;
  nq_quarter all_rows;
  nq_quarter_init(&all_rows, n, colour, NQ_ODD, nq_colour_set(n, NQ_ODD, !colour, 0));
  struct {
    uint64_t lines, diagonals; /* lines: the row, and the column above NQ_MAX_LINES */
  } queen[NQ_MAX_QUARTER_QUEENS] = {{0}}, taken = {0};
  enum { ATTEMPTS = 64 };
  nq_random random = {0};
  for (int v = 0, turn = 0; v < survey->vectors; v++) {
    uint64_t masks[VEC_BITS] = {0};
    for (int i = 0; i < VEC_BITS && queens > 0; i++, turn = (turn + 1) % queens) {
      taken.lines ^= queen[turn].lines;
      taken.diagonals ^= queen[turn].diagonals;
      queen[turn].lines = queen[turn].diagonals = 0;
      for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int row = (int)nq_random_below(&random, all_rows.queens);
        int column = (int)nq_random_below(&random, all_rows.columns);
        uint64_t lines = nq_bit(row) | nq_bit(NQ_MAX_LINES + column);
        if ((taken.lines & lines) | (taken.diagonals & all_rows.diagonals[row][column])) continue;
        taken.lines |= queen[turn].lines = lines;
        taken.diagonals |= queen[turn].diagonals = all_rows.diagonals[row][column];
        break;
      }
      masks[i] = taken.diagonals;
    }
    slice_masks(survey->uses + v, survey->vectors, survey->diagonals, masks);
  }
  for (int d = 0; d < survey->diagonals; d++) {
    int users = 0;
    for (int v = 0; v < survey->vectors; v++) users += vec_popcount(nq_survey_uses(survey, d)[v]);
    survey->use[d] = (double)users / (survey->vectors * VEC_BITS);
  }
  return true;
}
