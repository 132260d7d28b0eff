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
  const size_t expected = masks->placements / 16;
  *s = (sampler){.period = 1 + expected / MOST_SAMPLED};
  s->capacity = 256 + expected / s->period;
  s->masks = nq_arena_scratch(&workspace->arena, s->capacity * sizeof *s->masks);
  if (!s->masks) return NQ_ERROR_MEMORY;
  nq_random random = {0};
  size_t effort = 0;
  for (size_t g = 0; g < groups && s->count < s->capacity; g++) {
    const int b = (int)nq_random_below(&random, tile->lists[NQ_B].count);
    const int d = (int)nq_random_below(&random, tile->lists[colour->stream_columns.list].count);
    const nq_quarter quarter =
        nq_stream_quarter(nq_mapped_set(tile, colour->stream_rows, b), colour);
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

/* A counting sort of the placements by lane. ids[i] is the index that the i-th mask had. */
static nq_status list_owners(nq_lanes *lanes, const nq_masks *masks, const uint32_t *ids,
                             nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  uint32_t *next = nq_arena_scratch(arena, masks->mask_count * sizeof *next);
  nq_owner *owners = nq_arena_keep(arena, (masks->placements + OWNERS_AHEAD + 1) * sizeof *owners);
  uint32_t *first_owner = nq_arena_keep(arena, (lanes->block_count + 1) * sizeof *first_owner);
  if (!next || !owners || !first_owner) return NQ_ERROR_MEMORY;
  memset(next, 0, masks->mask_count * sizeof *next);
  for (size_t p = 0; p < masks->placements; p++) next[masks->mask_of[p]]++;

  size_t effort = 0;
  uint16_t *lane_of = nq_arena_scratch(arena, masks->mask_count * sizeof *lane_of);
  if (!lane_of) return NQ_ERROR_MEMORY;
  uint32_t start = 0;
  for (size_t block = 0; block < lanes->block_count; block++) {
    first_owner[block] = start;
    const size_t count = NQ_MIN((size_t)BLOCK_LANES, masks->mask_count - block * BLOCK_LANES);
    for (int lane = 0; lane < BLOCK_LANES; lane++) {
      if ((size_t)bit_of_lane(lane) >= count) continue;
      const uint32_t id = ids[block * BLOCK_LANES + bit_of_lane(lane)];
      const uint32_t owner_count = next[id];
      next[id] = start;
      lane_of[id] = (uint16_t)lane;
      start += owner_count;
    }
    if (nq_stopped_after(workspace, &effort, 32 * count)) return NQ_STOPPED;
  }
  first_owner[lanes->block_count] = start;

  for (size_t g = 0, p = 0; g < masks->group_count; g++) {
    const nq_listed_group group = masks->groups[g];
    if (nq_stopped_after(workspace, &effort, 32 * (group.end - p))) return NQ_STOPPED;
    for (; p < group.end; p++) {
      const uint32_t id = masks->mask_of[p];
      owners[next[id]++] = (nq_owner){group.number, lane_of[id]};
    }
  }
  memset(owners + masks->placements, 0, (OWNERS_AHEAD + 1) * sizeof *owners);
  lanes->owners = owners;
  lanes->first_owner = first_owner;
  return NQ_OK;
}

nq_status nq_lanes_build(nq_lanes *lanes, const nq_tile *tile, const nq_colour *colour,
                         nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  const size_t scratch = arena->scratch;
  nq_masks masks;
  nq_status status = nq_masks_list(&masks, tile, colour, workspace);
  if (status != NQ_OK) return status;
  uint32_t *ids = nq_arena_scratch(arena, masks.mask_count * sizeof *ids);
  if (!ids) return NQ_ERROR_MEMORY;
  for (size_t i = 0; i < masks.mask_count; i++) ids[i] = (uint32_t)i;

  const size_t before_sample = arena->scratch;
  sampler sample;
  status = sample_stream(&sample, tile, colour, &masks, workspace);
  if (status != NQ_OK) return status;
  status = nq_tree_grow(&lanes->tree, masks.masks, ids, masks.mask_count, sample.masks,
                        sample.count, workspace);
  if (status != NQ_OK) return status;
  nq_arena_free_scratch(arena, before_sample);

  nq_block *blocks = (nq_block *)masks.masks;
  lanes->blocks = blocks;
  lanes->block_count = nq_divide_up(masks.mask_count, BLOCK_LANES);
  size_t effort = 0;
  for (size_t i = 0; i < lanes->block_count; i++) {
    slice_block(&blocks[i]);
    if (nq_stopped_after(workspace, &effort, 4 * BLOCK_LANES)) return NQ_STOPPED;
  }
  status = list_owners(lanes, &masks, ids, workspace);
  nq_arena_free_scratch(arena, scratch);
  return status;
}
