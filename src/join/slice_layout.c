/* The chunks of a slice or a cell. No journal holds them. */
#include "join/bound.h"
#include "join/layout.h"

static bool list_sets(nq_layout *layout, nq_set allowed, int size, nq_sets *list) {
  nq_keyed_set *sets = nq_layout_new_list(layout, nq_subset_count(nq_popcount(allowed), size));
  if (!sets) return false;
  *list = (nq_sets){sets, 0};
  for (unsigned set = allowed;; set = (set - 1) & allowed) {
    if (nq_popcount(set) == size) sets[list->count++] = (nq_keyed_set){0, (nq_set)set, 1};
    if (set == 0) return true;
  }
}

bool nq_layout_slice(nq_layout *layout, const nq_slice *slice) {
  enum { PART = 1024 };
  const int n = slice->n;
  *layout = (nq_layout){0};
  nq_tile tile = {.n = n, .parity = {NQ_EVEN, NQ_ODD, NQ_EVEN, NQ_ODD}, .weight = 1};
  /* Sets of other sizes have no solutions, and so no chunks. */
  if (!nq_layer_possible(n, nq_popcount(slice->rows))) return true;
  for (int parity = 0; parity < 2; parity++) {
    const nq_set rows = nq_set_from_lines(parity, slice->rows);
    const int size = nq_popcount(rows);
    const nq_set columns =
        slice->is_cell ? nq_set_from_lines(parity, slice->columns) : nq_all_lines(n, parity);
    if (slice->is_cell && nq_popcount(columns) != size) return true;
    if (!list_sets(layout, rows, size, &tile.lists[NQ_A + parity]) ||
        !list_sets(layout, columns, size, &tile.lists[NQ_C + parity]))
      return false;
  }
  return nq_positions_that_fit(&tile) == 0 ||
         nq_layout_add_strip(layout, &tile, 1, nq_even_part(tile.lists[NQ_C].count, PART),
                             nq_even_part(tile.lists[NQ_D].count, PART));
}
