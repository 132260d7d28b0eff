#include "join/kernel/lanes.h"

#include <string.h>

#include "core/random.h"
#include "join/kernel/transpose.h"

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
                               const nq_masks *masks, nq_workspace *workspace) {
  enum { MOST_SAMPLED = 1 << 18 };
  const size_t groups = 4 + masks->group_count / 16;
  const size_t expected = masks->count / 16;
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

/* In place: a block has as many bits as its masks. */
static void slice_block(nq_block *block) {
  const uint64_t *masks = (const uint64_t *)block;
  vec rows[PLANE_VECTORS][64];
  FOR_PARTS(part) {
    for (int i = 0; i < 64; i++)
      for (int word = 0; word < VEC_WORDS; word++)
        rows[part][i][word] = masks[part * VEC_BITS + 64 * word + i];
    transpose_64(rows[part], rows[part]);
  }
  for (int d = 0; d < DIAGONALS; d++) FOR_PARTS(part) block->uses[d].part[part] = rows[part][d];
}

nq_status nq_lanes_build(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                         nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  const size_t scratch = arena->scratch;
  nq_masks masks;
  sampler sample;
  nq_status status = nq_masks_list(&masks, tile, colour, workspace);
  if (status == NQ_OK) status = sample_stream(&sample, tile, colour, &masks, workspace);
  if (status == NQ_OK)
    status = nq_tree_grow(&lanes->tree, &masks, sample.masks, sample.count, workspace);
  if (status != NQ_OK) return status;
  nq_arena_free_scratch(arena, scratch);

  nq_block *blocks = (nq_block *)masks.masks;
  lanes->blocks = blocks;
  lanes->owners = masks.owners;
  lanes->block_count = nq_divide_up(masks.count, BLOCK_LANES);
  size_t effort = 0;
  for (size_t i = 0; i < lanes->block_count; i++) {
    slice_block(&blocks[i]);
    if (nq_stopped_after(workspace, &effort, 4 * BLOCK_LANES)) return NQ_STOPPED;
  }
  return NQ_OK;
}
