/* The counters come as a row for each group, but a lane's cells lie side by side. So they are
 * transposed as bytes, and each lane's bits are then cut out of a row that several lanes share. */
#include "engines/join/kernel/counters.h"

#include "engines/join/kernel/transpose.h"

enum { ROW_BYTES = PASS_GROUPS, PLANE_ROWS = sizeof(nq_plane), AHEAD = 32 };

/* Byte i of plane j, for all the groups, becomes row j * PLANE_ROWS + i. The rows begin at `spare`,
 * so each matrix overwrites one that was just read, and is still in the cache. */
static void transpose_counters(nq_counter_digit *counters, int bits, int first_group,
                               int end_group) {
  for (int j = 0; j < bits; j++) {
    nq_plane *planes = counters->packed[j];
    for (int group = 0; group < first_group; group++) planes[group] = (nq_plane){0};
    for (int group = end_group; group < PASS_GROUPS; group++) planes[group] = (nq_plane){0};
    char *rows = (char *)counters + j * sizeof counters->spare;
    for (int group = 0; group < PASS_GROUPS; group += VEC_BYTES)
      for (int byte = 0; byte < PLANE_ROWS; byte += 16)
        transpose_bytes(rows + byte * ROW_BYTES + group, ROW_BYTES, (char *)&planes[group] + byte,
                        sizeof *planes);
  }
}

/* An addition is one lane's counters for one of its owners. */
enum { MOST_ADDITIONS = 2 * BLOCK_LANES + AHEAD + 2 + VEC32_LANES };

typedef struct {
  uint32_t cells[MOST_ADDITIONS];   /* the owner's first one */
  uint32_t sources[MOST_ADDITIONS]; /* where the row begins, plus the counters' place in a byte */
  size_t count;
} additions;

NQ_INLINE void list_additions(additions *list, const nq_counter_digit *counters,
                              const nq_destination *to, uint32_t bits) {
  const vec32 lane_bits = ((vec32){0} + 1) << vec32_indices();
  const uint32_t stride = (uint32_t)to->cells->stride;
  size_t count = 0;
  for (uint32_t first = 0; first < BLOCK_LANES; first += VEC32_LANES) {
    uint32_t matched;
    memcpy(&matched, (const char *)&counters->matched + first / 32 * 4, sizeof matched);
    const vec32 idle = ~((vec32){0} + (matched >> first % 32)) & lane_bits;
    const vec32 lane = vec32_indices() + first;
    /* Lane l has its counter in plane l % bits, in byte l / 8, from bit l % 8 rounded down to a
     * multiple of `bits`. That byte is now a row, whose offset leaves the low three bits free. */
    const vec32 sources = (lane % bits * PLANE_ROWS + lane / 8) * ROW_BYTES + (lane & (8 - bits));
    const vec32 owners = *(const vec32 *)(to->owners + first);
    NQ_UNROLL for (int shift = 0; shift < 32; shift += 16) {
      /* An absent owner is UINT16_MAX, so adding 1 carries out of its 16 bits. */
      const vec32 owner = owners >> shift & UINT16_MAX;
      count +=
          vec32_store_both_where_zero(list->cells + count, owner * stride, list->sources + count,
                                      sources, idle | (owner + 1) >> 16);
    }
  }
  memset(list->cells + count, 0, (AHEAD + 2) * sizeof *list->cells);
  list->count = count;
}

/* Returns the greatest of the new digits, in each byte. */
NQ_INLINE vec add_lane(uint8_t *digits, const nq_counter_digit *counters, uint32_t source,
                       vec mask) {
  const vec *row = (const vec *)((const char *)counters + (source & ~7U));
  vec *cells = (vec *)digits;
  vec greatest = cells[0] += row[0] >> (source & 7) & mask;
  NQ_UNROLL for (int i = 1; i < ROW_VECTORS; i++) greatest =
      vec_max_bytes(greatest, cells[i] += row[i] >> (source & 7) & mask);
  return greatest;
}

static void add_to_owners(const nq_counter_digit *counters, const nq_destination *to, int digit,
                          const additions *list) {
  const vec mask =
      (vec){0} + UINT64_MAX / 0xff * nq_low_bits(bits_of_digit(to->counter_bits, digit));
  nq_cell_counts *const cells = to->cells;
  const size_t first_cell = to->first_cell;
  uint8_t *const digits = first_digits(to, digit);
  enum { MOST_TAKEN = 64 };
  nq_row_carries taken[MOST_TAKEN];
  size_t rows = 0;
  for (size_t i = 0, count = list->count; i < count; i += 2) {
    for (int j = 0; j < 2; j++) prefetch_row(digits + list->cells[i + AHEAD + j]);
    const vec first = add_lane(digits + list->cells[i], counters, list->sources[i], mask);
    vec second = {0};
    if (i + 1 < count)
      second = add_lane(digits + list->cells[i + 1], counters, list->sources[i + 1], mask);
    if (!NQ_RARELY(any_digit_full(vec_max_bytes(first, second)))) continue;
    if (NQ_RARELY(rows + 2 > MOST_TAKEN)) {
      nq_cell_counts_carry(cells, digit, taken, rows);
      rows = 0;
    }
    const bool which = any_digit_full(second);
    take_carries(cells, digit, first_cell + list->cells[i + which], &taken[rows++]);
    if (NQ_RARELY(which & any_digit_full(first)))
      take_carries(cells, digit, first_cell + list->cells[i], &taken[rows++]);
  }
  if (rows) nq_cell_counts_carry(cells, digit, taken, rows);
}

static void add_digit(nq_counter_digit *counters, const nq_destination *to, int digit,
                      int first_group, int end_group) {
  const int bits = bits_of_digit(to->counter_bits, digit);
  additions list;
  if (bits == 2)
    list_additions(&list, counters, to, 2);
  else
    list_additions(&list, counters, to, 4);
  if (list.count == 0) return;
  for (int i = 0; i < AHEAD; i++) prefetch_row(first_digits(to, digit) + list.cells[i]);
  transpose_counters(counters, bits, first_group, end_group);
  add_to_owners(counters, to, digit, &list);
}

void nq_counters_add(nq_counters *counters, int first_group, int end_group) {
  for (int digit = 0; digit <= top_digit(counters->to.counter_bits); digit++)
    add_digit(&counters->digit[digit], &counters->to, digit, first_group, end_group);
}
