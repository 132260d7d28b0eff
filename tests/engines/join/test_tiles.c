/* The join's chunks against their definition, and its memory and stopping. */
#include <stdlib.h>

#include "engines/join/chunk.h"
#include "engines/join/join.h"
#include "engines/join/model.h"
#include "engines/join/weights.h"
#include "support/reference.h"
#include "support/testing.h"

TEST(totals_are_right_with_every_kernel_and_split) {
  FOR_EACH_TARGET(target)
    for (int i = 0; i < 2 * test_size(17, 15); i++)
      assert_total(sum_plan(join_plan(target, 1 + i / 2, 1 + i % 2), 0), known_count(1 + i / 2),
                   "%s: n=%d split %d\n", nq_kernel_name(target->kernel), 1 + i / 2, 1 + i % 2);
}

static uint32_t lines_of(const nq_tile *tile, int list, int index) {
  return nq_set_to_lines(tile->parity[list], tile->lists[list].sets[index].set);
}

static int span_of(uint32_t lines) {
  return 32 - __builtin_clz(lines);
}

/* Takes only the sets from the tile. Weights and positions are as the manual defines them. */
static uint64_t search_cell(int n, int split, uint32_t rows, uint32_t columns, int colour) {
  const int weight = split == 1 ? nq_split_1_weight(n, rows, columns)
                                : nq_split_2_weight(n, rows, columns, colour);
  const uint64_t first = weight ? reference_colour(rows, columns, colour) : 0;
  const uint32_t all = (uint32_t)nq_low_bits(n);
  const bool moves = split >= 2;
  uint64_t second = 0;
  for (int i = 0; first && i <= (moves ? n - span_of(rows) : 0); i++)
    for (int j = 0; j <= (moves ? n - span_of(columns) : 0); j++)
      if (!moves || nq_split_2_has_position(n, rows << i, columns << j, (colour + i + j) % 2))
        second += reference_colour(all ^ rows << i, all ^ columns << j, (colour + i + j + 1) % 2);
  return weight * first * second;
}

static uint64_t search_tile(const nq_tile *tile, int split) {
  uint64_t sum = 0;
  for (int a = 0; a < tile->lists[NQ_A].count; a++)
    for (int b = 0; b < tile->lists[NQ_B].count; b++)
      for (int c = 0; c < tile->lists[NQ_C].count; c++)
        for (int d = 0; d < tile->lists[NQ_D].count; d++)
          sum += search_cell(tile->n, split, lines_of(tile, NQ_A, a) | lines_of(tile, NQ_B, b),
                             lines_of(tile, NQ_C, c) | lines_of(tile, NQ_D, d),
                             tile->parity[NQ_A] ^ tile->parity[NQ_C]);
  return sum;
}

static uint64_t expect_search(const nq_tile *tile, int split, nq_workspace *workspace) {
  const uint64_t expected = search_tile(tile, split);
  FOR_EACH_TARGET(target) {
    nq_total sum = 0;
    assert_int_equal(nq_count_tile(target->join, tile, workspace, &sum), NQ_OK);
    assert_total(sum, expected, "%s: n=%d split %d\n", nq_kernel_name(target->kernel), tile->n,
                 split);
  }
  return expected;
}

TEST(each_chunk_of_small_boards_equals_a_search) {
  nq_workspace workspace = open_workspace(32 * NQ_MIB);
  /* At these sizes split 3 has the chunks of split 2. */
  for (int split = 1; split <= 2; split++) {
    for (int n = 1; n <= test_size(split == 1 ? 14 : 16, 12); n++) {
      nq_tiling tiling = open_tiling(n, split);
      for (uint64_t number = 0; number < tiling.chunks; number++) {
        const nq_chunk chunk = nq_tiling_chunk(&tiling, number);
        expect_search(&chunk.tile, split, &workspace);
      }
      nq_tiling_free(&tiling);
    }
  }
  nq_arena_close(&workspace.arena);
}

/* Strips are drawn alike, so families with many positions come up often. */
TEST(parts_of_chunks_of_large_boards_equal_a_search) {
  nq_workspace workspace = open_workspace(64 * NQ_MIB);
  nq_random random = {3};
  int nonzero = 0;
  for (int n = 17; n <= test_size(26, 22); n++) {
    for (int split = 1; split <= NQ_MAX_SPLIT; split++) {
      nq_tiling tiling = open_tiling(n, split);
      for (int i = 0; i < test_size(6, 3); i++) {
        nq_tile tile = tiling.strips[nq_random_below(&random, tiling.strip_count * 2 / 3)].whole;
        for (int list = 0; list < NQ_LISTS; list++) {
          const int size = list <= NQ_B ? 1 : n <= 22 ? 6 : 2;
          const size_t parts = nq_divide_up(tile.lists[list].count, size);
          tile.lists[list] =
              nq_sublist(tile.lists[list], size, (int)nq_random_below(&random, parts));
        }
        nonzero += expect_search(&tile, split, &workspace) > 0;
      }
      nq_tiling_free(&tiling);
    }
  }
  assert_true(nonzero >= test_size(40, 8));
  nq_arena_close(&workspace.arena);
}

