/* Split 2: cuts each family into chunks. Journals depend on every rule here, so none may change. */
#include "join/families.h"

/* The most that a chunk has. */
typedef struct {
  int lane_groups, streamed_groups; /* of either colour */
  int part;                         /* sets of C, or of D */
} chunk_limits;

/* Small boards keep their cells in the cache, and need many chunks to share out. Crowded quarters
 * gain from many lanes, which make the tree deeper, until their masks fill the memory. */
static chunk_limits limits_of(const nq_tile *family) {
  const int n = family->n;
  if (n <= 22) return (chunk_limits){2048, 2048, 256};
  const int queens = NQ_MAX(nq_tile_queens(family, NQ_A), nq_tile_queens(family, NQ_B));
  int lane_groups = n > 26 && queens >= 8 && !family->is_balanced ? 8192 : 4096;
  if (queens >= 10) lane_groups = queens == 10 ? 2048 : 512;
  if (n > 28) lane_groups += lane_groups / 2;
  return (chunk_limits){lane_groups, n <= 24 ? 2048 : n <= 26 ? 4096 : 8192, 128};
}

/* The sets that count with an A of this key. */
static nq_sets sets_up_to(nq_sets all, uint64_t key) {
  while (all.count > 0 && all.sets[0].key > key) all = (nq_sets){all.sets + 1, all.count - 1};
  while (all.count > 0 && all.sets[all.count - 1].key > key) all.count--;
  return all;
}

/* Strips run from the greatest A down. */
bool nq_layout_add_family(nq_layout *layout, const nq_tile *family) {
  nq_tile tile = *family;
  nq_sets rows = family->lists[NQ_A];
  const chunk_limits limits = limits_of(family);
  while (rows.count > 0) {
    for (int list = NQ_B; list < NQ_LISTS; list++) {
      if (tile.ranked[list])
        tile.lists[list] = sets_up_to(tile.lists[list], rows.sets[rows.count - 1].key);
      if (tile.lists[list].count == 0) return true;
    }
    const int c_part = nq_even_part(tile.lists[NQ_C].count, limits.part);
    const int d_part = nq_even_part(tile.lists[NQ_D].count, limits.part);
    const int columns = NQ_MAX(c_part, d_part);
    const int width = nq_even_part(rows.count, limits.lane_groups / columns);
    const int run = nq_even_part(tile.lists[NQ_B].count, limits.streamed_groups / columns);
    rows.count -= width;
    tile.lists[NQ_A] = (nq_sets){rows.sets + rows.count, width};
    if (!nq_layout_add_strip(layout, &tile, run, c_part, d_part)) return false;
  }
  return true;
}

bool nq_layout_split_2(nq_layout *layout, int n) {
  *layout = (nq_layout){0};
  for (int queens = (n + 1) / 2; queens <= n; queens++)
    if (!nq_visit_families(layout, n, queens, nq_layout_add_family)) return false;
  return true;
}
