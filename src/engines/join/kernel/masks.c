#include "engines/join/kernel/masks.h"

#include <stdatomic.h>
#include <string.h>

#include "engines/join/model.h"
#include "parallel/crew.h"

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

enum { LANE_BYTES = sizeof(uint64_t) + sizeof(nq_owners) };

/* What the tasks share. Each lists some whole classes. */
typedef struct {
  const nq_tile *tile;
  const nq_colour *colour;
  const classed_group *groups;
  size_t group_count, task_groups;
  size_t task_placements; /* a guess */
  nq_masks room;          /* for the result */
  atomic_size_t count;    /* of masks that have claimed a place in it */
} listing;

/* One task's masks, until they are copied to the result. */
typedef struct {
  listing *shared;
  nq_masks buffer;
  size_t capacity;
  uint16_t group; /* being listed */
  /* By hash, the index of the latest such mask. A collision only leaves equal masks unmerged. */
  uint32_t *latest;
  int hash_bits;
  uint32_t class_start; /* masks before it cannot be equal, and have left the cache */
} merger;

static bool open_merger(merger *m, nq_arena *arena) {
  enum { LEAST_BITS = 10, MOST_BITS = 20 };
  _Static_assert(1 << LEAST_BITS > MOST_LISTED, "a batch of placements must fit");
  int bits = LEAST_BITS;
  while (bits < MOST_BITS && nq_bit(bits) < 2 * m->shared->task_placements &&
         nq_bit(bits + 5) < nq_arena_room(arena))
    bits++;
  m->capacity = nq_bit(bits);
  m->hash_bits = bits - 2;
  m->buffer.masks = nq_arena_scratch(arena, m->capacity * sizeof(uint64_t));
  m->buffer.owners = nq_arena_scratch(arena, m->capacity * sizeof(nq_owners));
  m->latest = nq_arena_scratch(arena, sizeof(uint32_t) << m->hash_bits);
  return m->buffer.masks && m->buffer.owners && m->latest;
}

static void empty_merger(merger *m) {
  m->buffer.count = m->class_start = 0;
  memset(m->latest, 0, sizeof(uint32_t) << m->hash_bits);
}

static bool hand_over(const merger *m) {
  const nq_masks room = m->shared->room;
  const size_t count = m->buffer.count;
  const size_t first = atomic_fetch_add(&m->shared->count, count);
  if (first + count > room.count) return false;
  memcpy(room.masks + first, m->buffer.masks, count * sizeof(uint64_t));
  memcpy(room.owners + first, m->buffer.owners, count * sizeof(nq_owners));
  return true;
}

