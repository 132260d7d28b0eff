/* The join kernel of one target: counts each colour's cells, then multiplies them. */
#include "join/kernel.h"

#include "join/kernel/dot.h"
#include "join/kernel/pass.h"
#include "join/kernel/stream.h"

typedef struct {
  nq_overlay overlay;
  nq_lanes lanes;
} prepared_colour;

struct nq_prepared_tile {
  nq_tile tile;
  int count;
  prepared_colour colours[]; /* the first colour, then the second at its positions */
};

/* A move by one line may change only the parity of a set, which the lanes do not depend on. */
static nq_status prepare_colour(nq_prepared_tile *prepared, nq_colour colour,
                                nq_workspace *workspace) {
  prepared_colour *const second = prepared->colours + 1;
  prepared_colour *const next = prepared->colours + prepared->count;
  for (prepared_colour *earlier = second; earlier < next; earlier++)
    if (nq_overlay_add(&earlier->overlay, &prepared->tile, &colour)) return NQ_OK;
  prepared->count++;
  next->overlay = (nq_overlay){.colours = {colour}, .count = 1};
  for (const prepared_colour *earlier = second; earlier < next; earlier++) {
    if (nq_same_lanes(&earlier->overlay.colours[0], &colour)) {
      next->lanes = earlier->lanes;
      return NQ_OK;
    }
  }
  return nq_lanes_build(&next->lanes, &prepared->tile, &colour, workspace);
}

static nq_status prepare(const nq_tile *tile, nq_workspace *workspace, nq_prepared_tile **result) {
  const int positions = nq_position_count(tile);
  nq_prepared_tile *prepared = *result = nq_arena_keep(
      &workspace->arena, sizeof *prepared + (1 + positions) * sizeof(prepared_colour));
  if (!prepared) return NQ_ERROR_MEMORY;
  prepared->tile = *tile;
  prepared->count = 0;
  nq_status status = prepare_colour(prepared, nq_first_colour(tile), workspace);
  for (int position = 0; position < positions && status == NQ_OK; position++) {
    nq_colour colour;
    if (nq_second_colour(tile, position, &colour))
      status = prepare_colour(prepared, colour, workspace);
  }
  return status;
}

static nq_status count_batch(const nq_prepared_tile *prepared, nq_sets rows,
                             nq_workspace *workspace, nq_total *sum) {
  nq_arena *arena = &workspace->arena;
  const size_t kept = arena->kept;
  nq_tile tile = prepared->tile;
  tile.lists[NQ_B] = rows;
  const size_t a = tile.lists[NQ_A].count;
  const size_t c = tile.lists[NQ_C].count;
  const size_t d = tile.lists[NQ_D].count;
  nq_cell_counts cells[2];
  nq_status status = NQ_OK;
  for (int i = 0; i < prepared->count && status == NQ_OK; i++) {
    if (i < 2 && !nq_cell_counts_open(&cells[i], a * (i ? d : c), rows.count * (i ? c : d), arena))
      return NQ_ERROR_MEMORY;
    const prepared_colour *colour = &prepared->colours[i];
    status = nq_stream_join(&tile, &colour->overlay, &colour->lanes, &cells[i > 0], workspace);
  }
  if (status == NQ_OK && prepared->count > 1)
    status = nq_cell_counts_dot(&tile, &cells[0], &cells[1], workspace, sum);
  nq_arena_free_kept(arena, kept);
  return status;
}

/* How many B to count together: the fewest that nearly fill the passes of both colours. */
static int batch_size(const nq_tile *tile, int left, size_t room) {
  const size_t c = tile->lists[NQ_C].count;
  const size_t d = tile->lists[NQ_D].count;
  const size_t bytes_each = 4 * tile->lists[NQ_A].count * c * d;
  int best = 1;
  double least_cost = 0;
  for (int size = 1; size <= NQ_MIN(left, MOST_SEGMENTS); size++) {
    if (size > 1 && size * bytes_each > room / 3) break;
    const size_t passes =
        c * nq_divide_up(size * d, PASS_GROUPS) + d * nq_divide_up(size * c, PASS_GROUPS);
    /* A larger batch has more cells to push the rest out of the cache. */
    const double cost = (double)passes / size * (1 + 0.015 * size);
    if (size > 1 && cost >= least_cost) continue;
    best = size;
    least_cost = cost;
  }
  return best;
}

static nq_status count(const nq_prepared_tile *prepared, nq_sets rows, nq_workspace *workspace,
                       nq_total *sum) {
  nq_status status = NQ_OK;
  while (rows.count > 0 && status == NQ_OK) {
    const int size = batch_size(&prepared->tile, rows.count, nq_arena_room(&workspace->arena));
    status = count_batch(prepared, (nq_sets){rows.sets, size}, workspace, sum);
    rows = (nq_sets){rows.sets + size, rows.count - size};
  }
  return status;
}

const nq_join_kernel NQ_PER_TARGET(nq_join_kernel) = {prepare, count};
