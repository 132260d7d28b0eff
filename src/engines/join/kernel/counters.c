/* The counters come as a row for each group, but a lane's cells lie side by side. So they are
 * transposed as bytes, and each lane's bits are then cut out of a row that several lanes share.
 *
 * With b bits, lane l has its counter in plane l % b, in byte l / 8, from bit l % 8 rounded down to
 * a multiple of b. */
#include "engines/join/kernel/counters.h"

#include "engines/join/kernel/nibbles.h"
#include "engines/join/kernel/transpose.h"

enum {
  PLANE_BYTES = sizeof(nq_plane),
  BAND_ROWS = 16, /* that are transposed together */
  BAND_LANES = 8 * BAND_ROWS,
  MOST_TAKEN = 64
};

/* What is constant in each copy of this code. */
typedef struct {
  size_t bits; /* of the digit that is added */
  size_t width;
} variant;

NQ_INLINE bool uses_nibbles(variant v) {
  return v.bits == 2 && v.width == WIDE_PANEL;
}

NQ_INLINE size_t row_bytes(variant v) {
  return uses_nibbles(v) ? NIBBLE_ROW : v.width;
}

/* The rows that are being added to, and what the full ones have given up. */
typedef struct {
  uint8_t *rows;
  const nq_destination *to;
  int digit; /* of the cells, that gets what is taken */
  size_t taken_count;
  nq_row_addends *taken; /* room for MOST_TAKEN */
} panel;

NQ_INLINE void add_taken(panel *p) {
  if (p->taken_count) nq_cell_counts_add(p->to->cells, p->digit, p->taken, p->taken_count);
  p->taken_count = 0;
}

NQ_INLINE void take_row(panel *p, size_t lane_group, variant v) {
  if (NQ_RARELY(p->taken_count == MOST_TAKEN)) add_taken(p);
  nq_row_addends *taken = &p->taken[p->taken_count++];
  const size_t first = p->to->first_cell + lane_group * v.width;
  if (!uses_nibbles(v)) {
    take_carries(p->to->cells, p->digit - 1, first, v.width, taken);
  } else {
    prefetch_row(p->to->cells->digit[p->digit] + first, v.width);
    take_nibbles(p->rows + lane_group * NIBBLE_ROW, taken);
    taken->first = first;
  }
}

/* Returns the greatest of the new digits, in each byte. */
NQ_INLINE vec add_lane_to_digits(const panel *p, size_t owner, const vec *row, int shift,
                                 variant v) {
  const uint64_t mask = UINT64_MAX / 0xff * nq_low_bits((int)v.bits);
  vec *cells = (vec *)(p->rows + owner * v.width);
  vec greatest = cells[0] += row[0] >> shift & mask;
  NQ_UNROLL for (size_t i = 1; i < v.width / VEC_BYTES; i++) greatest =
      vec_max_bytes(greatest, cells[i] += row[i] >> shift & mask);
  return greatest;
}

/* They share one test for full digits. The first lane must have an owner. */
NQ_INLINE void add_two_lanes_to_digits(panel *p, const vec *row, const uint16_t *owners,
                                       bool all_owned, variant v) {
  const size_t low = owners[0];
  const size_t high = owners[4];
  const vec after_low = add_lane_to_digits(p, low, row, 0, v);
  vec after_high = {0};
  if (all_owned || high != NO_GROUP) after_high = add_lane_to_digits(p, high, row, DIGIT_BITS, v);
  if (!NQ_RARELY(any_digit_full(vec_max_bytes(after_low, after_high)))) return;
  const bool which = any_digit_full(after_high);
  take_row(p, which ? high : low, v);
  if (NQ_RARELY(which & any_digit_full(after_low))) take_row(p, low, v);
}

NQ_INLINE void add_lane_to_nibbles(panel *p, size_t owner, const vec *row, int shift, variant v) {
  uint8_t *const nibbles = p->rows + owner * NIBBLE_ROW;
  if (add_to_nibbles(nibbles, row, shift)) return;
  take_row(p, owner, v);
  (void)add_to_nibbles(nibbles, row, shift);
}

