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
  if (!groups || !column_keys || all > NO_GROUP) return NULL;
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
  size_t capacity;
  uint16_t group; /* being listed */
  /* By hash, the index of the latest such mask. A collision only leaves equal masks unmerged. */
  uint32_t *latest;
  int hash_shift;
  uint32_t class_start; /* masks before it cannot be equal, and have left the cache */
} merger;

static nq_status merge_placements(void *context, const nq_placements *placements) {
  const merger m = *(const merger *)context;
  if (m.result->count + placements->count > m.capacity) return NQ_ERROR_MEMORY;
  uint64_t *const masks = m.result->masks;
  nq_owners *const owners = m.result->owners;
  uint32_t next = (uint32_t)m.result->count;
  for (size_t i = 0, count = placements->count; i < count; i++) {
    const uint64_t mask = placements->masks[i];
    uint32_t *slot = &m.latest[mask * 0x9e3779b97f4a7c15U >> m.hash_shift];
    const uint32_t earlier = NQ_MAX(*slot, m.class_start);
    masks[next] = mask;
    owners[next] = (nq_owners){m.group, NO_GROUP};
    /* Arithmetic, since a branch here could not be predicted. */
    const uint32_t merged = -(uint32_t)((masks[earlier] == mask) & (earlier != next) &
                                        (owners[earlier].second == NO_GROUP));
    owners[next ^ ((next ^ earlier) & merged)].second = (uint16_t)(m.group | ~merged);
    *slot = next;
    next += 1 + merged;
  }
  m.result->count = next;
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
  /* Growing the tree needs a little room too. */
  const size_t each = sizeof(uint64_t) + sizeof(nq_owners);
  const size_t fitting = (nq_arena_room(arena) - nq_arena_room(arena) / 16) / each;
  const size_t blocks = NQ_MIN(fitting, (size_t)INT32_MAX) / BLOCK_LANES;
  m->capacity = blocks * BLOCK_LANES;
  m->result->masks = nq_arena_keep(arena, m->capacity * each);
  if (m->result->masks) m->result->owners = (nq_owners *)(m->result->masks + m->capacity);
  return m->result->masks != NULL;
}

static void pad_and_trim(nq_masks *masks, nq_arena *arena) {
  const size_t padded = nq_round_up(masks->count, BLOCK_LANES);
  masks->owners = memmove(masks->masks + padded, masks->owners, masks->count * sizeof(nq_owners));
  for (size_t i = masks->count; i < padded; i++) {
    masks->masks[i] = UINT64_MAX;
    masks->owners[i] = (nq_owners){NO_GROUP, NO_GROUP};
  }
  nq_arena_trim_kept(arena, masks->masks, padded * (sizeof(uint64_t) + sizeof(nq_owners)));
}

nq_status nq_masks_list(nq_masks *masks, const nq_tile *tile, const nq_colour *colour,
                        nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  const size_t scratch = arena->scratch;
  *masks = (nq_masks){0};
  const int column_sets = tile->lists[colour->lane_columns.list].count;
  const int queens = nq_popcount(nq_mapped_set(tile, colour->lane_rows, 0));
  const classed_group *groups = list_groups(tile, colour, arena, &masks->group_count);
  merger m = {.result = masks};
  if (!groups ||
      !open_merger(&m, (double)masks->group_count * nq_model_group_size(tile->n, queens), arena))
    return NQ_ERROR_MEMORY;

  size_t effort = 0;
  for (size_t g = 0; g < masks->group_count; g++) {
    if (g > 0 && groups[g].class_key != groups[g - 1].class_key)
      m.class_start = (uint32_t)masks->count;
    m.group = groups[g].number;
    const nq_quarter quarter = nq_lane_quarter(tile, colour, m.group / column_sets);
    nq_status status = nq_list_placements(
        &quarter, nq_mapped_set(tile, colour->lane_columns, m.group % column_sets),
        merge_placements, &m);
    if (status != NQ_OK) return status;
    if (nq_stopped_after(workspace, &effort, nq_listing_effort(&quarter))) return NQ_STOPPED;
  }
  pad_and_trim(masks, arena);
  nq_arena_free_scratch(arena, scratch);
  return NQ_OK;
}
