#include "join/rounds.h"

#include "core/clock.h"
#include "join/bound.h"

typedef struct {
  uint64_t tile_number;
  int64_t column_spread; /* the widest in the tile */
  bool measured;
  double placements[2]; /* by colour */
  nq_round round;
  nq_prepared_tile *prepared; /* for that round, or NULL */
  size_t kept;                /* the arena's mark, just past this struct */
} tile_cache;

/* More rounds than this mean that the arena is short of something that rounds do not shrink. */
enum { MOST_ROUNDS = 1 << 14 };

static tile_cache *open_cache(const nq_chunk *chunk, nq_workspace *workspace) {
  tile_cache *cache = workspace->cache;
  if (cache && cache->tile_number == chunk->tile_number) return cache;
  nq_workspace_clear(workspace);
  workspace->cache = cache = nq_arena_keep(&workspace->arena, sizeof *cache);
  if (!cache) return NULL;
  *cache = (tile_cache){.tile_number = chunk->tile_number,
                        .column_spread = nq_widest_columns(&chunk->tile),
                        .round = {.count = {1, 1}},
                        .kept = workspace->arena.kept};
  return cache;
}

static void drop_prepared(tile_cache *cache, nq_workspace *workspace) {
  cache->prepared = NULL;
  nq_arena_free_kept(&workspace->arena, cache->kept);
  nq_arena_free_scratch(&workspace->arena, 0);
}

static int round_count(const tile_cache *cache) {
  return cache->round.count[NQ_WHITE] * cache->round.count[NQ_BLACK];
}

static double round_placements(const tile_cache *cache, int colour) {
  return cache->placements[colour] / cache->round.count[colour];
}

/* Shrinks the larger colour's share by about a fifth or more. False if that cannot help. */
static bool add_rounds(tile_cache *cache) {
  int colour = round_placements(cache, NQ_BLACK) > round_placements(cache, NQ_WHITE);
  cache->round.count[colour] += 1 + cache->round.count[colour] / 4;
  return round_count(cache) <= MOST_ROUNDS;
}

/* A first guess. If it proves too few, the arena fills up and the caller adds more. */
static nq_status choose_rounds(const nq_join_kernel *kernel, const nq_tile *tile, tile_cache *cache,
                               nq_workspace *workspace) {
  for (int colour = 0; colour < 2; colour++) {
    nq_status status = kernel->measure(tile, colour, workspace, &cache->placements[colour]);
    if (status != NQ_OK) return status;
  }
  for (;;) {
    double placements[2] = {round_placements(cache, NQ_WHITE), round_placements(cache, NQ_BLACK)};
    if (nq_model_lane_bytes(tile->n, placements) <= (double)workspace->arena.size) break;
    if (!add_rounds(cache)) return NQ_ERROR_MEMORY;
  }
  cache->measured = true;
  return NQ_OK;
}

static nq_status prepare_round(const nq_join_kernel *kernel, const nq_tile *tile, int round,
                               tile_cache *cache, nq_workspace *workspace) {
  int white = round % cache->round.count[NQ_WHITE];
  int black = round / cache->round.count[NQ_WHITE];
  if (cache->prepared && cache->round.index[NQ_WHITE] == white &&
      cache->round.index[NQ_BLACK] == black)
    return NQ_OK;
  drop_prepared(cache, workspace);
  cache->round.index[NQ_WHITE] = white;
  cache->round.index[NQ_BLACK] = black;
  return kernel->prepare(tile, cache->round, workspace, &cache->prepared);
}

/* Some or all of a chunk, and what became of it. */
typedef struct {
  const nq_tile *tile;
  nq_sets odd_rows;
  nq_random *one_round; /* picks a round, or is NULL for all */
  nq_total sum;
  int rounds;                            /* that the tile needs */
  double prepare_seconds, count_seconds; /* CPU time, measured for one round only */
} work;

