#include "join/kernel/counters.h"

#include <string.h>

#include "join/kernel/transpose.h"

static const nq_owner *first_owner_of(const nq_counters *counters, int lane) {
  const nq_owner *first = counters->owners;
  for (size_t count = counters->owners_end - first; count > 1; count -= count / 2)
    first += first[count / 2 - 1].lane < lane ? count / 2 : 0;
  return first;
}

void nq_counters_carry(nq_counters *counters, int group) {
  nq_cells *cells = counters->cells;
  const uint64_t *words = (const uint64_t *)&counters->carry;
  for (int w = 0; w < BLOCK_LANES / 64; w++) {
    for (uint64_t rest = words[w]; rest; rest &= rest - 1) {
      const int lane = lane_of_bit(64 * w + nq_lowest_bit(rest));
      for (const nq_owner *owner = first_owner_of(counters, lane);
           owner < counters->owners_end && owner->lane == lane; owner++) {
        const size_t first = owner->group * cells->stride + counters->first_cell;
        if ((cells->digit[0][first + group] += 1 << COUNTER_BITS) >= DIGIT_LIMIT)
          nq_cells_carry(cells, first);
      }
    }
  }
}

/* Turns the counters of 128 lanes, in place, from a row for each group to a row for each lane. */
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

/* Two at a time, in one load, since loads bound the loop. */
typedef struct {
  size_t first_cell[2], lane[2];
} owner_pair;

NQ_INLINE owner_pair load_owners(const nq_owner *owners, size_t stride) {
  const uint64_t both = load_word(owners);
  return (owner_pair){{(uint16_t)both * stride, (uint16_t)(both >> 32) * stride},
                      {(uint32_t)both >> 16, both >> 48}};
}

/* A digit gains at most 2 * 15 before it is checked, and so stays within its byte. */
static void add_to_owners(nq_counters *counters) {
  const vec limits = (vec){0} + UINT64_MAX / 0xff * DIGIT_LIMIT;
  const nq_plane *const lanes = (const nq_plane *)counters->nibbles;
  nq_cells *const cells = counters->cells;
  const size_t stride = cells->stride;
  uint8_t *const digits = cells->digit[0] + counters->first_cell;
  const nq_owner *const end = counters->owners_end;
  for (const nq_owner *owners = counters->owners; owners < end; owners += 2) {
    const owner_pair soon = load_owners(owners + OWNERS_AHEAD, stride);
    for (int i = 0; i < 4; i++) __builtin_prefetch(digits + soon.first_cell[i / 2] + i % 2 * 64, 1);
    const owner_pair now = load_owners(owners, stride);
    vec all = add_lane(digits + now.first_cell[0], &lanes[now.lane[0]]);
    if (owners + 1 < end) all |= add_lane(digits + now.first_cell[1], &lanes[now.lane[1]]);
    if (NQ_RARELY(vec_overlap(all, limits)))
      for (int i = 0; i < 2; i++) nq_cells_carry(cells, now.first_cell[i] + counters->first_cell);
  }
}

void nq_counters_add(nq_counters *counters, int first_group, int end_group) {
  for (int j = 0; j < COUNTER_BITS; j++) {
    nq_plane *nibbles = counters->nibbles[j];
    for (int group = 0; group < first_group; group++) nibbles[group] = (nq_plane){0};
    for (int group = end_group; group < PASS_GROUPS; group++) nibbles[group] = (nq_plane){0};
    transpose_counters(nibbles);
  }
  add_to_owners(counters);
}
