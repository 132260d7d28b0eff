#include "join/symmetry.h"

/* Reverses the even lines of an odd board. */
static nq_set mirror(int n, nq_set set) {
  int lines = nq_line_count(n, NQ_EVEN);
  unsigned mirrored = 0;
  for (unsigned rest = set; rest; rest &= rest - 1)
    mirrored |= 1U << (lines - 1 - nq_lowest_bit(rest));
  return (nq_set)mirrored;
}

/* With half of an even board's queens white, a flip swaps the colours within the layer. */
static bool balanced(int n, nq_set set) {
  return n % 2 == 0 && 4 * nq_popcount(set) == n;
}

int nq_first_layer(int n) {
  return n % 2 ? 1 : (n / 2 + 1) / 2;
}

nq_set nq_set_key(int n, int parity, nq_set set) {
  nq_set image = set;
  if (balanced(n, set)) image = nq_colour_set(n, parity, NQ_BLACK, set);
  if (n % 2 && parity == NQ_EVEN) image = mirror(n, set);
  return NQ_MIN(set, image);
}

/* 2 for a key below A, 1 for a tie and 0 above. */
static int rank_weight(nq_set key, nq_set a) {
  return (key <= a) + (key < a);
}

/* 2 for the lesser of two mirror images, 1 for a symmetric set and 0 for the greater. */
static int mirror_weight(int n, nq_set set) {
  return rank_weight(set, mirror(n, set));
}

int nq_row_weight(int n, nq_set a, nq_set b) {
  if (n % 2) return mirror_weight(n, a);
  return nq_set_key(n, NQ_EVEN, a) == a ? 2 * rank_weight(nq_set_key(n, NQ_ODD, b), a) : 0;
}

int nq_column_weight(int n, nq_set a, int parity, nq_set columns) {
  if (n % 2 == 0) return rank_weight(nq_set_key(n, parity, columns), a);
  /* On an odd board D has no say: 4 is never the lesser weight. */
  return parity == NQ_EVEN ? mirror_weight(n, columns) * rank_weight(columns, a) : 4;
}

int nq_list_sets(int n, int parity, int size, bool by_key, nq_set *sets) {
  int count = 0;
  for (unsigned bits = 0; bits <= nq_low_bits(nq_line_count(n, parity)); bits++) {
    nq_set set = (nq_set)bits;
    if (nq_popcount(set) != size || (by_key && nq_set_key(n, parity, set) != set)) continue;
    sets[count++] = set;
    if (by_key && balanced(n, set)) sets[count++] = nq_colour_set(n, parity, NQ_BLACK, set);
  }
  return count;
}