static nq_status merge_placements(void *context, const nq_placements *placements) {
  merger *state = context;
  if (state->buffer.count + placements->count > state->capacity) {
    if (!hand_over(state)) return NQ_ERROR_MEMORY;
    empty_merger(state);
  }
  const merger m = *state;
  uint64_t *const masks = m.buffer.masks;
  nq_owners *const owners = m.buffer.owners;
  uint32_t next = (uint32_t)m.buffer.count;
  for (size_t i = 0, count = placements->count; i < count; i++) {
    const uint64_t mask = placements->masks[i];
    uint32_t *slot = &m.latest[mask * 0x9e3779b97f4a7c15U >> (64 - m.hash_bits)];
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
  state->buffer.count = next;
  return NQ_OK;
}

static bool begins_class(const listing *l, size_t g) {
  return g == 0 || g == l->group_count || l->groups[g].class_key != l->groups[g - 1].class_key;
}

static size_t first_group_of(const listing *l, size_t task) {
  size_t g = NQ_MIN(task * l->task_groups, l->group_count);
  while (!begins_class(l, g)) g++;
  return g;
}

static nq_status list_classes(void *context, size_t task, nq_workspace *workspace) {
  listing *l = context;
  const size_t first = first_group_of(l, task);
  const size_t end = first_group_of(l, task + 1);
  if (first == end) return NQ_OK;
  merger m = {.shared = l};
  if (!open_merger(&m, &workspace->arena)) return NQ_ERROR_MEMORY;
  empty_merger(&m);
  const nq_set_map columns = l->colour->lane_columns;
  const int column_sets = l->tile->lists[columns.list].count;
  size_t effort = 0;
  for (size_t g = first; g < end; g++) {
    if (begins_class(l, g)) m.class_start = (uint32_t)m.buffer.count;
    m.group = l->groups[g].number;
    const nq_quarter quarter = nq_lane_quarter(l->tile, l->colour, m.group / column_sets);
    const nq_status status = nq_list_placements(
        &quarter, nq_mapped_set(l->tile, columns, m.group % column_sets), merge_placements, &m);
    if (status != NQ_OK) return status;
    if (nq_stopped_after(workspace, &effort, nq_listing_effort(&quarter))) return NQ_STOPPED;
  }
  return hand_over(&m) ? NQ_OK : NQ_ERROR_MEMORY;
}

/* Nobody knows how many masks there will be, so they get nearly all of the arena at first. The rest
 * is for the tree, and for the tasks of a worker that has no other arena. */
static bool reserve_room(nq_masks *room, nq_arena *arena) {
  const size_t free = nq_arena_room(arena);
  const size_t fitting = (free - free / 64 - NQ_MIN(free / 8, 16 * NQ_MIB)) / LANE_BYTES;
  room->count = fitting - fitting % BLOCK_LANES;
  room->masks = nq_arena_keep(arena, room->count * LANE_BYTES);
  if (room->masks) room->owners = (nq_owners *)(room->masks + room->count);
  return room->masks != NULL;
}

static nq_status pad_and_trim(nq_masks *masks, nq_arena *arena, const nq_workspace *workspace) {
  enum { MOVED_AT_ONCE = 1 << 20 };
  const size_t padded = nq_round_up(masks->count, BLOCK_LANES);
  nq_owners *owners = (nq_owners *)(masks->masks + padded);
  for (size_t i = 0; i < masks->count; i += MOVED_AT_ONCE) {
    if (i > 0 && nq_workspace_stopped(workspace)) return NQ_STOPPED;
    memmove(owners + i, masks->owners + i,
            NQ_MIN(masks->count - i, (size_t)MOVED_AT_ONCE) * sizeof *owners);
  }
  masks->owners = owners;
  for (size_t i = masks->count; i < padded; i++) {
    masks->masks[i] = UINT64_MAX;
    owners[i] = (nq_owners){0, NO_GROUP};
  }
  nq_arena_trim_kept(arena, masks->masks, padded * LANE_BYTES);
  return NQ_OK;
}

nq_status nq_masks_list(nq_masks *masks, const nq_tile *tile, const nq_colour *colour,
                        nq_arena *arena, nq_workspace *workspace) {
  enum { TASKS = 128, LEAST_TASK = 1 << 13 };
  const size_t scratch = workspace->arena.scratch;
  listing l = {.tile = tile, .colour = colour};
  l.groups = list_groups(tile, colour, &workspace->arena, &l.group_count);
  if (!l.groups || !reserve_room(&l.room, arena)) return NQ_ERROR_MEMORY;
  const int queens = nq_popcount(nq_mapped_set(tile, colour->lane_rows, 0));
  const size_t group_size = 1 + (size_t)nq_model_group_size(tile->n, queens);
  l.task_groups = NQ_MAX(NQ_MAX(l.group_count / TASKS, LEAST_TASK / group_size), 1);
  l.task_placements = NQ_MIN(l.task_groups, l.group_count) * group_size;
  const nq_status status =
      nq_run_tasks(workspace, nq_divide_up(l.group_count, l.task_groups), list_classes, &l);
  if (status != NQ_OK) return status;
  nq_arena_free_scratch(&workspace->arena, scratch);
  *masks = (nq_masks){l.room.masks, l.room.owners, l.count};
  return pad_and_trim(masks, arena, workspace);
}
