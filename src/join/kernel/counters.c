#include "join/kernel/counters.h"

#include <string.h>

#include "join/kernel/transpose.h"

NQ_INLINE void add_carry(nq_counters *counters, size_t owner, int group) {
  nq_cell_counts *cells = counters->cells;
  const size_t first = owner * cells->stride + counters->first_cell;
  if ((cells->digit[0][first + group] += 1 << COUNTER_BITS) >= DIGIT_LIMIT)
    nq_cell_counts_carry(cells, first);
}

void nq_counters_carry(nq_counters *counters, int group) {
  const uint64_t *words = (const uint64_t *)&counters->carry;
  unsigned nonzero = 0;
  for (int w = 0; w < BLOCK_LANES / 64; w++) nonzero |= (unsigned)(words[w] != 0) << w;
  for (; nonzero; nonzero &= nonzero - 1) {
    const int w = nq_lowest_bit(nonzero);
    for (uint64_t rest = words[w]; rest; rest &= rest - 1) {
      const nq_owners owners = counters->owners[64 * w + nq_lowest_bit(rest)];
      if (owners.first != NO_GROUP) add_carry(counters, owners.first, group);
      if (owners.second != NO_GROUP) add_carry(counters, owners.second, group);
    }
  }
}

/* Turns the counters of 128 lanes, in place, from a row for each group to a row for each lane.
 * Byte g of that holds the counter of group g, and above it that of group g + 64. */
NQ_INLINE void transpose_counters(nq_plane *nibbles) {
  enum { PIECES = VEC_BYTES / 16, HALF = PASS_GROUPS / 2 };
  /* By half, part and row of a 16 x 16 matrix, then by 16 groups. */
  vec turned[2][PLANE_VECTORS][16][4];
  for (int half = 0; half < 2; half++) {
    for (int group = 0; group < HALF; group += 16) {
      FOR_PARTS(part) {
        vec rows[16];
        NQ_UNROLL for (int i = 0; i < 16; i++) {
          vec low = nibbles[group + i].part[part];
          vec high = nibbles[HALF + group + i].part[part];
          swap_bits(&low, &high, 4);
          rows[i] = half ? high : low;
        }
        transpose_bytes(rows);
        NQ_UNROLL for (int i = 0; i < 16; i++) turned[half][part][i][group / 16] = rows[i];
      }
    }
  }
  for (int half = 0; half < 2; half++) {
    FOR_PARTS(part) {
      for (int i = 0; i < 16; i++) {
        FOR_PARTS(to) {
          vec pieces[PIECES];
          for (int p = 0; p < PIECES; p++) pieces[p] = turned[half][part][i][to * PIECES + p];
          vec_transpose_pieces(pieces);
          for (int p = 0; p < PIECES; p++)
            nibbles[half * HALF + part * VEC_BYTES + 16 * p + i].part[to] = pieces[p];
        }
      }
    }
  }
}

/* Returns the new digits, ORed together. */
NQ_INLINE vec add_lane(uint8_t *digits, const nq_plane *lane) {
  const uint64_t low_nibbles = UINT64_MAX / 0xff * 0x0f;
  const nq_plane nibbles = *lane;
  vec *row = (vec *)digits;
  vec all = {0};
  FOR_PARTS(i) {
    all |= row[i] += nibbles.part[i] & low_nibbles;
    all |= row[PLANE_VECTORS + i] += nibbles.part[i] >> 4 & low_nibbles;
  }
  return all;
}

enum { AHEAD = 8 };

/* What is to be added: a transposed row of counters in the high half of each, and its owner in the
 * low half. */
typedef struct {
  uint32_t items[2 * BLOCK_LANES + AHEAD + 1 + VEC32_LANES];
  size_t count;
} additions;

static void list_additions(additions *list, const nq_counters *counters) {
  static const uint32_t indices[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const vec32 index = *(const vec32 *)indices;
  const vec32 lane_bits = ((vec32){0} + 1) << index;
  size_t count = 0;
  for (uint32_t first = 0; first < BLOCK_LANES; first += VEC32_LANES) {
    uint32_t matched;
    memcpy(&matched, (const char *)&counters->matched + first / 32 * 4, sizeof matched);
    const vec32 idle = ~((vec32){0} + (matched >> first % 32)) & lane_bits;
    const vec32 lane = index + first;
    const vec32 row = (lane % 4 * 128 + lane / 4 % 2 * 64 + lane / 8) << 16;
    const vec32 owners = *(const vec32 *)(counters->owners + first);
    NQ_UNROLL for (int shift = 0; shift < 32; shift += 16) {
      const vec32 owner = owners >> shift & UINT16_MAX;
      count += vec32_store_where_zero(list->items + count, row | owner, idle | (owner + 1) >> 16);
    }
  }
  memset(list->items + count, 0, (AHEAD + 1) * sizeof *list->items);
  list->count = count;
}

/* Two at a time, in one load, since loads bound the loop. */
typedef struct {
  size_t first_cell[2], row[2];
} addition_pair;

NQ_INLINE addition_pair load_additions(const uint32_t *items, size_t stride) {
  const uint64_t both = load_word(items);
  return (addition_pair){{(uint16_t)both * stride, (uint16_t)(both >> 32) * stride},
                         {(uint32_t)both >> 16, both >> 48}};
}

/* A digit gains at most 2 * 15 before it is checked, and so stays within its byte. */
static void add_to_owners(nq_counters *counters, const additions *list) {
  const vec limits = (vec){0} + UINT64_MAX / 0xff * DIGIT_LIMIT;
  const nq_plane *const rows = (const nq_plane *)counters->nibbles;
  nq_cell_counts *const cells = counters->cells;
  const size_t stride = cells->stride;
  uint8_t *const digits = cells->digit[0] + counters->first_cell;
  for (const uint32_t *items = list->items, *end = items + list->count; items < end; items += 2) {
    const addition_pair soon = load_additions(items + AHEAD, stride);
    for (int i = 0; i < 4; i++) __builtin_prefetch(digits + soon.first_cell[i / 2] + i % 2 * 64, 1);
    const addition_pair now = load_additions(items, stride);
    const vec first = add_lane(digits + now.first_cell[0], &rows[now.row[0]]);
    vec second = {0};
    if (items + 1 < end) second = add_lane(digits + now.first_cell[1], &rows[now.row[1]]);
    if (NQ_RARELY(vec_overlap(first | second, limits))) {
      const bool which = vec_overlap(second, limits);
      nq_cell_counts_carry(cells,
                           (which ? now.first_cell[1] : now.first_cell[0]) + counters->first_cell);
      if (NQ_RARELY(which & vec_overlap(first, limits)))
        nq_cell_counts_carry(cells, now.first_cell[0] + counters->first_cell);
    }
  }
}

void nq_counters_add(nq_counters *counters, int first_group, int end_group) {
  additions list;
  list_additions(&list, counters);
  if (list.count == 0) return;
  for (int j = 0; j < COUNTER_BITS; j++) {
    nq_plane *nibbles = counters->nibbles[j];
    for (int group = 0; group < first_group; group++) nibbles[group] = (nq_plane){0};
    for (int group = end_group; group < PASS_GROUPS; group++) nibbles[group] = (nq_plane){0};
    transpose_counters(nibbles);
  }
  add_to_owners(counters, &list);
}
