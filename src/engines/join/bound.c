#include "engines/join/bound.h"

/* No spread passes 32 * (0^2 + ... + 31^2), so 32 bits hold every term. */
static int32_t joint_spread(nq_moments a, nq_moments b) {
  return (a.count + b.count) * (a.squares + b.squares) - (a.sum + b.sum) * (a.sum + b.sum);
}

/* K distinct numbers of one parity have a variance of at least (K^2-1)/3. That holds for r+c and
 * for r-c, whose variances sum to 2 (var r + var c). Equality is common, hence the integers. */
static bool spread_suffices(int queens, int64_t spread) {
  int64_t square = (int64_t)queens * queens;
  return 3 * spread >= square * (square - 1);
}

/* Variance is convex in each coordinate, so the widest lines lie against the two edges. */
static int32_t widest_within(int queens, int span) {
  int32_t widest = 0;
  for (int low = 0; low <= queens; low++) {
    nq_moments near = nq_moments_of((uint32_t)nq_low_bits(low));
    nq_moments far = nq_moments_of((uint32_t)(nq_low_bits(queens - low) << (span - queens + low)));
    widest = NQ_MAX(widest, joint_spread(near, far));
  }
  return widest;
}

bool nq_spans_possible(int queens, int row_span, int column_span) {
  return spread_suffices(queens,
                         widest_within(queens, row_span) + widest_within(queens, column_span));
}

bool nq_layer_possible(int n, int white_queens) {
  return nq_spans_possible(NQ_MAX(white_queens, n - white_queens), n, n);
}

bool nq_cell_possible(const nq_slice *cell) {
  const uint32_t flip = 2 * nq_popcount(cell->rows) < cell->n ? (uint32_t)nq_low_bits(cell->n) : 0;
  const nq_moments none = {0};
  const nq_moments rows = nq_moments_of(cell->rows ^ flip);
  const nq_moments columns = nq_moments_of(cell->columns ^ flip);
  return spread_suffices(rows.count, joint_spread(rows, none) + joint_spread(columns, none));
}

/* The first colour is the lighter one only in tiles where it does not move. */
static nq_moments heavy_moments(const nq_tile *tile, int list, nq_set set) {
  const int parity = tile->parity[list];
  if (2 * (nq_tile_queens(tile, NQ_A) + nq_tile_queens(tile, NQ_B)) < tile->n)
    set ^= nq_all_lines(tile->n, parity);
  return nq_moments_of(nq_set_to_lines(parity, set));
}

int64_t nq_widest_columns(const nq_tile *tile) {
  /* Of the C with one sum, only the one with the largest squares can be the widest. */
  enum { SUMS = NQ_MAX_LINES * NQ_MAX_LINES + 1 };
  nq_moments by_sum[SUMS] = {{0}};
  bool seen[SUMS] = {false};
  for (int i = 0; i < tile->lists[NQ_C].count; i++) {
    nq_moments c = heavy_moments(tile, NQ_C, tile->lists[NQ_C].sets[i].set);
    if (c.squares >= by_sum[c.sum].squares) by_sum[c.sum] = c;
    seen[c.sum] = true;
  }
  int sums = 0;
  for (int sum = 0; sum < SUMS; sum++)
    if (seen[sum]) by_sum[sums++] = by_sum[sum];
  int32_t widest = 0;
  for (int i = 0; i < tile->lists[NQ_D].count; i++) {
    nq_moments d = heavy_moments(tile, NQ_D, tile->lists[NQ_D].sets[i].set);
    for (int c = 0; c < sums; c++) widest = NQ_MAX(widest, joint_spread(by_sum[c], d));
  }
  return widest;
}

bool nq_rows_possible(const nq_tile *tile, nq_set b, int64_t widest_columns) {
  nq_moments rest = heavy_moments(tile, NQ_B, b);
  for (int i = 0; i < tile->lists[NQ_A].count; i++) {
    nq_moments a = heavy_moments(tile, NQ_A, tile->lists[NQ_A].sets[i].set);
    if (spread_suffices(a.count + rest.count, joint_spread(a, rest) + widest_columns)) return true;
  }
  return false;
}