/* All the lanes of a transposed row. */
NQ_INLINE void add_row(panel *p, const vec *transposed, const uint16_t *owners, bool all_owned,
                       variant v) {
  vec row[WIDE_PANEL / VEC_BYTES];
  NQ_UNROLL for (size_t i = 0; i < v.width / VEC_BYTES; i++) row[i] = transposed[i];
  if (v.bits == DIGIT_BITS) {
    add_two_lanes_to_digits(p, row, owners, all_owned, v);
    return;
  }
  /* Each byte has four lanes of one group. After this, it has two lanes of two groups. */
  NQ_UNROLL for (int i = 0; i < NIBBLE_VECTORS; i++)
      swap_bits(&row[i], &row[NIBBLE_VECTORS + i], 4);
  NQ_UNROLL for (int l = 0; l < 8; l += 2) {
    if (!all_owned && owners[l] == NO_GROUP) break;
    add_lane_to_nibbles(p, owners[l], row + l / 4 * NIBBLE_VECTORS, l % 4, v);
  }
}

NQ_INLINE void prefetch_owner(const panel *p, size_t owner, variant v) {
  prefetch_row(p->rows + owner * row_bytes(v), row_bytes(v));
}

/* A band is 16 bytes of a plane. With b bits, it has the counters of every b-th lane from some lane
 * on, and its row r has those among lanes 8r to 8r + 7. `upcoming` has the first owners of the next
 * band, whose cells can come from a far cache meanwhile. */
NQ_INLINE void add_band(panel *p, const char *counters, const uint16_t *first,
                        const uint16_t *second, const uint16_t *upcoming, variant v) {
  const size_t row_vectors = v.width / VEC_BYTES;
  for (size_t l = 0; l < BAND_LANES && second[l] != NO_GROUP; l += v.bits)
    prefetch_owner(p, second[l], v);
  vec rows[BAND_ROWS * WIDE_PANEL / VEC_BYTES];
  for (size_t i = 0; i < row_vectors; i++)
    transpose_bytes(rows + i, v.width, counters + i * VEC_BYTES * PLANE_BYTES, PLANE_BYTES);
  for (size_t r = 0; r < BAND_ROWS; r++) {
    NQ_UNROLL for (size_t l = 0; l < 8; l += v.bits) prefetch_owner(p, upcoming[8 * r + l], v);
    add_row(p, rows + r * row_vectors, first + 8 * r, true, v);
  }
  for (size_t r = 0; r < BAND_ROWS && second[8 * r] != NO_GROUP; r++)
    add_row(p, rows + r * row_vectors, second + 8 * r, false, v);
}

NQ_INLINE void add_every_lane(panel *p, const nq_counter_digit *counters, variant v) {
  enum { PLANE_BANDS = BLOCK_LANES / BAND_LANES };
  const nq_block_owners *const owners = p->to->owners;
  for (size_t l = 0; l < BAND_LANES; l += v.bits) prefetch_owner(p, owners->first[l], v);
  for (size_t band = 0, lane = 0; band < v.bits * PLANE_BANDS; band++) {
    const size_t next_lane = (band + 1) % PLANE_BANDS * BAND_LANES + (band + 1) / PLANE_BANDS;
    add_band(p, (const char *)counters->packed[lane % v.bits] + lane / 8, owners->first + lane,
             owners->second + lane, owners->first + next_lane, v);
    lane = next_lane;
  }
}

/* One plane of a two-bit digit, in a narrow panel. The cache is then small, so this touches only
 * the rows of the lanes that have something to add. */
