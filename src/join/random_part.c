/* Random tiles for the self-test. They have few or many lanes, at any n, in one round or several.
 * From about n = 22 their counters carry past the first digit. */
#include <stdio.h>

#include "join/bound.h"
#include "join/join.h"
#include "join/layout.h"

enum { MOST_ROW_SETS = 3, MOST_COLUMN_SETS = 700, MOST_QUEENS = 9 };

/* Distinct sets are not needed: the kernel sums whatever cells it is given. */
static nq_sets random_sets(nq_random *random, int n, int parity, int size, int count,
                           nq_set *room) {
  for (int i = 0; i < count; i++)
    room[i] = (nq_set)nq_random_subset(random, nq_low_bits(nq_line_count(n, parity)), size);
  return (nq_sets){room, count};
}

static int random_layer(nq_random *random, int n) {
  const int lines = nq_line_count(n, NQ_EVEN);
  for (;;) {
    int a = (lines + 1) / 2 - 1 + (int)nq_random_below(random, 3);
    if (a >= 1 && NQ_MAX(a, lines - a) <= MOST_QUEENS && nq_layer_possible(n, 2 * a - n % 2))
      return a;
  }
}

nq_status nq_join_random_part(nq_random random, const nq_join_kernel *kernel,
                              nq_workspace *workspace, nq_total *sum, char *text,
                              size_t text_size) {
  const int n = 4 + (int)nq_random_below(&random, NQ_MAX_N - 3);
  const int a = random_layer(&random, n);
  const int size[2] = {a, a - n % 2};
  nq_set even_rows[MOST_ROW_SETS];
  nq_set odd_rows = 0;
  nq_set columns[2][MOST_COLUMN_SETS];
  nq_tile tile = {.n = n, .weighted = nq_random_below(&random, 2)};
  tile.even_rows = random_sets(&random, n, NQ_EVEN, a,
                               1 + (int)nq_random_below(&random, MOST_ROW_SETS), even_rows);
  random_sets(&random, n, NQ_ODD, size[NQ_ODD], 1, &odd_rows);
  for (int parity = 0; parity < 2; parity++) {
    int count = 1 + (int)nq_random_below(&random, MOST_COLUMN_SETS);
    tile.columns[parity] = random_sets(&random, n, parity, size[parity], count, columns[parity]);
  }

  /* Shrinks the tile to some milliseconds of work. */
  for (int turn = 0; turn < 64; turn++) {
    nq_tile_shape shape = nq_shape_of(&tile);
    double placements =
        nq_model_placements(&shape, NQ_WHITE) + nq_model_placements(&shape, NQ_BLACK);
    if (placements < 40000 && nq_model_seconds(&shape) < 0.005) break;
    nq_sets *sets = &tile.columns[nq_random_below(&random, 2)];
    sets->count = (sets->count + 1) / 2;
  }

  nq_round round;
  for (int colour = 0; colour < 2; colour++) {
    int queens = nq_shape_of(&tile).queens[colour];
    round.count[colour] = queens == MOST_QUEENS ? 8 : 1 + (int)nq_random_below(&random, 2);
    round.index[colour] = (int)nq_random_below(&random, round.count[colour]);
  }
  (void)snprintf(text, text_size, "a tile of n=%d with %d white queens and %d x %d x %d sets", n,
                 size[0] + size[1], tile.even_rows.count, tile.columns[0].count,
                 tile.columns[1].count);

  nq_workspace_clear(workspace);
  nq_prepared_tile *prepared = NULL;
  *sum = 0;
  nq_status status = kernel->prepare(&tile, round, workspace, &prepared);
  return status == NQ_OK ? kernel->count(prepared, odd_rows, workspace, sum) : status;
}
