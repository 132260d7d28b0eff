/* The counters come as a row for each group, but a lane's cells lie side by side. So they are
 * transposed as bytes, and each lane's bits are then cut out of a row that several lanes share.
 *
 * With b bits, lane l has its counter in plane l % b, in byte l / 8, from bit l % 8 rounded down to
 * a multiple of b. The panel's width is a constant in each copy of this code. */
#include "engines/join/kernel/counters.h"

#include "engines/join/kernel/transpose.h"

enum {
  PLANE_BYTES = sizeof(nq_plane),
  BAND_ROWS = 16, /* that are transposed together */
  MOST_TAKEN = 64
};

/* One digit of the panel that is being added to. */
typedef struct {
  uint8_t *digits;
  const nq_destination *to;
  int digit;
  size_t taken_count;
  nq_row_carries *taken; /* room for MOST_TAKEN */
} panel;

/* Returns the greatest of the new digits, in each byte. */
NQ_INLINE vec add_row(uint8_t *digits, const vec *row, unsigned shift, int bits, size_t width) {
  const uint64_t mask = UINT64_MAX / 0xff * nq_low_bits(bits);
  vec *cells = (vec *)digits;
  vec greatest = cells[0] += row[0] >> shift & mask;
  NQ_UNROLL for (size_t i = 1; i < width / VEC_BYTES; i++) greatest =
      vec_max_bytes(greatest, cells[i] += row[i] >> shift & mask);
  return greatest;
}

/* After two additions, for which add_row gave `first` and `second`. */
NQ_INLINE void carry_if_full(panel *p, vec first, size_t first_row, vec second, size_t second_row,
                             size_t width) {
  if (!NQ_RARELY(any_digit_full(vec_max_bytes(first, second)))) return;
  nq_cell_counts *const cells = p->to->cells;
  if (NQ_RARELY(p->taken_count + 2 > MOST_TAKEN)) {
    nq_cell_counts_carry(cells, p->digit, p->taken, p->taken_count);
    p->taken_count = 0;
  }
  const bool which = any_digit_full(second);
  take_carries(cells, p->digit, p->to->first_cell + (which ? second_row : first_row), width,
               &p->taken[p->taken_count++]);
  if (NQ_RARELY(which & any_digit_full(first)))
    take_carries(cells, p->digit, p->to->first_cell + first_row, width,
                 &p->taken[p->taken_count++]);
}

/* A band of a plane has the counters of every fourth lane, from some lane on: lanes 8r and 8r + 4
 * of those are in its row r. `upcoming` has the first owners of the next band, whose cells can come
 * from a far cache meanwhile. */
NQ_INLINE void add_band(panel *p, const char *counters, const uint16_t *first,
                        const uint16_t *second, const uint16_t *upcoming, size_t width) {
  const size_t row_vectors = width / VEC_BYTES;
  for (size_t l = 0; l < 8 * BAND_ROWS && second[l] != NO_GROUP; l += 4)
    prefetch_row(p->digits + second[l] * width, width);
  vec rows[BAND_ROWS * WIDE_PANEL / VEC_BYTES];
  for (size_t v = 0; v < row_vectors; v++)
    transpose_bytes(rows + v, width, counters + v * VEC_BYTES * PLANE_BYTES, PLANE_BYTES);
  for (size_t r = 0; r < BAND_ROWS; r++) {
    prefetch_row(p->digits + upcoming[8 * r] * width, width);
    prefetch_row(p->digits + upcoming[8 * r + 4] * width, width);
    vec row[WIDE_PANEL / VEC_BYTES];
    NQ_UNROLL for (size_t v = 0; v < row_vectors; v++) row[v] = rows[r * row_vectors + v];
    const size_t low = first[8 * r] * width;
    const size_t high = first[8 * r + 4] * width;
    const vec after_low = add_row(p->digits + low, row, 0, DIGIT_BITS, width);
    const vec after_high = add_row(p->digits + high, row, DIGIT_BITS, DIGIT_BITS, width);
    carry_if_full(p, after_low, low, after_high, high, width);
  }
  for (size_t r = 0; r < BAND_ROWS && second[8 * r] != NO_GROUP; r++) {
    const vec *row = rows + r * row_vectors;
    const size_t low = second[8 * r] * width;
    const size_t high = second[8 * r + 4] * width;
    const vec after_low = add_row(p->digits + low, row, 0, DIGIT_BITS, width);
    vec after_high = {0};
    if (high != NO_GROUP * width)
      after_high = add_row(p->digits + high, row, DIGIT_BITS, DIGIT_BITS, width);
    carry_if_full(p, after_low, low, after_high, high, width);
  }
}

/* Where a digit needs four bits, nearly every lane has matches, so all are added. */
NQ_INLINE void add_every_lane(panel *p, const nq_counter_digit *counters, size_t width) {
  enum { BAND_LANES = 8 * BAND_ROWS, PLANE_BANDS = BLOCK_LANES / BAND_LANES };
  const nq_block_owners *const owners = p->to->owners;
  for (size_t l = 0; l < BAND_LANES; l += 4)
    prefetch_row(p->digits + owners->first[l] * width, width);
  for (size_t band = 0, lane = 0; band < DIGIT_BITS * PLANE_BANDS; band++) {
    const size_t next_lane = (band + 1) % PLANE_BANDS * BAND_LANES + (band + 1) / PLANE_BANDS;
    add_band(p, (const char *)counters->packed[lane % DIGIT_BITS] + lane / 8, owners->first + lane,
             owners->second + lane, owners->first + next_lane, width);
    lane = next_lane;
  }
}

