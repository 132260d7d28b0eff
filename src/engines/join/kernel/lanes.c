#include "engines/join/kernel/lanes.h"

#include <string.h>

#include "core/random.h"
#include "engines/join/kernel/cell_counts.h"
#include "engines/join/kernel/transpose.h"
#include "engines/join/kernel/words.h"
#include "engines/join/model.h"
#include "parallel/crew.h"

typedef struct {
  uint64_t *masks;
  size_t count, capacity;
  size_t period, skip; /* it takes every period-th placement */
} sampler;

static nq_status sample_placements(void *context, const nq_placements *placements) {
  sampler *s = context;
  const size_t count = placements->count;
  for (; s->skip < count && s->count < s->capacity; s->skip += s->period)
    s->masks[s->count++] = placements->masks[s->skip];
  s->skip -= NQ_MIN(s->skip, count);
  return NQ_OK;
}

/* Lists random streamed groups, until they have cost a small share of what the lanes did. The
 * sample affects only speed. */
static nq_status sample_stream(sampler *s, const nq_tile *tile, const nq_colour *colour,
                               size_t lane_count, nq_workspace *workspace) {
  enum { MOST_GROUPS = 128, MOST_SAMPLED = 1 << 18 };
  const size_t lane_groups =
      (size_t)tile->lists[NQ_A].count * tile->lists[colour->lane_columns.list].count;
  const size_t groups = NQ_MIN(4 + lane_groups / 16, (size_t)MOST_GROUPS);
  const size_t expected = lane_count / lane_groups * groups;
  *s = (sampler){.period = 1 + expected / MOST_SAMPLED};
  s->capacity = 256 + expected / s->period;
  s->masks = nq_arena_scratch(&workspace->arena, s->capacity * sizeof *s->masks);
  if (!s->masks) return NQ_ERROR_MEMORY;
  nq_random random = {0};
  size_t effort = 0;
  for (size_t g = 0; g < groups && s->count < s->capacity; g++) {
    const int b = (int)nq_random_below(&random, tile->lists[NQ_B].count);
    const int d = (int)nq_random_below(&random, tile->lists[colour->stream_columns.list].count);
    const nq_quarter quarter = nq_stream_quarter(tile, colour, b);
    (void)nq_list_placements(&quarter, nq_mapped_set(tile, colour->stream_columns, d),
                             sample_placements, s);
    if (nq_stopped_after(workspace, &effort, nq_listing_effort(&quarter))) return NQ_STOPPED;
  }
  return NQ_OK;
}

static void slice_block(nq_block *block, const uint64_t *masks) {
  FOR_VECTORS(v) {
    vec rows[64];
    for (int i = 0; i < 64; i++)
      for (int word = 0; word < VEC_WORDS; word++)
        rows[i][word] = masks[v * VEC_BITS + 64 * word + i];
    transpose_64(rows, rows);
    for (int d = 0; d < DIAGONALS; d++) block->uses[d].vector[v] = rows[d];
  }
}

/* In place: a block has as many bits as its masks. */
static void finish_block(nq_block *block, nq_block_owners *owners) {
  nq_owners unsorted[BLOCK_LANES];
  memcpy(unsorted, owners, sizeof unsorted);
  uint64_t masks[BLOCK_LANES];
  for (size_t i = 0, shared = 0; i < BLOCK_LANES; i++) {
    const bool is_shared = unsorted[i].second != NO_GROUP;
    const size_t lane = shared + (is_shared ? 0 : BLOCK_LANES - 1 - i);
    shared += is_shared;
    memcpy(&masks[lane], (const char *)block + i * sizeof *masks, sizeof *masks);
    owners->first[lane] = unsorted[i].first;
    owners->second[lane] = unsorted[i].second;
  }
  slice_block(block, masks);
}

enum { TASK_BLOCKS = 256 };

static nq_status finish_blocks(void *context, size_t task, nq_workspace *workspace) {
  (void)workspace;
  const nq_lanes *lanes = context;
  const size_t end = NQ_MIN((task + 1) * TASK_BLOCKS, lanes->block_count);
  for (size_t i = task * TASK_BLOCKS; i < end; i++)
    finish_block(&lanes->blocks[i], &lanes->owners[i]);
  return NQ_OK;
}

nq_status nq_lanes_list(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                        nq_arena *arena, nq_workspace *workspace) {
  /* Matching a stream against the sample costs as much as a few blocks do. Where matches are rare,
   * a few lanes have most of them, so the sample must be large. */
  enum { BLOCKS_FOR_SAMPLED = 16, MOST_SAMPLED_BLOCKS = 32 };
  nq_masks masks;
  const nq_status status = nq_masks_list(&masks, tile, colour, arena, workspace);
  if (status != NQ_OK) return status;
  const size_t blocks = nq_divide_up(masks.count, BLOCK_LANES);
  *lanes =
      (nq_lanes){.tree.nodes = nq_arena_keep(arena, most_nodes(blocks) * sizeof(nq_node)),
                 .blocks = (nq_block *)masks.masks,
                 .owners = (nq_block_owners *)masks.owners,
                 .count = masks.count,
                 .block_count = blocks,
                 .sample_blocks = NQ_MIN(blocks / BLOCKS_FOR_SAMPLED, (size_t)MOST_SAMPLED_BLOCKS)};
  lanes->sample = nq_arena_keep(arena, lanes->sample_blocks * sizeof(nq_block));
  return lanes->tree.nodes && lanes->sample ? NQ_OK : NQ_ERROR_MEMORY;
}

/* Whether the words of a wide pass take over three times the worker's cache. */
static bool outgrows_cache(const nq_tile *tile, const nq_colour *colour,
                           const nq_workspace *workspace) {
  const int queens = nq_popcount(nq_mapped_set(tile, colour->stream_rows, 0));
  const size_t words = WIDE_PANEL * (size_t)nq_model_group_size(tile->n, queens);
  return workspace->cache_bytes &&
         words * word_bytes(queens, DIGIT_BITS) > 3 * workspace->cache_bytes;
}

nq_status nq_lanes_sort(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                        nq_workspace *workspace) {
  const size_t scratch = workspace->arena.scratch;
  const nq_masks masks = {(uint64_t *)lanes->blocks, (nq_owners *)lanes->owners, lanes->count};
  sampler stream;
  nq_status status = sample_stream(&stream, tile, colour, masks.count, workspace);
  if (status == NQ_OK)
    status = nq_tree_grow(&lanes->tree, masks, stream.masks, stream.count,
                          outgrows_cache(tile, colour, workspace), workspace);
  if (status != NQ_OK) return status;
  nq_arena_free_scratch(&workspace->arena, scratch);
  const size_t sampled = lanes->sample_blocks * BLOCK_LANES;
  for (size_t b = 0; b < lanes->sample_blocks; b++) {
    uint64_t spread[BLOCK_LANES];
    for (size_t i = 0; i < BLOCK_LANES; i++)
      spread[i] = masks.masks[(i * lanes->sample_blocks + b) * masks.count / sampled];
    slice_block(&lanes->sample[b], spread);
  }
  return nq_run_tasks(workspace, nq_divide_up(lanes->block_count, TASK_BLOCKS), finish_blocks,
                      lanes);
}
