#include "engines/join/probes.h"

#include "engines/join/chunk.h"
#include "engines/join/model.h"

enum { MOST_DRAWN = 32 };

/* Evenly spaced from a random start, so that every set has the same odds. */
static nq_sets draw_sets(nq_sets all, int most, nq_random *random, nq_keyed_set *room) {
  int count = NQ_MIN(most, all.count);
  uint64_t start = nq_random_below(random, all.count);
  for (int i = 0; i < count; i++) room[i] = all.sets[(start + (uint64_t)i * all.count) / count];
  return (nq_sets){room, count};
}

static nq_tile with_all_runs(const nq_chunk *chunk) {
  nq_tile tile = chunk->tile;
  tile.lists[NQ_B] = chunk->strip->whole.lists[NQ_B];
  return tile;
}

/* A few sets of each list take milliseconds at any n. */
nq_status nq_probe_sum(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                       nq_workspace *workspace, double *sum) {
  const nq_tile whole = with_all_runs(chunk);
  nq_tile tile = whole;
  for (int list = 0; list < NQ_LISTS; list++)
    tile.lists[list].count = NQ_MIN(tile.lists[list].count, list <= NQ_B ? 4 : MOST_DRAWN);
  nq_model_shrink(&tile, 0.02);
  nq_keyed_set drawn[NQ_LISTS][MOST_DRAWN];
  double scale = 1.0 / chunk->siblings;
  for (int list = 0; list < NQ_LISTS; list++) {
    tile.lists[list] = draw_sets(whole.lists[list], tile.lists[list].count, random, drawn[list]);
    scale *= (double)whole.lists[list].count / tile.lists[list].count;
  }
  nq_total total = 0;
  nq_status status = nq_count_tile(kernel, &tile, workspace, &total);
  *sum = (double)total * scale;
  return status;
}

/* Speed depends on the whole tile, so only B is sampled: enough to fill passes as a chunk does. */
nq_status nq_probe_seconds(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                           nq_workspace *workspace, double *seconds) {
  const nq_sets own = chunk->tile.lists[NQ_B];
  const nq_sets all = chunk->strip->whole.lists[NQ_B];
  const int columns = NQ_MIN(chunk->tile.lists[NQ_C].count, chunk->tile.lists[NQ_D].count);
  const double budget = NQ_MAX(0.1, 0.15 * nq_model_prepare_seconds(&chunk->tile));
  const double affordable = NQ_MIN(budget * own.count / nq_model_seconds(&chunk->tile), MOST_DRAWN);
  const int count = NQ_MAX((int)affordable, columns < 100 ? NQ_MIN(256 / columns, MOST_DRAWN) : 1);
  nq_keyed_set drawn[MOST_DRAWN];
  nq_tile tile = chunk->tile;
  tile.lists[NQ_B] = draw_sets(all, NQ_MIN(count, chunk->strip->sublist_size[NQ_B]), random, drawn);
  nq_tile_times times;
  nq_status status = nq_time_tile(kernel, &tile, random, workspace, &times);
  /* A tile that fits whole is prepared once for all its siblings. */
  *seconds = times.count_seconds * all.count / tile.lists[NQ_B].count / chunk->siblings +
             times.prepare_seconds / (times.halved ? 1 : chunk->siblings);
  return status;
}
