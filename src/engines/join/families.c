#include "engines/join/families.h"

#include "engines/join/bound.h"

typedef struct {
  nq_tiling *tiling;
  int n, queens;
  /* By span, parity, and whether the sets have the larger half of the queens. Made on first use. */
  nq_sets lists[NQ_MAX_N + 1][2][2];
} layer;

/* Mirroring an even span makes the even lines odd, so an even set has the key of its image.
 * Mirroring an odd span keeps the parities, and the greater of two odd sets stands for both. */
static const nq_sets *sets_of(layer *l, int span, int parity, int size) {
  nq_sets *list = &l->lists[span][parity][2 * size > l->queens];
  if (list->sets) return list;
  const int lines = nq_line_count(span, parity);
  const nq_set ends = nq_set_from_lines(parity, 1U | 1U << (span - 1));
  nq_keyed_set *sets = nq_tiling_new_list(l->tiling, nq_subset_count(lines, size));
  if (!sets) return NULL;
  int count = 0;
  for (unsigned bits = 0; bits < 1U << lines; bits++) {
    const nq_set set = (nq_set)bits;
    if (nq_popcount(set) != size || (set & ends) != ends) continue;
    const uint64_t own = nq_set_order(set);
    const uint64_t mirrored = nq_set_order(nq_set_reversed(set, lines));
    const bool paired = span % 2 && parity == NQ_ODD && own != mirrored;
    if (paired && own < mirrored) continue;
    const bool takes_image = span % 2 == 0 && parity == NQ_EVEN;
    sets[count++] = (nq_keyed_set){takes_image ? mirrored : own, set, paired ? 2 : 1};
  }
  nq_sort_by_key(sets, count);
  *list = (nq_sets){sets, count};
  return list;
}

typedef struct {
  int row_span, column_span;
  int parity; /* of the columns that go with the odd rows */
  int size;   /* of that quarter */
} family;

/* Bit 0 mirrors the rows, bit 1 mirrors the columns, and bit 2 then transposes. */
static family image_of(family f, int queens, int symmetry) {
  if (symmetry & 1 && f.row_span % 2 == 0)
    f = (family){f.row_span, f.column_span, !f.parity, queens - f.size};
  if (symmetry & 2 && f.column_span % 2 == 0) f.parity = !f.parity;
  if (symmetry & 4)
    f = (family){f.column_span, f.row_span, f.parity, f.parity ? f.size : queens - f.size};
  return f;
}

static int preference(family f) {
  return f.column_span << 8 | f.parity << 7 | f.size;
}

/* How many families this one stands for, or 0 if another stands for it. */
static int orbit_size(family f, int queens) {
  int fixed = 0;
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    const int difference = preference(image_of(f, queens, symmetry)) - preference(f);
    if (difference > 0) return 0;
    fixed += difference == 0;
  }
  return 8 / fixed;
}

static bool visit_family(layer *l, family f, int weight, nq_family_visitor visit) {
  const int other_size = l->queens - f.size;
  nq_tile tile = {.n = l->n,
                  .parity = {NQ_ODD, NQ_EVEN, (uint8_t)f.parity, !f.parity},
                  .row_moves = (uint8_t)(l->n - f.row_span),
                  .column_moves = (uint8_t)(l->n - f.column_span),
                  .is_balanced = 2 * l->queens == l->n,
                  .weight = (uint8_t)weight};
  /* Where one colour has both end rows and the other both end columns, either could be first. */
  if (tile.is_balanced && f.column_span == l->n) tile.weight /= 2;
  for (int list = 0; list < NQ_LISTS; list++) {
    const nq_sets *sets = sets_of(l, list <= NQ_B ? f.row_span : f.column_span, tile.parity[list],
                                  list == NQ_A || list == NQ_C ? f.size : other_size);
    if (!sets) return false;
    if (sets->count == 0) return true;
    tile.lists[list] = *sets;
  }
  if (nq_positions_that_fit(&tile) == 0) return true;

  /* A half turn swaps A with B, and a transposition swaps A with the odd columns. */
  const bool turns = f.row_span % 2 == 0 && f.column_span % 2 == 0 && f.size == other_size;
  const bool transposes =
      f.row_span == f.column_span && (f.parity == NQ_ODD || f.size == other_size);
  tile.ranked[NQ_B] = turns;
  tile.ranked[f.parity == NQ_ODD ? NQ_C : NQ_D] = transposes;
  tile.ranked[NQ_D] |= transposes && turns;
  return visit(l->tiling, &tile);
}

bool nq_visit_families(nq_tiling *tiling, int n, int queens, nq_family_visitor visit) {
  layer l = {.tiling = tiling, .n = n, .queens = queens};
  if (n % 2 == 0 && queens % 2) return true;
  for (int column_span = n; column_span >= queens; column_span--) {
    for (int row_span = column_span; row_span >= queens; row_span--) {
      if (!nq_spans_possible(queens, row_span, column_span)) break;
      for (int i = 0; i < (queens % 2 ? 4 : 2); i++) {
        const family f = {row_span, column_span, !(i % 2), queens / 2 + i / 2};
        const int weight = orbit_size(f, queens);
        if (weight && !visit_family(&l, f, weight, visit)) return false;
      }
    }
  }
  return true;
}
