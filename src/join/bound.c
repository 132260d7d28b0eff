#include "join/bound.h"

/* No spread passes 32 * (0^2 + ... + 31^2), so 32 bits hold every term. */
typedef struct {
  int32_t count, sum, squares;
} moments;

static moments moments_of(uint32_t lines) {
  moments m = {.count = nq_popcount(lines)};
  for (; lines; lines &= lines - 1) {
    int x = nq_lowest_bit(lines);
    m.sum += x;
    m.squares += x * x;
  }
  return m;
}

static int32_t joint_spread(moments a, moments b) {
  return (a.count + b.count) * (a.squares + b.squares) - (a.sum + b.sum) * (a.sum + b.sum);
}

/* K distinct numbers of one parity have a variance of at least (K^2-1)/3. That holds for r+c and
 * for r-c, whose variances sum to 2 (var r + var c). Equality is common, hence the integers. */
static bool spread_suffices(int queens, int64_t spread) {
  int64_t square = (int64_t)queens * queens;
  return 3 * spread >= square * (square - 1);
}

/* Variance is convex in each coordinate, so the widest lines lie against the two edges. */
bool nq_layer_possible(int n, int white_queens) {
  int queens = NQ_MAX(white_queens, n - white_queens);
  for (int low = 0; low <= queens; low++) {
    moments near = moments_of((uint32_t)nq_low_bits(low));
    moments far = moments_of((uint32_t)(nq_low_bits(queens - low) << (n - queens + low)));
    if (spread_suffices(queens, 2 * (int64_t)joint_spread(near, far))) return true;
  }
  return false;
}

static moments heavy_moments(const nq_tile *tile, int parity, nq_set set) {
  int white_queens = 2 * nq_popcount(tile->even_rows.sets[0]) - tile->n % 2;
  int heavy = 2 * white_queens >= tile->n ? NQ_WHITE : NQ_BLACK;
  return moments_of(nq_set_to_lines(tile->n, parity, nq_colour_set(tile->n, parity, heavy, set)));
}

int64_t nq_widest_columns(const nq_tile *tile) {
  /* Of the even sets with one sum, only the one with the largest squares can be the widest. */
  enum { SUMS = NQ_MAX_LINES * NQ_MAX_LINES };
  moments widest_even[SUMS] = {{0}};
  bool seen[SUMS] = {false};
  for (int c = 0; c < tile->columns[NQ_EVEN].count; c++) {
    moments even = heavy_moments(tile, NQ_EVEN, tile->columns[NQ_EVEN].sets[c]);
    if (even.squares >= widest_even[even.sum].squares) widest_even[even.sum] = even;
    seen[even.sum] = true;
  }
  int32_t widest = 0;
  for (int d = 0; d < tile->columns[NQ_ODD].count; d++) {
    moments odd = heavy_moments(tile, NQ_ODD, tile->columns[NQ_ODD].sets[d]);
    for (int sum = 0; sum < SUMS; sum += 2)
      if (seen[sum]) widest = NQ_MAX(widest, joint_spread(widest_even[sum], odd));
  }
  return widest;
}

bool nq_rows_possible(const nq_tile *tile, nq_set odd_rows, int64_t widest_columns) {
  moments odd = heavy_moments(tile, NQ_ODD, odd_rows);
  for (int a = 0; a < tile->even_rows.count; a++) {
    moments even = heavy_moments(tile, NQ_EVEN, tile->even_rows.sets[a]);
    if (spread_suffices(even.count + odd.count, joint_spread(even, odd) + widest_columns))
      return true;
  }
  return false;
}
