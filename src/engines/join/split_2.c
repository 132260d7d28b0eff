/* Splits 2 and 3 cut each family into chunks by one rule, with different limits. Journals depend on
 * every number here, so none may change. */
#include "engines/join/families.h"

/* The most that a chunk has. */
typedef struct {
  int lane_groups, streamed_groups; /* of either colour */
  int column_sets;                  /* sets of C, or of D */
  int least_strips;
} chunk_limits;

/* Small boards keep their cells in the cache, and need many chunks to share out. Crowded quarters
 * gain from many lanes, which make the tree deeper, until their masks fill the memory. */
static chunk_limits limits_of_split_2(const nq_tile *family) {
  const int n = family->n;
  if (n <= 22) return (chunk_limits){2048, 2048, 256, 1};
  const int queens = NQ_MAX(nq_tile_queens(family, NQ_A), nq_tile_queens(family, NQ_B));
  int lane_groups = n > 26 && queens >= 8 && !family->is_balanced ? 8192 : 4096;
  if (queens >= 10) lane_groups = queens == 10 ? 2048 : 512;
  if (n > 28) lane_groups += lane_groups / 2;
  return (chunk_limits){lane_groups, n <= 24 ? 2048 : n <= 26 ? 4096 : 8192, 128, 1};
}

/* Tiles are up to eight times as large, since threads share them. Sparse layers get longer
 * sublists, because their tables cost more than their steps. A strip with ranked B counts some
 * cells of no weight, and fewer the narrower it is. */
static chunk_limits limits_of_split_3(const nq_tile *family) {
  const int n = family->n;
  if (n <= 19) return limits_of_split_2(family);
  static const struct {
    int largest_n, streamed_groups, sparse_from;
    int lane_groups[5]; /* for up to 7 queens in a quarter, for 8, 9 and 10, and for more */
  } rows[] = {{21, 1024, 0, {4096, 2048, 2048, 2048, 512}},
              {22, 1024, 0, {8192, 2048, 2048, 2048, 512}},
              {24, 2048, 8, {16384, 16384, 4096, 2048, 512}},
              {26, 4096, 9, {16384, 16384, 16384, 2048, 512}},
              {28, 8192, 9, {32768, 32768, 16384, 4096, 512}},
              {NQ_MAX_N, 8192, 9, {32768, 32768, 16384, 4096, 768}}};
  size_t row = 0;
  while (rows[row].largest_n < n) row++;
  const int queens = NQ_MAX(nq_tile_queens(family, NQ_A), nq_tile_queens(family, NQ_B));
  const bool has_long_sublists = queens >= rows[row].sparse_from || family->ranked[NQ_B];
  chunk_limits limits = {rows[row].lane_groups[NQ_MIN(NQ_MAX(queens - 7, 0), 4)],
                         rows[row].streamed_groups, has_long_sublists ? 256 : 128,
                         family->ranked[NQ_B] ? 4 : 1};
  /* Each position of the second colour adds to a chunk's time, and to its memory. */
  const int positions = nq_positions_that_fit(family) * (1 + n % 2);
  if (n >= 27 && positions >= 8) limits.streamed_groups /= 4;
  if (n >= 27 && positions >= 24) limits.lane_groups /= 2;
  return limits;
}

/* The sets that count with an A of this key. */
static nq_sets sets_up_to(nq_sets all, uint64_t key) {
  while (all.count > 0 && all.sets[0].key > key) all = (nq_sets){all.sets + 1, all.count - 1};
  while (all.count > 0 && all.sets[all.count - 1].key > key) all.count--;
  return all;
}

/* Strips run from the greatest A down. */
static bool add_strips(nq_tiling *tiling, const nq_tile *family, chunk_limits limits) {
  nq_tile tile = *family;
  nq_sets rows = family->lists[NQ_A];
  const int widest = (int)nq_divide_up(rows.count, limits.least_strips);
  while (rows.count > 0) {
    for (int list = NQ_B; list < NQ_LISTS; list++) {
      if (tile.ranked[list])
        tile.lists[list] = sets_up_to(tile.lists[list], rows.sets[rows.count - 1].key);
      if (tile.lists[list].count == 0) return true;
    }
    const int c_size = nq_even_size(tile.lists[NQ_C].count, limits.column_sets);
    const int d_size = nq_even_size(tile.lists[NQ_D].count, limits.column_sets);
    const int columns = NQ_MAX(c_size, d_size);
    const int width = nq_even_size(rows.count, NQ_MIN(limits.lane_groups / columns, widest));
    const int b_size = nq_even_size(tile.lists[NQ_B].count, limits.streamed_groups / columns);
    rows.count -= width;
    tile.lists[NQ_A] = (nq_sets){rows.sets + rows.count, width};
    if (!nq_tiling_add_strip(tiling, &tile, b_size, c_size, d_size)) return false;
  }
  return true;
}

bool nq_tiling_add_family(nq_tiling *tiling, const nq_tile *family) {
  return add_strips(tiling, family, limits_of_split_2(family));
}

static bool add_family_of_split_3(nq_tiling *tiling, const nq_tile *family) {
  return add_strips(tiling, family, limits_of_split_3(family));
}

bool nq_tiling_split(nq_tiling *tiling, int n, int split) {
  if (split == 1) return nq_tiling_split_1(tiling, n);
  const nq_family_visitor add = split == 2 ? nq_tiling_add_family : add_family_of_split_3;
  *tiling = (nq_tiling){0};
  for (int queens = (n + 1) / 2; queens <= n; queens++)
    if (!nq_visit_families(tiling, n, queens, add)) return false;
  return true;
}
