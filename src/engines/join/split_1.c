/* Split 1, which moves no shapes, and so confirms the others. Journals depend on every rule here,
 * so none may change.
 *
 * The first colour is white, at one position, with A and C even. The rules compare sets by their
 * codes. A set's code is its bitmask, except that on a board of even size the bits of a set of odd
 * lines are reversed.
 */
#include "engines/join/bound.h"
#include "engines/join/tiling.h"

/* With half of an even board's queens white, a flip swaps the colours within the layer. */
static bool balanced(int n, int size) {
  return n % 2 == 0 && 4 * size == n;
}

/* The code that a flip of the board gives, where that stays in the layer. */
static nq_set image_of(int n, int parity, nq_set code) {
  if (balanced(n, nq_popcount(code))) return code ^ nq_all_lines(n, parity);
  return n % 2 && parity == NQ_EVEN ? nq_set_reversed(code, nq_line_count(n, parity)) : code;
}

static nq_keyed_set keyed(int n, int parity, nq_set code, nq_set key) {
  const bool reversed = n % 2 == 0 && parity == NQ_ODD;
  return (nq_keyed_set){.key = key,
                        .set = reversed ? nq_set_reversed(code, n / 2) : code,
                        .weight = n % 2 && image_of(n, parity, code) != code ? 2 : 1};
}

/* In order of key, which is the lesser of a code and its image. */
static bool list_sets(nq_tiling *tiling, int n, int parity, int size, bool with_complements,
                      nq_sets *list) {
  nq_keyed_set *sets = nq_tiling_new_list(tiling, nq_subset_count(nq_line_count(n, parity), size));
  if (!sets) return false;
  *list = (nq_sets){sets, 0};
  for (unsigned bits = 0; bits <= nq_all_lines(n, parity); bits++) {
    const nq_set code = (nq_set)bits;
    if (nq_popcount(code) != size || image_of(n, parity, code) < code) continue;
    sets[list->count++] = keyed(n, parity, code, code);
    if (with_complements && balanced(n, size))
      sets[list->count++] = keyed(n, parity, image_of(n, parity, code), code);
  }
  return true;
}

/* The most lane groups of a colour in a tile. */
static int lane_limit(int n, int queens) {
  if (n > 24 || queens <= 7 || (queens == 8 && n > 22)) return 4096;
  if (queens == 8) return 1536;
  return queens == 9 ? 1024 : 512;
}

static int b_size_of(int n, int heavy_queens) {
  if (n <= 22) return 1;
  if (n <= 24 || n > 28) return 8;
  return n <= 26 || heavy_queens <= 7 ? 32 : 16;
}

/* Strips run from the greatest A down, each as wide as the lanes allow. */
static bool add_layer(nq_tiling *tiling, int n, int a) {
  const bool even = n % 2 == 0;
  const int black_queens = nq_line_count(n, NQ_EVEN) - a;
  nq_tile tile = {.n = n,
                  .parity = {NQ_EVEN, NQ_ODD, NQ_EVEN, NQ_ODD},
                  .ranked = {false, even, true, even},
                  .weight = even ? 2 : 1};
  nq_sets rows;
  if (!list_sets(tiling, n, NQ_EVEN, a, false, &rows) ||
      !list_sets(tiling, n, NQ_EVEN, a, true, &tile.lists[NQ_C]) ||
      !list_sets(tiling, n, NQ_ODD, a - n % 2, true, &tile.lists[NQ_D]))
    return false;
  while (rows.count > 0) {
    int width = rows.count;
    int size[NQ_LISTS];
    for (int list = NQ_C; list <= NQ_D; list++) {
      nq_sets *columns = &tile.lists[list];
      while (tile.ranked[list] && columns->count > 1 &&
             columns->sets[columns->count - 1].key > rows.sets[rows.count - 1].key)
        columns->count--;
      const int limit = lane_limit(n, list == NQ_C ? a : black_queens);
      width = NQ_MAX(1, NQ_MIN(width, limit / NQ_MAX(1, columns->count)));
      size[list] = nq_even_size(columns->count, limit);
    }
    rows.count -= width;
    tile.lists[NQ_A] = (nq_sets){rows.sets + rows.count, width};
    tile.lists[NQ_B] = tile.lists[NQ_D];
    if (!nq_tiling_add_strip(tiling, &tile, b_size_of(n, NQ_MAX(a, black_queens)), size[NQ_C],
                             size[NQ_D]))
      return false;
  }
  return true;
}

bool nq_tiling_split_1(nq_tiling *tiling, int n) {
  *tiling = (nq_tiling){0};
  for (int a = n % 2 ? 1 : (n / 2 + 1) / 2; a <= nq_line_count(n, NQ_EVEN); a++)
    if (nq_layer_possible(n, 2 * a - n % 2) && !add_layer(tiling, n, a)) return false;
  return true;
}
