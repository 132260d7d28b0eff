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

/* All the rounds of a chunk or a random one, and what became of them. */
typedef struct {
  nq_random *one_round; /* picks a round, or is NULL for all */
  nq_total sum;
  nq_round_times times; /* of the last round */
} attempt;

static nq_status run_rounds(const nq_join_kernel *kernel, const nq_tile *tile, nq_sets odd_rows,
                            nq_workspace *workspace, attempt *attempt) {
  tile_cache *cache = workspace->cache;
  const int rounds = round_count(cache);
  const int first = attempt->one_round ? (int)nq_random_below(attempt->one_round, rounds) : 0;
  const int end = attempt->one_round ? first + 1 : rounds;
  attempt->sum = 0;
  nq_status status = NQ_OK;
  for (int round = first; round < end && status == NQ_OK; round++) {
    double start = nq_cpu_seconds();
    status = prepare_round(kernel, tile, round, cache, workspace);
    double prepared = nq_cpu_seconds();
    for (int i = 0; i < odd_rows.count && status == NQ_OK; i++)
      status = kernel->count(cache->prepared, odd_rows.sets[i], workspace, &attempt->sum);
    attempt->times = (nq_round_times){rounds, prepared - start, nq_cpu_seconds() - prepared};
  }
  return status;
}

static nq_status attempt_chunk(const nq_join_kernel *kernel, const nq_chunk *chunk,
                               nq_workspace *workspace, attempt *attempt) {
  tile_cache *cache = open_cache(chunk, workspace);
  if (!cache) return NQ_ERROR_MEMORY;
  nq_set possible[NQ_MAX_RUN];
  nq_sets odd_rows = {possible, 0};
  for (int i = 0; i < chunk->odd_rows.count; i++)
    if (nq_rows_possible(&chunk->tile, chunk->odd_rows.sets[i], cache->column_spread))
      possible[odd_rows.count++] = chunk->odd_rows.sets[i];
  if (odd_rows.count == 0) return NQ_OK;

  nq_status status =
      cache->measured ? NQ_OK : choose_rounds(kernel, &chunk->tile, cache, workspace);
  while (status == NQ_OK) {
    status = run_rounds(kernel, &chunk->tile, odd_rows, workspace, attempt);
    if (status != NQ_ERROR_MEMORY || !add_rounds(cache)) break;
    drop_prepared(cache, workspace);
    status = NQ_OK;
  }
  if (status != NQ_OK) nq_workspace_clear(workspace);
  return status;
}

nq_status nq_count_chunk(const nq_join_kernel *kernel, const nq_chunk *chunk,
                         nq_workspace *workspace, nq_total *sum) {
  attempt attempt = {0};
  nq_status status = attempt_chunk(kernel, chunk, workspace, &attempt);
  if (status == NQ_OK) *sum = attempt.sum;
  return status;
}

nq_status nq_time_one_round(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                            nq_workspace *workspace, nq_round_times *times) {
  attempt attempt = {.one_round = random};
  nq_status status = attempt_chunk(kernel, chunk, workspace, &attempt);
  *times = attempt.times;
  return status;
}