/* The sizes are spaced finely enough to fail each of the kernel's allocations in some run, and to
 * halve each list. */
TEST(a_small_arena_gives_the_same_sum_or_an_error) {
  nq_tiling tiling = open_tiling(19, 2);
  nq_tile tile = tiling.strips[tiling.strip_count / 8].whole;
  for (int list = 0; list < NQ_LISTS; list++)
    tile.lists[list].count = NQ_MIN(tile.lists[list].count, list <= NQ_B ? 3 : 30);
  const uint64_t expected = search_tile(&tile, 2);
  assert_true(expected > 0 && nq_positions_that_fit(&tile) > 1);
  FOR_EACH_TARGET(target) {
    int outcomes[2] = {0};
    for (size_t bytes = 64; bytes < NQ_MIB; bytes += 64 + bytes / test_size(50, 15)) {
      nq_workspace workspace = open_workspace(bytes);
      nq_total sum = 0;
      nq_status status = nq_count_tile(target->join, &tile, &workspace, &sum);
      assert_true(status == NQ_OK ? sum == expected : status == NQ_ERROR_MEMORY);
      outcomes[status == NQ_OK]++;
      nq_arena_close(&workspace.arena);
    }
    assert_true(outcomes[false] > 50 && outcomes[true] > 20);
  }
  nq_tiling_free(&tiling);
}

/* Groups are largest where their lines lie far apart, as in the last strips of a board. */
TEST(the_least_memory_holds_a_cell_of_the_outermost_layer) {
  nq_random random = {4};
  for (int n = 20; n <= test_size(30, 26); n++) {
    nq_tiling tiling = open_tiling(n, 2);
    nq_tile tile = tiling.strips[tiling.strip_count - 1].whole;
    nq_workspace workspace = open_workspace(nq_model_least_bytes(&tile));
    for (int list = 0; list < NQ_LISTS; list++)
      tile.lists[list] =
          nq_sublist(tile.lists[list], 1, (int)nq_random_below(&random, tile.lists[list].count));
    nq_prepared_tile *prepared = NULL;
    const nq_join_kernel *kernel = fastest_target()->join;
    assert_int_equal(kernel->prepare(&tile, &workspace.arena, &workspace, &prepared), NQ_OK);
    nq_total sums[2] = {0};
    assert_int_equal(kernel->count(prepared, tile.lists[NQ_B], &workspace, &sums[0]), NQ_OK);
    nq_arena_close(&workspace.arena);
    workspace = open_workspace(256 * NQ_MIB);
    assert_int_equal(nq_count_tile(kernel, &tile, &workspace, &sums[1]), NQ_OK);
    assert_total(sums[0], sums[1], "n=%d\n", n);
    nq_arena_close(&workspace.arena);
    nq_tiling_free(&tiling);
  }
}

TEST(a_stopped_chunk_yields_nothing_and_spoils_nothing) {
  nq_plan *plan = join_plan(first_target(), 18, 2);
  nq_workspace workspace = open_workspace(plan->needs.wanted);
  nq_total expected = 0;
  assert_int_equal(plan->count(plan, 0, &workspace, &expected), NQ_OK);
  workspace.should_stop = stop_after_polls;
  int stops = 0;
  for (int polls = 0;; polls += 1 + polls / 4, stops++) {
    nq_workspace_clear(&workspace);
    int polls_left = polls;
    workspace.stop_context = &polls_left;
    nq_total sum = 7;
    if (plan->count(plan, 0, &workspace, &sum) == NQ_OK) break;
    assert_true(sum == 7);
    polls_left = INT32_MAX;
    assert_int_equal(plan->count(plan, 0, &workspace, &sum), NQ_OK);
    assert_total(sum, expected, "after %d polls\n", polls);
  }
  assert_true(stops > 5);
  nq_arena_close(&workspace.arena);
  nq_plan_free(plan);
}

RUN_TESTS(CASE(totals_are_right_with_every_kernel_and_split),
          CASE(each_chunk_of_small_boards_equals_a_search),
          CASE(parts_of_chunks_of_large_boards_equal_a_search),
          CASE(a_small_arena_gives_the_same_sum_or_an_error),
          CASE(the_least_memory_holds_a_cell_of_the_outermost_layer),
          CASE(a_stopped_chunk_yields_nothing_and_spoils_nothing))
