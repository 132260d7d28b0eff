#include "join/kernel/placements.h"

#include <string.h>

typedef struct {
  nq_tag tag;
  uint64_t diagonals;
  uint32_t columns;
} partial;

/* The placements of `count` rows from `first`, a row at a time. NULL if memory is short. */
static const partial *list_partials(const nq_quarter *quarter, const nq_square_tags *tags,
                                    int first, int count, nq_arena *arena, size_t *listed) {
  static const partial empty;
  const partial *parents = &empty;
  *listed = 1;
  for (int row = first; row < first + count; row++) {
    size_t most = *listed * (quarter->columns - (row - first));
    partial *children = nq_arena_keep(arena, (most + 1) * sizeof *children);
    if (!children) return NULL;
    partial *child = children;
    for (size_t i = 0; i < *listed; i++) {
      partial parent = parents[i];
      for (uint64_t open = nq_low_bits(quarter->columns) & ~parent.columns; open;
           open &= open - 1) {
        int column = nq_lowest_bit(open);
        uint64_t diagonals = quarter->diagonals[row][column];
        child->tag = parent.tag + tags->square[row][column];
        child->diagonals = parent.diagonals | diagonals;
        child->columns = parent.columns | 1U << column;
        child += !(parent.diagonals & diagonals);
      }
    }
    parents = children;
    *listed = child - children;
  }
  return parents;
}

static bool sort_by_columns(nq_half *half, const partial *partials, size_t count, size_t sets,
                            nq_arena *arena) {
  uint32_t *start = nq_arena_scratch(arena, (sets + 1) * sizeof *start);
  uint64_t *diagonals = nq_arena_scratch(arena, count * sizeof *diagonals);
  nq_tag *tags = nq_arena_scratch(arena, count * sizeof *tags);
  if (!start || !diagonals || !tags) return false;
  memset(start, 0, (sets + 1) * sizeof *start);
  for (size_t i = 0; i < count; i++) start[partials[i].columns]++;
  for (size_t set = 0; set < sets; set++) start[set + 1] += start[set];
  for (size_t i = 0; i < count; i++) {
    uint32_t at = --start[partials[i].columns];
    diagonals[at] = partials[i].diagonals;
    tags[at] = partials[i].tag;
  }
  half->start = start;
  half->diagonals = diagonals;
  half->tags = tags;
  return true;
}

static bool build_half(nq_half *half, const nq_quarter *quarter, const nq_square_tags *tags,
                       int first_row, nq_arena *arena) {
  size_t mark = arena->kept;
  size_t count = 0;
  const partial *partials = list_partials(quarter, tags, first_row, half->queens, arena, &count);
  bool built = partials && sort_by_columns(half, partials, count, nq_bit(quarter->columns), arena);
  nq_arena_free_kept(arena, mark);
  return built;
}

bool nq_halves_build(nq_halves *halves, const nq_quarter *quarter, const nq_square_tags *tags,
                     nq_arena *arena) {
  halves->upper.queens = quarter->queens / 2;
  halves->lower.queens = quarter->queens - halves->upper.queens;
  return build_half(&halves->upper, quarter, tags, 0, arena) &&
         build_half(&halves->lower, quarter, tags, halves->upper.queens, arena);
}

void nq_group_begin(nq_group_reader *reader, const nq_halves *halves, nq_set columns) {
  reader->halves = halves;
  reader->columns = columns;
  reader->lowest[0] = 0;
  uint32_t rest = columns;
  for (int i = 1; i <= halves->upper.queens; i++) {
    rest &= rest - 1;
    reader->lowest[i] = columns ^ rest;
  }
  reader->upper_columns = reader->lowest[halves->upper.queens];
  reader->upper_done = 0;
  reader->finished = false;
}

int nq_group_read(nq_group_reader *reader, uint64_t *diagonals, uint16_t *tags, int fields) {
  const nq_half upper = reader->halves->upper;
  const nq_half lower = reader->halves->lower;
  const uint32_t columns = reader->columns;
  uint32_t share = reader->upper_columns;
  size_t count = 0;
  for (uint32_t skip = reader->upper_done;; skip = 0) {
    const uint32_t lower_first = lower.start[columns ^ share];
    const uint32_t lower_end = lower.start[(columns ^ share) + 1];
    const uint32_t upper_end = upper.start[share + 1];
    for (uint32_t u = upper.start[share] + skip; u < upper_end; u++) {
      if (NQ_RARELY(count > GROUP_READ_MAX - GROUP_READ_MIN)) {
        reader->upper_columns = share;
        reader->upper_done = u - upper.start[share];
        return (int)count;
      }
      const uint64_t taken = upper.diagonals[u];
      const nq_tag tag = upper.tags[u];
      for (uint32_t l = lower_first; l < lower_end; l++) {
        uint64_t other = lower.diagonals[l];
        diagonals[count] = taken | other;
        *(nq_tag *)(tags + count * fields) = tag + lower.tags[l];
        count += !(taken & other);
      }
    }
    /* The next subset of the same size: carry the lowest run up, and drop the rest to the bottom.
     */
    uint32_t carried = ((share | ~columns) + (share & -share)) & columns;
    if (!carried) break;
    share = carried | reader->lowest[upper.queens - nq_popcount(carried)];
  }
  reader->finished = true;
  return (int)count;
}