NQ_INLINE void add_nonzero_lanes(panel *p, const nq_counter_digit *counters, int plane, variant v) {
  enum { AHEAD = 32 };
  nq_plane any = {0};
  for (size_t group = 0; group < v.width; group++)
    FOR_VECTORS(i) any.vector[i] |= counters->packed[plane][group].vector[i];
  uint16_t owners[BLOCK_LANES + AHEAD];
  uint16_t bits[BLOCK_LANES]; /* where each of those owners has its counter in the plane */
  size_t count = 0;
  for (int w = 0; w < BLOCK_LANES / 64; w++) {
    const uint64_t word = any.vector[w / VEC_WORDS][w % VEC_WORDS];
    for (uint64_t rest = (word | word >> 1) & UINT64_MAX / 3; rest; rest &= rest - 1) {
      const int bit = 64 * w + nq_lowest_bit(rest);
      const uint16_t second = p->to->owners->second[bit + plane];
      owners[count] = p->to->owners->first[bit + plane];
      owners[count + 1] = second;
      bits[count] = bits[count + 1] = (uint16_t)bit;
      count += 1 + (second != NO_GROUP);
    }
  }
  if (count == 0) return;
  memset(owners + count, 0, AHEAD * sizeof *owners);
  for (size_t i = 0; i < AHEAD; i++) prefetch_owner(p, owners[i], v);
  _Alignas(VEC_BYTES) char rows[PLANE_BYTES * NARROW_PANEL];
  for (size_t group = 0; group < v.width; group += VEC_BYTES)
    for (size_t byte = 0; byte < PLANE_BYTES; byte += BAND_ROWS)
      transpose_bytes(rows + byte * v.width + group, v.width,
                      (const char *)&counters->packed[plane][group] + byte, PLANE_BYTES);
  for (size_t i = 0; i < count; i++) {
    prefetch_owner(p, owners[i + AHEAD], v);
    const vec *row = (const vec *)(rows + bits[i] / 8 * v.width);
    if (NQ_RARELY(any_digit_full(add_lane_to_digits(p, owners[i], row, bits[i] % 8, v))))
      take_row(p, owners[i], v);
  }
}

NQ_INLINE void add_digit(nq_counters *all, int digit, variant v, size_t first_group,
                         size_t end_group) {
  nq_counter_digit *const counters = &all->digit[digit];
  nq_row_addends taken[MOST_TAKEN];
  panel p = uses_nibbles(v) ? (panel){all->nibbles, &all->to, digit, 0, taken}
                            : (panel){first_digits(&all->to, digit), &all->to, digit + 1, 0, taken};
  /* Or the compiler adds the panel's offset again for each row. */
  __asm__("" : "+r"(p.rows));
  for (size_t j = 0; j < v.bits; j++) {
    nq_plane *planes = counters->packed[j];
    for (size_t group = 0; group < first_group; group++) planes[group] = (nq_plane){0};
    for (size_t group = end_group; group < v.width; group++) planes[group] = (nq_plane){0};
  }
  if (v.bits == DIGIT_BITS || uses_nibbles(v))
    add_every_lane(&p, counters, v);
  else
    for (int plane = 0; plane < 2; plane++) add_nonzero_lanes(&p, counters, plane, v);
  add_taken(&p);
}

NQ_INLINE void add_digits(nq_counters *all, size_t width, int first_group, int end_group) {
  const int bits = all->to.counter_bits;
  if (bits >= DIGIT_BITS) add_digit(all, 0, (variant){DIGIT_BITS, width}, first_group, end_group);
  if (bits != DIGIT_BITS)
    add_digit(all, top_digit(bits), (variant){2, width}, first_group, end_group);
}

void nq_counters_add(nq_counters *counters, int first_group, int end_group) {
  if (counters->to.cells->width == WIDE_PANEL)
    add_digits(counters, WIDE_PANEL, first_group, end_group);
  else
    add_digits(counters, NARROW_PANEL, first_group, end_group);
}

static size_t lane_groups(const nq_cell_counts *cells) {
  return cells->panel_bytes / cells->width;
}

nq_counters *nq_counters_open(nq_cell_counts *cells, int bits, nq_arena *arena) {
  nq_counters *counters = nq_arena_scratch(arena, sizeof *counters);
  if (!counters) return NULL;
  counters->to = (nq_destination){.cells = cells, .counter_bits = bits};
  counters->carries.cell_count = 0;
  counters->nibbles = NULL;
  if (!uses_nibbles((variant){bits_of_digit(bits, top_digit(bits)), cells->width})) return counters;
  const size_t bytes = lane_groups(cells) * NIBBLE_ROW;
  counters->nibbles = nq_arena_scratch(arena, bytes);
  if (!counters->nibbles) return NULL;
  memset(counters->nibbles, 0, bytes);
  return counters;
}

void nq_counters_flush(nq_counters *counters) {
  const nq_destination *to = &counters->to;
  nq_carries_add(&counters->carries, to);
  if (!counters->nibbles) return;
  nq_row_addends taken[MOST_TAKEN];
  panel p = {counters->nibbles, to, top_digit(to->counter_bits), 0, taken};
  for (size_t group = 0; group < lane_groups(to->cells); group++)
    take_row(&p, group, (variant){2, WIDE_PANEL});
  add_taken(&p);
}
