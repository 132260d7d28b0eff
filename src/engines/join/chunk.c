#include "engines/join/chunk.h"

#include "engines/join/bound.h"
#include "engines/join/model.h"
#include "parallel/crew.h"

/* Adds the tile to *sum, but for the B that the bound rules out. If it must prepare the tile, it
 * publishes that under `key`, and adds the CPU time to times->prepare_seconds. */
static nq_status count_whole(const nq_join_kernel *kernel, const nq_tile *tile, nq_cache_key key,
                             nq_workspace *workspace, nq_total *sum, nq_tile_times *times) {
  enum { MOST_HELD = 256 };
  const nq_sets rows = tile->lists[NQ_B];
  const int64_t widest_columns = nq_widest_columns(tile);
  nq_keyed_set possible[MOST_HELD];
  nq_hold hold = {0};
  nq_total total = 0;
  nq_status status = NQ_OK;
  for (int b = 0; b < rows.count && status == NQ_OK;) {
    int held = 0;
    for (; b < rows.count && held < MOST_HELD; b++)
      if (nq_rows_possible(tile, rows.sets[b].set, widest_columns)) possible[held++] = rows.sets[b];
    if (held == 0) break;
    if (!hold.arena && nq_cache_hold(workspace, key, &hold) != NQ_OK) return NQ_STOPPED;
    const double start = nq_workspace_seconds(workspace);
    if (!hold.contents) {
      nq_prepared_tile *prepared = NULL;
      const nq_activity before = nq_begin_activity(&workspace->log, NQ_ACTIVITY_PREPARING);
      status = kernel->prepare(tile, hold.arena, workspace, &prepared);
      nq_begin_activity(&workspace->log, before);
      hold.contents = prepared;
      if (status == NQ_OK && key.owner) nq_cache_publish(workspace, prepared);
    }
    const double ready = nq_workspace_seconds(workspace);
    if (status == NQ_OK)
      status = kernel->count(hold.contents, (nq_sets){possible, held}, workspace, &total);
    times->prepare_seconds += ready - start;
    times->count_seconds += nq_workspace_seconds(workspace) - ready;
  }
  if (hold.arena) nq_cache_release(workspace);
  if (status == NQ_OK) *sum += total;
  if (status != NQ_OK || !key.owner) nq_workspace_clear(workspace);
  return status;
}

/* Halving A shrinks the lanes of both colours, and keeps the streams long. */
static bool halve(const nq_tile *tile, nq_tile halves[2]) {
  int list = tile->lists[NQ_D].count > tile->lists[NQ_C].count ? NQ_D : NQ_C;
  if (tile->lists[NQ_A].count > 1) list = NQ_A;
  const nq_sets sets = tile->lists[list];
  for (int i = 0; i < 2; i++) {
    halves[i] = *tile;
    halves[i].lists[list] = nq_sublist(sets, (sets.count + 1) / 2, i);
  }
  return sets.count > 1;
}

/* Adds to *sum. */
// NOLINTNEXTLINE(misc-no-recursion): once for each halving
static nq_status count_in_any_room(const nq_join_kernel *kernel, const nq_tile *tile,
                                   nq_cache_key key, nq_workspace *workspace, nq_total *sum) {
  nq_status status = count_whole(kernel, tile, key, workspace, sum, &(nq_tile_times){0});
  nq_tile halves[2];
  if (status != NQ_ERROR_MEMORY || !halve(tile, halves)) return status;
  status = NQ_OK;
  for (int i = 0; i < 2 && status == NQ_OK; i++)
    status = count_in_any_room(kernel, &halves[i], (nq_cache_key){0}, workspace, sum);
  return status;
}

nq_status nq_count_cached(const nq_join_kernel *kernel, const nq_chunk *chunk,
                          nq_workspace *workspace, nq_total *sum) {
  const nq_cache_key key = {chunk->strip, chunk->first_sibling};
  nq_total total = 0;
  const nq_status status = count_in_any_room(kernel, &chunk->tile, key, workspace, &total);
  if (status == NQ_OK) *sum = total;
  return status;
}

nq_status nq_count_tile(const nq_join_kernel *kernel, const nq_tile *tile, nq_workspace *workspace,
                        nq_total *sum) {
  /* A small tile need not wait for the crew's arena, nor drive out what the others are using. */
  nq_crew *const crew = workspace->crew;
  if (crew && nq_model_lane_bytes(tile) <= workspace->arena.size / 2) workspace->crew = NULL;
  const nq_status status = nq_count_cached(kernel, &(nq_chunk){.tile = *tile}, workspace, sum);
  workspace->crew = crew;
  return status;
}

nq_status nq_time_tile(const nq_join_kernel *kernel, const nq_tile *tile, nq_random *random,
                       nq_workspace *workspace, nq_tile_times *times) {
  *times = (nq_tile_times){0};
  nq_tile halves[2] = {*tile, *tile};
  nq_status status = NQ_ERROR_MEMORY;
  for (uint64_t halves_in_all = 1; status == NQ_ERROR_MEMORY; halves_in_all *= 2) {
    const nq_tile half = halves[nq_random_below(random, 2)];
    nq_tile_times own = {0};
    status = count_whole(kernel, &half, (nq_cache_key){0}, workspace, &(nq_total){0}, &own);
    /* An attempt that ran out of memory counts as preparing. */
    const double wasted = status == NQ_OK ? 0 : own.count_seconds;
    times->prepare_seconds += (double)halves_in_all * (own.prepare_seconds + wasted);
    times->count_seconds += (double)halves_in_all * (own.count_seconds - wasted);
    times->halved = halves_in_all > 1;
    if (!halve(&half, halves)) break;
  }
  return status;
}
