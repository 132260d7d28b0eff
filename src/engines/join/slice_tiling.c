/* The chunks of a slice or a cell. No journal holds them. */
#include "engines/join/bound.h"
#include "engines/join/tiling.h"

static bool list_sets(nq_tiling *tiling, nq_set allowed, int size, nq_sets *list) {
  nq_keyed_set *sets = nq_tiling_new_list(tiling, nq_subset_count(nq_popcount(allowed), size));
  if (!sets) return false;
  *list = (nq_sets){sets, 0};
  for (unsigned set = allowed;; set = (set - 1) & allowed) {
    if (nq_popcount(set) == size) sets[list->count++] = (nq_keyed_set){0, (nq_set)set, 1};
    if (set == 0) return true;
  }
}

bool nq_tiling_slice(nq_tiling *tiling, const nq_slice *slice) {
  enum { MOST_SETS = 1024 };
  const int n = slice->n;
  *tiling = (nq_tiling){0};
  nq_tile tile = {.n = n, .parity = {NQ_EVEN, NQ_ODD, NQ_EVEN, NQ_ODD}, .weight = 1};
  /* Sets of other sizes have no solutions, and so no chunks. */
  if (!nq_layer_possible(n, nq_popcount(slice->rows))) return true;
  for (int parity = 0; parity < 2; parity++) {
    const nq_set rows = nq_set_from_lines(parity, slice->rows);
    const int size = nq_popcount(rows);
    const nq_set columns =
        slice->is_cell ? nq_set_from_lines(parity, slice->columns) : nq_all_lines(n, parity);
    if (slice->is_cell && nq_popcount(columns) != size) return true;
    if (!list_sets(tiling, rows, size, &tile.lists[NQ_A + parity]) ||
        !list_sets(tiling, columns, size, &tile.lists[NQ_C + parity]))
      return false;
  }
  return nq_positions_that_fit(&tile) == 0 ||
         nq_tiling_add_strip(tiling, &tile, 1, nq_even_size(tile.lists[NQ_C].count, MOST_SETS),
                             nq_even_size(tile.lists[NQ_D].count, MOST_SETS));
}
