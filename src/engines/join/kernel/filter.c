#include "engines/join/kernel/filter.h"

void nq_find_diagonals(nq_diagonals *diagonals, const nq_quarter *quarter, nq_set columns) {
  *diagonals = (nq_diagonals){.may_hit_markers = columns >> 15};
  for (int row = 0; row < quarter->queens; row++) {
    for (unsigned rest = columns; rest; rest &= rest - 1) {
      const uint64_t column = nq_lowest_bit(rest);
      for (int i = 0; i < 2; i++) {
        const int first = i ? quarter->falling[row] : quarter->rising[row];
        nq_squares *squares = &diagonals->squares[(first + column) % DIAGONALS];
        squares->columns |= column << 4 * row;
        squares->rows |= nq_bit(4 * row);
      }
    }
  }
}

/* Nonzero in each word that has a queen on one of the squares. Subtracting borrows from a nibble
 * only if that nibble or one below it is zero. */
#define QUEEN_ON(words, columns, rows) \
  ((((words) ^ (columns)) - (rows)) & ~((words) ^ (columns)) & (rows) << 3)

/* What is constant in each copy of the loop. */
typedef struct {
  size_t word_bytes;
  bool guards_markers;
  int tests;
} variant;

/* It also drops the words that are set in `unwanted`. Returns the bytes that it kept. */
NQ_INLINE size_t filter_vector(vec32 narrow, char *to, const nq_squares *squares, vec32 unwanted,
                               variant v) {
  const vec wide = (vec)narrow;
  vec hit = {0};
  NQ_UNROLL for (int i = 0; i < v.tests; i++) {
    if (v.word_bytes == 8)
      hit |= QUEEN_ON(wide, squares[i].columns, squares[i].rows);
    else
      hit |= (vec)QUEEN_ON(narrow, (uint32_t)squares[i].columns, (uint32_t)squares[i].rows);
  }
  if (v.guards_markers) hit &= ~(vec)(narrow == UINT32_MAX);
  hit |= (vec)unwanted;
  return v.word_bytes == 8 ? 8 * vec_store_where_zero((uint64_t *)to, wide, hit)
                           : 4 * vec32_store_where_zero((uint32_t *)to, narrow, (vec32)hit);
}

NQ_INLINE char *filter(const char *from, const char *end, char *to, const nq_squares *squares,
                       variant v) {
  static const uint32_t edge[32] = {[16] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  /* Each vector is loaded some turns early, so that it need not wait for the stores before it. */
  enum { AHEAD = 3, AHEAD_BYTES = AHEAD * VEC_BYTES };
  if (end - from > 2 * AHEAD_BYTES) {
    vec32 words[AHEAD];
    NQ_UNROLL for (int i = 0; i < AHEAD; i++) words[i] = (vec32)vec_load_once(from + i * VEC_BYTES);
    for (; end - from > 2 * AHEAD_BYTES; from += AHEAD_BYTES) {
      NQ_UNROLL for (int i = 0; i < AHEAD; i++) {
        const vec32 next = (vec32)vec_load_once(from + AHEAD_BYTES + i * VEC_BYTES);
        to += filter_vector(words[i], to, squares, (vec32){0}, v);
        words[i] = next;
      }
    }
  }
  for (; end - from > VEC_BYTES; from += VEC_BYTES)
    to += filter_vector(*(const vec32 *)from, to, squares, (vec32){0}, v);
  const vec32 past_end = *(const vec32 *)(edge + 16 - (end - from) / 4);
  return to + filter_vector(*(const vec32 *)from, to, squares, past_end, v);
}

char *nq_filter(const char *from, const char *end, char *to, const nq_diagonals *diagonals,
                const nq_tests *tests, size_t word_bytes) {
  nq_squares squares[MOST_TESTS];
  for (int i = 0; i < MOST_TESTS; i++) squares[i] = diagonals->squares[tests->diagonals[i]];
  _Static_assert(MOST_TESTS == 3, "each number of tests has its copy");
#define FILTER(bytes, guard)                                                        \
  (tests->count == 1   ? filter(from, end, to, squares, (variant){bytes, guard, 1}) \
   : tests->count == 2 ? filter(from, end, to, squares, (variant){bytes, guard, 2}) \
                       : filter(from, end, to, squares, (variant){bytes, guard, 3}))
  if (diagonals->may_hit_markers) return word_bytes == 8 ? FILTER(8, true) : FILTER(4, true);
  return word_bytes == 8 ? FILTER(8, false) : FILTER(4, false);
}
