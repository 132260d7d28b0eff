/* Random tiles for the self-test. They have few or many lanes, at any n, with any weights and
 * positions. From about n = 22 their counters carry. */
#include <stdio.h>

#include "engines/join/bound.h"
#include "engines/join/chunk.h"
#include "engines/join/join.h"
#include "engines/join/model.h"

enum { MOST_SETS = 300, MOST_QUEENS = 18 };

static nq_tile random_frame(nq_random *random, int *sizes) {
  for (;;) {
    const int n = 4 + (int)nq_random_below(random, NQ_MAX_N - 3);
    const int queens = (n + 1) / 2 + (int)nq_random_below(random, 3);
    const uint64_t bits = nq_random_next(random);
    const nq_tile tile = {.n = n,
                          .parity = {bits & 1, ~bits & 1, bits >> 1 & 1, ~bits >> 1 & 1},
                          .ranked = {false, bits >> 2 & 1, bits >> 3 & 1, bits >> 4 & 1},
                          .row_moves = (uint8_t)nq_random_below(random, 3),
                          .column_moves = (uint8_t)nq_random_below(random, 3),
                          .is_balanced = 2 * queens == n && bits >> 8 & 1,
                          .weight = (uint8_t)(1 << (bits >> 5 & 3))};
    sizes[NQ_A] = sizes[NQ_C] = (queens + (int)(bits >> 7 & 1)) / 2;
    sizes[NQ_B] = sizes[NQ_D] = queens - sizes[NQ_A];
    const int span = n - NQ_MAX(tile.row_moves, tile.column_moves);
    if (queens <= MOST_QUEENS && (n % 2 || queens % 2 == 0) && (queens + 1) / 2 <= span / 2 &&
        nq_spans_possible(queens, span, span))
      return tile;
  }
}

nq_status nq_join_random_case(nq_random random, const nq_join_kernel *kernel,
                              nq_workspace *workspace, nq_total *sum, char *text,
                              size_t text_size) {
  int sizes[NQ_LISTS];
  nq_tile tile = random_frame(&random, sizes);
  /* Distinct sets are not needed: the kernel sums whatever cells it is given. */
  nq_keyed_set sets[NQ_LISTS][MOST_SETS];
  for (int list = 0; list < NQ_LISTS; list++) {
    const int span = tile.n - (list <= NQ_B ? tile.row_moves : tile.column_moves);
    const int count = 1 + (int)nq_random_below(&random, list <= NQ_B ? 3 : MOST_SETS);
    for (int i = 0; i < count; i++) {
      sets[list][i].set =
          (nq_set)nq_random_subset(&random, nq_all_lines(span, tile.parity[list]), sizes[list]);
      sets[list][i].key = nq_random_below(&random, 4) + (list == NQ_A);
      sets[list][i].weight = (uint8_t)(1 + nq_random_below(&random, 2));
    }
    tile.lists[list] = (nq_sets){sets[list], count};
  }
  nq_model_shrink(&tile, 0.005);
  (void)snprintf(text, text_size, "a tile of n=%d with %d heavy queens and %d x %d x %d x %d sets",
                 tile.n, sizes[NQ_A] + sizes[NQ_B], tile.lists[NQ_A].count, tile.lists[NQ_B].count,
                 tile.lists[NQ_C].count, tile.lists[NQ_D].count);
  /* The widest passes, or those for the least cache. */
  const size_t cache_bytes = workspace->cache_bytes;
  workspace->cache_bytes = nq_random_below(&random, 2);
  const nq_status status = nq_count_tile(kernel, &tile, workspace, sum);
  workspace->cache_bytes = cache_bytes;
  return status;
}
