#include "join/probes.h"

#include "join/rounds.h"

/* Evenly spaced from a random start, so that every set has the same odds. */
static nq_sets draw_sets(nq_sets all, int most, nq_random *random, nq_set *room) {
  int count = NQ_MIN(most, all.count);
  uint64_t start = nq_random_below(random, all.count);
  for (int i = 0; i < count; i++) room[i] = all.sets[(start + (uint64_t)i * all.count) / count];
  return (nq_sets){room, count};
}

/* A few sets of each kind, and a share of each large group, take milliseconds at any n. */
nq_status nq_probe_sum(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                       nq_workspace *workspace, double *sum) {
  enum { ROW_SETS = 4, COLUMN_SETS = 32, SLOTS = 128 };
  nq_set even_rows[ROW_SETS];
  nq_set odd_rows[ROW_SETS];
  nq_set columns[2][COLUMN_SETS];
  nq_tile tile = chunk->tile;
  tile.even_rows = draw_sets(tile.even_rows, ROW_SETS, random, even_rows);
  nq_sets streamed =
      draw_sets(chunk->strip->odd_rows, tile.n <= 26 ? ROW_SETS : 1, random, odd_rows);
  double scale = (double)chunk->tile.even_rows.count / tile.even_rows.count *
                 chunk->strip->odd_rows.count / streamed.count / chunk->runs;
  nq_round round;
  for (int i = 0; i < 2; i++) {
    tile.columns[i] = draw_sets(tile.columns[i], COLUMN_SETS, random, columns[i]);
    round.count[i] = 1 + (int)(nq_model_group_size(tile.n, nq_shape_of(&tile).queens[i]) / SLOTS);
    round.index[i] = (int)nq_random_below(random, round.count[i]);
    scale *= (double)chunk->tile.columns[i].count / tile.columns[i].count * round.count[i];
  }

  nq_prepared_tile *prepared = NULL;
  nq_total total = 0;
  nq_status status = kernel->prepare(&tile, round, workspace, &prepared);
  for (int i = 0; i < streamed.count && status == NQ_OK; i++)
    status = kernel->count(prepared, streamed.sets[i], workspace, &total);
  *sum = (double)total * scale;
  return status;
}

/* Speed depends on the whole tile, so only odd rows and rounds are sampled. */
nq_status nq_probe_seconds(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                           nq_workspace *workspace, double *seconds) {
  /* Where preparing takes far longer than a count, several counts share it. */
  enum { ROW_SETS = 6 };
  nq_set odd_rows[ROW_SETS];
  nq_chunk sample = *chunk;
  sample.odd_rows =
      draw_sets(chunk->strip->odd_rows, chunk->tile.n <= 24 ? ROW_SETS : 1, random, odd_rows);
  nq_round_times times;
  nq_status status = nq_time_one_round(kernel, &sample, random, workspace, &times);
  double counts =
      (double)times.rounds * chunk->strip->odd_rows.count / sample.odd_rows.count / chunk->runs;
  /* A tile that fits in one round is prepared once for all its chunks. */
  double preparations = times.rounds > 1 ? times.rounds : 1.0 / chunk->runs;
  *seconds = times.count_seconds * counts + times.prepare_seconds * preparations;
  return status;
}

static uint32_t lines_of(int n, nq_set even, nq_set odd) {
  return nq_set_to_lines(n, NQ_EVEN, even) | nq_set_to_lines(n, NQ_ODD, odd);
}

nq_status nq_probe_cells(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                         nq_workspace *workspace, nq_slice *cells, int *count, nq_total *sum) {
  const int n = chunk->tile.n;
  nq_set rows[2] = {0};
  nq_set columns[2][NQ_SAMPLED_SETS];
  nq_chunk sample = {
      .tile = {.n = n, .even_rows = draw_sets(chunk->tile.even_rows, 1, random, &rows[NQ_EVEN])},
      .odd_rows = draw_sets(chunk->odd_rows, 1, random, &rows[NQ_ODD])};
  for (int parity = 0; parity < 2; parity++)
    sample.tile.columns[parity] =
        draw_sets(chunk->tile.columns[parity], NQ_SAMPLED_SETS, random, columns[parity]);
  *count = 0;
  for (int c = 0; c < sample.tile.columns[NQ_EVEN].count; c++)
    for (int d = 0; d < sample.tile.columns[NQ_ODD].count; d++)
      cells[(*count)++] = (nq_slice){n, lines_of(n, rows[NQ_EVEN], rows[NQ_ODD]),
                                     lines_of(n, columns[NQ_EVEN][c], columns[NQ_ODD][d]), true};
  nq_status status = nq_count_chunk(kernel, &sample, workspace, sum);
  /* The cached tile points into this frame. */
  nq_workspace_clear(workspace);
  return status;
}
