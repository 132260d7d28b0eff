#include "join/kernel/survey.h"

#include "core/random.h"
#include "join/kernel/transpose.h"

/* Each placement comes from the last by one random move, which costs far less than a fresh start.
 * A queen that finds no safe square stays off the board until its next turn. */
void nq_survey_take(nq_survey *survey, int n, int colour, int queens) {
  nq_quarter all_rows;
  nq_quarter_init(&all_rows, n, colour, NQ_ODD, nq_colour_set(n, NQ_ODD, !colour, 0));
  struct {
    uint64_t lines, diagonals; /* lines: the row, and the column above NQ_MAX_LINES */
  } queen[NQ_MAX_QUARTER_QUEENS] = {{0}}, taken = {0};
  enum { ATTEMPTS = 64 };
  nq_random random = {0};
  for (int v = 0, turn = 0; v < SURVEY_VECTORS; v++) {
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
    slice_masks(&survey->uses[0][v], SURVEY_VECTORS, 64, masks);
  }
  survey->diagonals = nq_diagonal_count(n);
  for (int d = 0; d < 64; d++) {
    survey->users[d] = 0;
    for (int v = 0; v < SURVEY_VECTORS; v++) survey->users[d] += vec_popcount(survey->uses[d][v]);
  }
}