/* An addition is one lane's counters for one of its owners. Its source is the offset of the
 * transposed row, plus the counters' place in a byte. */
enum { AHEAD = 32, MOST_ADDITIONS = BLOCK_LANES + AHEAD + 2 + VEC32_LANES };

typedef struct {
  uint32_t cells[MOST_ADDITIONS]; /* the owner's first one */
  uint32_t sources[MOST_ADDITIONS];
  size_t count;
} additions;

/* Appends the even or the odd lanes that matched, as far as they have such an owner. */
NQ_INLINE void list_additions(additions *list, const nq_plane *matched, const uint16_t *owners,
                              uint32_t odd, uint32_t width) {
  const vec32 lane_bits = ((vec32){0} + 1) << 2 * vec32_indices();
  size_t count = list->count;
  for (uint32_t first = 0; first < BLOCK_LANES && owners[first] != NO_GROUP;
       first += 2 * VEC32_LANES) {
    uint32_t word;
    memcpy(&word, (const char *)matched + first / 32 * 4, sizeof word);
    const vec32 idle = ~((vec32){0} + (word >> (first % 32 + odd))) & lane_bits;
    const vec32 even_lane = 2 * vec32_indices() + first;
    const vec32 owner = *(const vec32 *)(owners + first) >> 16 * odd & UINT16_MAX;
    /* NO_GROUP is UINT16_MAX, so adding 1 carries out of its 16 bits. */
    count += vec32_store_both_where_zero(list->cells + count, owner * width, list->sources + count,
                                         even_lane / 8 * width + even_lane % 8,
                                         idle | (owner + 1) >> 16);
  }
  memset(list->cells + count, 0, (AHEAD + 2) * sizeof *list->cells);
  list->count = count;
}

/* The lanes of one plane of a digit with two bits, many of which have no match. */
NQ_INLINE void add_matched_lanes(panel *p, const nq_counter_digit *counters, uint32_t plane,
                                 size_t width) {
  additions list;
  list.count = 0;
  list_additions(&list, &counters->matched, p->to->owners->first, plane, width);
  if (list.count == 0) return;
  list_additions(&list, &counters->matched, p->to->owners->second, plane, width);
  for (int i = 0; i < AHEAD; i++) prefetch_row(p->digits + list.cells[i], width);
  _Alignas(VEC_BYTES) char rows[PLANE_BYTES * WIDE_PANEL];
  for (size_t group = 0; group < width; group += VEC_BYTES)
    for (size_t byte = 0; byte < PLANE_BYTES; byte += BAND_ROWS)
      transpose_bytes(rows + byte * width + group, width,
                      (const char *)&counters->packed[plane][group] + byte, PLANE_BYTES);
  for (size_t i = 0, count = list.count; i < count; i += 2) {
    vec greatest[2] = {{0}};
    NQ_UNROLL for (size_t j = 0; j < 2; j++) {
      prefetch_row(p->digits + list.cells[i + j + AHEAD], width);
      if (j == 1 && i + 1 == count) break;
      const uint32_t source = list.sources[i + j];
      greatest[j] = add_row(p->digits + list.cells[i + j], (const vec *)(rows + (source & ~7U)),
                            source & 7, 2, width);
    }
    carry_if_full(p, greatest[0], list.cells[i], greatest[1], list.cells[i + 1], width);
  }
}

NQ_INLINE void add_digit(nq_counters *all, int digit, size_t width, size_t first_group,
                         size_t end_group) {
  nq_counter_digit *const counters = &all->digit[digit];
  const int bits = bits_of_digit(all->to.counter_bits, digit);
  nq_row_carries taken[MOST_TAKEN];
  panel p = {first_digits(&all->to, digit), &all->to, digit, 0, taken};
  /* Or the compiler adds the panel's offset again for each row. */
  __asm__("" : "+r"(p.digits));
  for (int j = 0; j < bits; j++) {
    nq_plane *planes = counters->packed[j];
    for (size_t group = 0; group < first_group; group++) planes[group] = (nq_plane){0};
    for (size_t group = end_group; group < width; group++) planes[group] = (nq_plane){0};
  }
  if (bits == DIGIT_BITS)
    add_every_lane(&p, counters, width);
  else
    for (uint32_t plane = 0; plane < 2; plane++) add_matched_lanes(&p, counters, plane, width);
  if (p.taken_count) nq_cell_counts_carry(all->to.cells, digit, taken, p.taken_count);
}

void nq_counters_add(nq_counters *counters, int first_group, int end_group) {
  for (int digit = 0; digit <= top_digit(counters->to.counter_bits); digit++) {
    if (counters->to.cells->width == WIDE_PANEL)
      add_digit(counters, digit, WIDE_PANEL, first_group, end_group);
    else
      add_digit(counters, digit, NARROW_PANEL, first_group, end_group);
  }
}
