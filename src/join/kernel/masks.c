#include "join/kernel/masks.h"

#include <string.h>

#include "join/model.h"

/* Equal masks come only from groups whose rows and columns have the same two sums, and the same
 * sum of all squares. Those make a class, and are listed together. */
typedef struct {
  uint32_t class_key;
  uint16_t number;
} classed_group;

static uint32_t class_key(nq_set set, int sum_shift) {
  const nq_moments moments = nq_moments_of(set);
  return (uint32_t)(moments.sum << sum_shift) + (uint32_t)moments.squares;
}

/* A radix sort, as groups may have only a few placements each to pay for it. */
static classed_group *sort_by_class(classed_group *groups, classed_group *spare, size_t count) {
  enum { BITS = 9, BUCKETS = 1 << BITS };
  for (int shift = 0; shift < 3 * BITS; shift += BITS) {
    uint32_t start[BUCKETS + 1] = {0};
    for (size_t i = 0; i < count; i++) start[(groups[i].class_key >> shift) % BUCKETS + 1]++;
    for (int i = 0; i < BUCKETS; i++) start[i + 1] += start[i];
    for (size_t i = 0; i < count; i++)
      spare[start[(groups[i].class_key >> shift) % BUCKETS]++] = groups[i];
    classed_group *sorted = spare;
    spare = groups;
    groups = sorted;
  }
  return groups;
}

static classed_group *list_groups(const nq_tile *tile, const nq_colour *colour, nq_arena *arena,
                                  size_t *count) {
  /* Squares add up to less than 2^12, and a sum to less than 2^7. */
  enum { COLUMN_SUM = 12, ROW_SUM = 19 };
  const nq_sets rows = tile->lists[NQ_A];
  const int list = colour->lane_columns.list;
  const nq_sets columns = tile->lists[list];
  const size_t all = (size_t)rows.count * columns.count;
  classed_group *groups = nq_arena_scratch(arena, 2 * all * sizeof *groups);
  uint32_t *column_keys = nq_arena_scratch(arena, columns.count * sizeof *column_keys);
  if (!groups || !column_keys || all > MOST_LANE_GROUPS) return NULL;
  for (int c = 0; c < columns.count; c++)
    column_keys[c] = class_key(nq_mapped_set(tile, colour->lane_columns, c), COLUMN_SUM);
  *count = 0;
  for (int a = 0; a < rows.count; a++) {
    const uint32_t row_key = class_key(nq_mapped_set(tile, colour->lane_rows, a), ROW_SUM);
    for (int c = 0; c < columns.count; c++) {
      groups[*count] = (classed_group){row_key + column_keys[c], (uint16_t)(a * columns.count + c)};
      *count += nq_column_rank(tile, list, rows.sets[a], columns.sets[c]) > 0;
    }
  }
  return sort_by_class(groups, groups + all, *count);
}

typedef struct {
  nq_masks *result;
  size_t capacity; /* in placements */
  /* By hash, the index of the latest such mask. A collision only leaves equal masks unmerged. */
  uint32_t *latest;
  int hash_shift;
  uint32_t class_start; /* masks before it cannot be equal, and have left the cache */
} merger;

static nq_status merge_placements(void *context, const nq_placements *placements) {
  const uint64_t *listed = placements->masks;
  const size_t count = placements->count;
  const merger *m = context;
  nq_masks *result = m->result;
  if (result->placements + count > m->capacity) return NQ_ERROR_MEMORY;
  uint64_t *const masks = result->masks;
  uint32_t *const mask_of = result->mask_of + result->placements;
  uint32_t *const latest = m->latest;
  const uint32_t class_start = m->class_start;
  const int hash_shift = m->hash_shift;
  uint32_t next = (uint32_t)result->mask_count;
  for (size_t i = 0; i < count; i++) {
    uint32_t *slot = &latest[listed[i] * 0x9e3779b97f4a7c15U >> hash_shift];
    const uint32_t candidate = NQ_MAX(*slot, class_start);
    masks[next] = listed[i];
    /* Arithmetic, since a branch here could not be predicted. */
    const uint32_t index = next - ((next - candidate) & -(uint32_t)(masks[candidate] == listed[i]));
    *slot = mask_of[i] = index;
    next += index == next;
  }
  result->mask_count = next;
  result->placements += count;
  return NQ_OK;
}

static bool open_merger(merger *m, double expected_placements, nq_arena *arena) {
  int bits = 6;
  while (bits < 18 && (double)nq_bit(bits + 3) < expected_placements &&
         nq_bit(bits + 8) < nq_arena_room(arena))
    bits++;
  m->hash_shift = 64 - bits;
  m->latest = nq_arena_scratch(arena, sizeof(uint32_t) << bits);
  if (!m->latest) return false;
  memset(m->latest, 0, sizeof(uint32_t) << bits);
  /* A placement takes 12 bytes here. More than this would leave too little to finish the lanes. */
  m->capacity = NQ_MIN(nq_arena_room(arena) / 16, (size_t)INT32_MAX);
  m->result->mask_of = nq_arena_scratch(arena, m->capacity * sizeof(uint32_t));
  m->result->masks = nq_arena_keep(arena, (m->capacity + BLOCK_LANES) * sizeof(uint64_t));
  return m->result->mask_of && m->result->masks;
}

nq_status nq_masks_list(nq_masks *masks, const nq_tile *tile, const nq_colour *colour,
                        nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  *masks = (nq_masks){0};
  const int row_sets = tile->lists[NQ_A].count;
  const int column_sets = tile->lists[colour->lane_columns.list].count;
  const classed_group *groups = list_groups(tile, colour, arena, &masks->group_count);
  masks->groups = nq_arena_scratch(arena, masks->group_count * sizeof *masks->groups);
  nq_quarter *quarters = nq_arena_scratch(arena, row_sets * sizeof *quarters);
  if (!groups || !masks->groups || !quarters) return NQ_ERROR_MEMORY;
  for (int a = 0; a < row_sets; a++)
    quarters[a] = nq_lane_quarter(nq_mapped_set(tile, colour->lane_rows, a));
  merger m = {.result = masks};
  if (!open_merger(&m, (double)masks->group_count * nq_model_group_size(tile->n, quarters->queens),
                   arena))
    return NQ_ERROR_MEMORY;

  size_t effort = 0;
  for (size_t g = 0; g < masks->group_count; g++) {
    const size_t before = masks->placements;
    const int number = groups[g].number;
    if (g > 0 && groups[g].class_key != groups[g - 1].class_key)
      m.class_start = (uint32_t)masks->mask_count;
    nq_status status = nq_list_placements(
        &quarters[number / column_sets],
        nq_mapped_set(tile, colour->lane_columns, number % column_sets), merge_placements, &m);
    if (status != NQ_OK) return status;
    masks->groups[g] = (nq_listed_group){(uint16_t)number, (uint32_t)masks->placements};
    if (nq_stopped_after(workspace, &effort, 16 * (masks->placements - before))) return NQ_STOPPED;
  }
  const size_t padded = nq_round_up(masks->mask_count, BLOCK_LANES);
  memset(masks->masks + masks->mask_count, 0xff, (padded - masks->mask_count) * sizeof(uint64_t));
  nq_arena_trim_kept(arena, masks->masks, padded * sizeof(uint64_t));
  return NQ_OK;
}
