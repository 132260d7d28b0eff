/* The join kernel of one target: counts each colour's cells, then multiplies them. */
#include "engines/join/kernel.h"

#include "engines/join/kernel/density.h"
#include "engines/join/kernel/dot.h"
#include "engines/join/kernel/pass.h"
#include "engines/join/kernel/stream.h"
#include "parallel/crew.h"

typedef struct {
  nq_overlay overlay;
  const nq_lanes *lanes; /* its own, or those of an earlier position */
  nq_lanes own_lanes;
} prepared_colour;

struct nq_prepared_tile {
  nq_tile tile;
  int count;
  prepared_colour colours[]; /* the first colour, then the second at its positions */
};

/* A move by one line may change only the parity of a set, which the lanes do not depend on. */
static nq_status list_colour(nq_prepared_tile *prepared, nq_colour colour, nq_arena *arena,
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
  next->lanes = &next->own_lanes;
  return nq_lanes_list(&next->own_lanes, &prepared->tile, &colour, arena, workspace);
}

static nq_status sort_colour(void *context, size_t index, nq_workspace *workspace) {
  nq_prepared_tile *prepared = context;
  prepared_colour *colour = &prepared->colours[index];
  if (colour->lanes != &colour->own_lanes) return NQ_OK;
  return nq_lanes_sort(&colour->own_lanes, &prepared->tile, colour->overlay.colours, workspace);
}

static nq_status prepare(const nq_tile *tile, nq_arena *arena, nq_workspace *workspace,
                         nq_prepared_tile **result) {
  const int positions = nq_position_count(tile);
  nq_prepared_tile *prepared = *result =
      nq_arena_keep(arena, sizeof *prepared + (1 + positions) * sizeof(prepared_colour));
  if (!prepared) return NQ_ERROR_MEMORY;
  prepared->tile = *tile;
  prepared->count = 0;
  nq_status status = list_colour(prepared, nq_first_colour(tile), arena, workspace);
  for (int position = 0; position < positions && status == NQ_OK; position++) {
    nq_colour colour;
    if (nq_second_colour(tile, position, &colour))
      status = list_colour(prepared, colour, arena, workspace);
  }
  return status == NQ_OK ? nq_run_tasks(workspace, prepared->count, sort_colour, prepared) : status;
}

/* Each task counts a batch of neighbouring B. */
typedef struct {
  const nq_prepared_tile *prepared;
  nq_sets rows;
  size_t widths[2]; /* of each colour's panels */
  int size;
  nq_total *sums; /* by batch */
} batches;

static nq_status count_batch(void *context, size_t batch, nq_workspace *workspace) {
  const batches *all = context;
  const nq_prepared_tile *prepared = all->prepared;
  const nq_sets rows = nq_sublist(all->rows, all->size, (int)batch);
  nq_arena *arena = &workspace->arena;
  nq_tile tile = prepared->tile;
  tile.lists[NQ_B] = rows;
  const size_t a = tile.lists[NQ_A].count;
  const size_t c = tile.lists[NQ_C].count;
  const size_t d = tile.lists[NQ_D].count;
  nq_cell_counts cells[2];
  nq_status status = NQ_OK;
  for (int i = 0; i < prepared->count && status == NQ_OK; i++) {
    const prepared_colour *colour = &prepared->colours[i];
    const int bits = nq_choose_counter_bits(&tile, &colour->overlay, colour->lanes);
    /* With narrow counters, a wide pass adds to no more memory than a narrow one would. */
    if (i < 2 && !nq_cell_counts_open(&cells[i], a * (i ? d : c), rows.count * (i ? c : d),
                                      bits < DIGIT_BITS ? WIDE_PANEL : all->widths[i], arena))
      return NQ_ERROR_MEMORY;
    status = nq_stream_join(&tile, &colour->overlay, colour->lanes, bits, &cells[i > 0], workspace);
  }
  all->sums[batch] = 0;
  if (status == NQ_OK && prepared->count > 1)
    status = nq_cell_counts_dot(&tile, &cells[0], &cells[1], workspace, &all->sums[batch]);
  return status;
}

/* Of both colours for one A, with the streamed groups rounded up to whole panels. */
static size_t padded_cells(int rows, size_t c, size_t d, const size_t widths[2]) {
  return c * nq_round_up(rows * d, widths[0]) + d * nq_round_up(rows * c, widths[1]);
}

/* How many B to count together: the fewest that nearly fill the passes of both colours. */
static int batch_size(const nq_tile *tile, int rows, const size_t widths[2], size_t room) {
  const size_t c = tile->lists[NQ_C].count;
  const size_t d = tile->lists[NQ_D].count;
  const size_t bytes_each = 4 * tile->lists[NQ_A].count * c * d;
  int best = 1;
  double least_cost = 0;
  for (int size = 1; size <= NQ_MIN(rows, MOST_SEGMENTS); size++) {
    if (size > 1 && size * bytes_each > room / 3) break;
    const size_t cells =
        rows / size * padded_cells(size, c, d, widths) + padded_cells(rows % size, c, d, widths);
    /* A larger batch has more cells to push the rest out of the cache. */
    const double cost = (double)cells * (1 + 0.015 * size);
    if (size > 1 && cost >= least_cost) continue;
    best = size;
    least_cost = cost;
  }
  return best;
}

static nq_status count(const nq_prepared_tile *prepared, nq_sets rows, nq_workspace *workspace,
                       nq_total *sum) {
  nq_arena *arena = &workspace->arena;
  const size_t scratch = arena->scratch;
  batches all = {.prepared = prepared, .rows = rows};
  for (int i = 0; i < 2; i++) {
    const nq_colour *colour = prepared->colours[NQ_MIN(i, prepared->count - 1)].overlay.colours;
    const bool fits = nq_groups_in_cache(&prepared->tile, colour, workspace) >= WIDE_PANEL;
    all.widths[i] = fits ? WIDE_PANEL : NARROW_PANEL;
  }
  all.size = batch_size(&prepared->tile, rows.count, all.widths, nq_arena_room(arena));
  all.sums = nq_arena_scratch(arena, rows.count * sizeof(nq_total));
  if (!all.sums) return NQ_ERROR_MEMORY;
  const size_t count = nq_divide_up(rows.count, all.size);
  const nq_status status = nq_run_tasks(workspace, count, count_batch, &all);
  for (size_t i = 0; i < count && status == NQ_OK; i++) *sum += all.sums[i];
  nq_arena_free_scratch(arena, scratch);
  return status;
}

const nq_join_kernel NQ_PER_TARGET(nq_join_kernel) = {prepare, count};
