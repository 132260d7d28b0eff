#include "engines/join/weights.h"

uint32_t nq_mirrored_lines(uint32_t lines, int span) {
  uint32_t mirrored = 0;
  for (int x = 0; x < span; x++) mirrored = mirrored << 1 | (lines >> x & 1);
  return mirrored;
}

static uint32_t set_of(uint32_t lines, int parity) {
  uint32_t set = 0;
  for (int i = 0; i < 16; i++) set |= (lines >> (2 * i + parity) & 1) << i;
  return set;
}

static int rank(uint64_t key, uint64_t a) {
  return key < a ? 2 : key == a;
}

static int lesser(int a, int b) {
  return a < b ? a : b;
}

static uint32_t key_1(int n, uint32_t set) {
  const uint32_t complement = ((1U << n / 2) - 1) ^ set;
  return 4 * __builtin_popcount(set) == n && complement < set ? complement : set;
}

int nq_split_1_weight(int n, uint32_t rows, uint32_t columns) {
  const uint32_t a = set_of(rows, 0);
  const uint32_t c = set_of(columns, 0);
  const uint32_t flipped_rows = set_of(nq_mirrored_lines(rows, n), 0);
  const uint32_t flipped_columns = set_of(nq_mirrored_lines(columns, n), 0);
  if (n % 2) return rank(a, flipped_rows) * rank(c, flipped_columns) * rank(c, a);
  if (2 * __builtin_popcount(rows) < n || key_1(n, a) != a) return 0;
  return 2 * rank(key_1(n, flipped_rows), a) *
         lesser(rank(key_1(n, c), a), rank(key_1(n, flipped_columns), a));
}

static uint64_t order(uint32_t set) {
  uint64_t sum = 0;
  uint64_t squares = 0;
  for (uint64_t i = 0; i < 16; i++) {
    sum += (set >> i & 1) * i;
    squares += (set >> i & 1) * i * i;
  }
  return (sum * 10000 + squares) * 100000 + set;
}

static uint64_t odd_order(uint32_t lines) {
  return order(set_of(lines, 1));
}

/* 0 if another family stands for this one. */
static int family_weight(int height, int width, int colour, int odd_rows, int even_rows) {
  const bool even_height = height % 2 == 0;
  const bool even_width = width % 2 == 0;
  const bool square = height == width;
  const bool alike = odd_rows == even_rows;
  if (height > width || ((even_height || even_width) && colour == 1)) return 0;
  if (odd_rows < even_rows && ((even_height && even_width) || (square && colour == 1))) return 0;
  int weight = even_height && even_width ? (alike ? 2 : 4) : even_height || even_width ? 2 : 1;
  if (!square || (colour == 1 && !alike)) weight *= 2;
  return weight;
}

int nq_split_2_weight(int n, uint32_t rows, uint32_t columns, int colour) {
  const int height = 32 - __builtin_clz(rows);
  const int width = 32 - __builtin_clz(columns);
  const int odd_rows = __builtin_popcount(set_of(rows, 1));
  const int even_rows = __builtin_popcount(set_of(rows, 0));
  const uint64_t a = odd_order(rows);
  const uint64_t c = odd_order(columns);
  const uint64_t flipped_rows = odd_order(nq_mirrored_lines(rows, height));
  const uint64_t flipped_columns = odd_order(nq_mirrored_lines(columns, width));
  const bool turns = height % 2 == 0 && width % 2 == 0 && odd_rows == even_rows;

  int weight = family_weight(height, width, colour, odd_rows, even_rows);
  if (2 * __builtin_popcount(rows) == n && width == n) weight /= 2;
  if (height % 2 || turns) weight *= rank(flipped_rows, a);
  if (width % 2) weight *= rank(flipped_columns, c);
  if (height == width && (colour == 0 || odd_rows == even_rows))
    weight *= lesser(rank(c, a), turns ? rank(flipped_columns, a) : 2);
  return weight;
}

bool nq_split_2_has_position(int n, uint32_t rows, uint32_t columns, int colour) {
  if (2 * __builtin_popcount(rows) != n) return true;
  const uint32_t edges = 1U | 1U << (n - 1);
  const int edge_rows = __builtin_popcount(rows & edges);
  const int edge_columns = __builtin_popcount(columns & edges);
  if (edge_rows + edge_columns != 2) return edge_rows + edge_columns < 2;
  return edge_rows != 1 ||
         (__builtin_ctz(rows & edges) + __builtin_ctz(columns & edges)) % 2 == colour;
}
