#include "join/chunk.h"

#include "core/clock.h"
#include "join/bound.h"

typedef struct {
  uint64_t first_run;
  int64_t widest_columns;
  nq_prepared_tile *prepared; /* NULL until some B needs it */
  double prepare_seconds;
} tile_cache;

static tile_cache *open_cache(const nq_tile *tile, uint64_t first_run, nq_workspace *workspace) {
  nq_workspace_clear(workspace);
  tile_cache *cache = workspace->cache = nq_arena_keep(&workspace->arena, sizeof *cache);
  if (cache) *cache = (tile_cache){first_run, nq_widest_columns(tile), NULL, 0};
  return cache;
}

static nq_status prepare(const nq_join_kernel *kernel, const nq_tile *tile, tile_cache *cache,
                         nq_workspace *workspace) {
  const double start = nq_cpu_seconds();
  nq_status status = kernel->prepare(tile, workspace, &cache->prepared);
  cache->prepare_seconds = nq_cpu_seconds() - start;
  return status;
}

/* Adds the tile to *sum, but for the B that the bound rules out. */
static nq_status count_whole(const nq_join_kernel *kernel, const nq_tile *tile, tile_cache *cache,
                             nq_workspace *workspace, nq_total *sum) {
  enum { MOST_HELD = 256 };
  const nq_sets rows = tile->lists[NQ_B];
  nq_keyed_set possible[MOST_HELD];
  nq_total total = 0;
  for (int b = 0; b < rows.count;) {
    int held = 0;
    for (; b < rows.count && held < MOST_HELD; b++)
      if (nq_rows_possible(tile, rows.sets[b].set, cache->widest_columns))
        possible[held++] = rows.sets[b];
    if (held == 0) break;
    nq_status status = cache->prepared ? NQ_OK : prepare(kernel, tile, cache, workspace);
    if (status == NQ_OK)
      status = kernel->count(cache->prepared, (nq_sets){possible, held}, workspace, &total);
    if (status != NQ_OK) return status;
  }
  *sum += total;
  return NQ_OK;
}

/* Halving A shrinks the lanes of both colours, and keeps the streams long. */
static bool halve(const nq_tile *tile, nq_tile halves[2]) {
  int list = tile->lists[NQ_D].count > tile->lists[NQ_C].count ? NQ_D : NQ_C;
  if (tile->lists[NQ_A].count > 1) list = NQ_A;
  const nq_sets sets = tile->lists[list];
  for (int i = 0; i < 2; i++) {
    halves[i] = *tile;
    halves[i].lists[list] = nq_part_of(sets, (sets.count + 1) / 2, i);
  }
  return sets.count > 1;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each halving
static nq_status count_halves(const nq_join_kernel *kernel, const nq_tile *tile,
                              nq_workspace *workspace, nq_total *sum) {
  nq_tile halves[2];
  if (!halve(tile, halves)) return NQ_ERROR_MEMORY;
  nq_status status = NQ_OK;
  for (int i = 0; i < 2 && status == NQ_OK; i++) {
    tile_cache *cache = open_cache(&halves[i], 0, workspace);
    status = cache ? count_whole(kernel, &halves[i], cache, workspace, sum) : NQ_ERROR_MEMORY;
    if (status == NQ_ERROR_MEMORY) status = count_halves(kernel, &halves[i], workspace, sum);
  }
  return status;
}

nq_status nq_count_cached(const nq_join_kernel *kernel, const nq_chunk *chunk,
                          nq_workspace *workspace, nq_total *sum) {
  tile_cache *cache = workspace->cache;
  if (!cache || cache->first_run != chunk->first_run)
    cache = open_cache(&chunk->tile, chunk->first_run, workspace);
  nq_total total = 0;
  nq_status status =
      cache ? count_whole(kernel, &chunk->tile, cache, workspace, &total) : NQ_ERROR_MEMORY;
  if (status != NQ_OK) {
    if (status == NQ_ERROR_MEMORY) status = count_halves(kernel, &chunk->tile, workspace, &total);
    nq_workspace_clear(workspace);
  }
  if (status == NQ_OK) *sum = total;
  return status;
}

nq_status nq_count_tile(const nq_join_kernel *kernel, const nq_tile *tile, nq_workspace *workspace,
                        nq_total *sum) {
  nq_workspace_clear(workspace);
  nq_status status = nq_count_cached(kernel, &(nq_chunk){.tile = *tile}, workspace, sum);
  nq_workspace_clear(workspace);
  return status;
}

nq_status nq_time_tile(const nq_join_kernel *kernel, const nq_tile *tile, nq_random *random,
                       nq_workspace *workspace, nq_tile_times *times) {
  *times = (nq_tile_times){0};
  nq_tile halves[2] = {*tile, *tile};
  nq_status status = NQ_ERROR_MEMORY;
  for (uint64_t parts = 1; status == NQ_ERROR_MEMORY; parts *= 2) {
    const nq_tile part = halves[nq_random_below(random, 2)];
    const double start = nq_cpu_seconds();
    tile_cache *cache = open_cache(&part, 0, workspace);
    if (cache) status = count_whole(kernel, &part, cache, workspace, &(nq_total){0});
    const double seconds = nq_cpu_seconds() - start;
    /* An attempt that ran out of memory counts as preparing. */
    const double preparing = cache && status == NQ_OK ? cache->prepare_seconds : seconds;
    times->prepare_seconds += (double)parts * preparing;
    times->count_seconds += (double)parts * (seconds - preparing);
    times->halved = parts > 1;
    if (!halve(&part, halves)) break;
  }
  nq_workspace_clear(workspace);
  return status;
}