static nq_status try_work(const nq_join_kernel *kernel, work *work, tile_cache *cache,
                          nq_workspace *workspace) {
  work->sum = 0;
  work->rounds = round_count(cache);
  int first = work->one_round ? (int)nq_random_below(work->one_round, work->rounds) : 0;
  int end = work->one_round ? first + 1 : work->rounds;
  for (int round = first; round < end; round++) {
    double start = work->one_round ? nq_cpu_seconds() : 0;
    nq_status status = prepare_round(kernel, work->tile, round, cache, workspace);
    double prepared = work->one_round ? nq_cpu_seconds() : 0;
    for (int i = 0; i < work->odd_rows.count && status == NQ_OK; i++)
      status = kernel->count(cache->prepared, work->odd_rows.sets[i], workspace, &work->sum);
    if (status != NQ_OK) return status;
    work->prepare_seconds = prepared - start;
    work->count_seconds = work->one_round ? nq_cpu_seconds() - prepared : 0;
  }
  return NQ_OK;
}

static nq_status do_work(const nq_join_kernel *kernel, work *work, tile_cache *cache,
                         nq_workspace *workspace) {
  if (work->odd_rows.count == 0) return NQ_OK;
  nq_status status = cache->measured ? NQ_OK : choose_rounds(kernel, work->tile, cache, workspace);
  while (status == NQ_OK) {
    status = try_work(kernel, work, cache, workspace);
    if (status != NQ_ERROR_MEMORY || !add_rounds(cache)) break;
    drop_prepared(cache, workspace);
    status = NQ_OK;
  }
  if (status != NQ_OK) nq_workspace_clear(workspace);
  return status;
}

/* Leaves out the odd rows that the variance bound rules out. */
static nq_sets possible_rows(const nq_chunk *chunk, const tile_cache *cache,
                             nq_set room[NQ_MAX_RUN]) {
  int count = 0;
  for (int i = 0; i < chunk->odd_rows.count; i++) {
    room[count] = chunk->odd_rows.sets[i];
    count += nq_rows_possible(&chunk->tile, room[count], cache->column_spread);
  }
  return (nq_sets){room, count};
}

nq_status nq_count_chunk(const nq_join_kernel *kernel, const nq_chunk *chunk,
                         nq_workspace *workspace, nq_total *sum) {
  tile_cache *cache = open_cache(chunk, workspace);
  if (!cache) return NQ_ERROR_MEMORY;
  nq_set room[NQ_MAX_RUN];
  work work = {.tile = &chunk->tile, .odd_rows = possible_rows(chunk, cache, room)};
  nq_status status = do_work(kernel, &work, cache, workspace);
  if (status == NQ_OK) *sum = work.sum;
  return status;
}

nq_status nq_probe_chunk(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                         nq_workspace *workspace, nq_probe *probe) {
  /* About as many as take as long as preparing does. */
  enum { PROBED_ROWS = 3 };
  nq_workspace_clear(workspace);
  tile_cache *cache = open_cache(chunk, workspace);
  if (!cache) return NQ_ERROR_MEMORY;

  /* Rows come from the whole strip, since a run's are too alike. A chunk of the strip is as likely
   * as any other, so the estimate is for their mean. */
  nq_sets all = chunk->strip->odd_rows;
  nq_set picked[PROBED_ROWS];
  double offset = nq_random_fraction(random);
  for (int i = 0; i < PROBED_ROWS; i++)
    picked[i] = all.sets[NQ_MIN((int)((i + offset) * all.count / PROBED_ROWS), all.count - 1)];
  nq_chunk sample = *chunk;
  sample.odd_rows = (nq_sets){picked, PROBED_ROWS};
  nq_set room[NQ_MAX_RUN];
  work work = {
      .tile = &chunk->tile, .odd_rows = possible_rows(&sample, cache, room), .one_round = random};
  nq_status status = do_work(kernel, &work, cache, workspace);

  double scale = (double)work.rounds * all.count / chunk->runs / PROBED_ROWS;
  /* A tile that fits in one round is prepared once for all its chunks. */
  double preparations = work.rounds > 1 ? work.rounds : (double)work.rounds / chunk->runs;
  *probe = (nq_probe){(double)work.sum * scale,
                      work.count_seconds * scale + work.prepare_seconds * preparations};
  return status;
}
