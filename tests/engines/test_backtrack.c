#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/subtrees.h"
#include "support/reference.h"
#include "support/testing.h"

static uint64_t search(const nq_target *target, const nq_search_problem *problem) {
  nq_workspace workspace = open_workspace(NQ_SEARCH_MEMORY);
  uint64_t count = UINT64_MAX;
  assert_int_equal(target->search(problem, &workspace, &count), NQ_OK);
  nq_arena_close(&workspace.arena);
  return count;
}

static uint64_t expect_reference(int n, const nq_search_problem *problem) {
  uint64_t rows = 0;
  uint64_t allowed[NQ_MAX_ROWS] = {0};
  for (int i = 0; i < problem->rows; i++) {
    rows |= nq_bit(problem->row[i]);
    allowed[problem->row[i]] = problem->allowed[i];
  }
  uint64_t expected = reference_search(n, rows, allowed, NULL, NULL);
  FOR_EACH_TARGET(target)
    assert_total(search(target, problem), expected, "%s: %d rows of n=%d\n",
                 nq_kernel_name(target->kernel), problem->rows, n);
  return expected;
}

TEST(totals_are_right_with_every_kernel) {
  FOR_EACH_TARGET(target)
    for (int n = 1; n <= test_size(15, 13); n++)
      assert_total(sum_plan(nq_backtrack_plan(n, target->search), 0), known_count(n), "%s: n=%d\n",
                   nq_kernel_name(target->kernel), n);
}

TEST(random_masks_up_to_64_columns_match_the_reference) {
  nq_random random = {7};
  int nonzero = 0;
  for (int i = 0; i < test_size(1280, 256); i++) {
    int n = 1 + i % 64;
    int rows = (int)nq_random_below(&random, 1 + NQ_MIN(n, 9));
    nq_search_problem problem = {0};
    for (uint64_t rest = nq_random_subset(&random, nq_low_bits(n), rows); rest; rest &= rest - 1) {
      int squares = i % 50 == 0 ? 0 : 1 + (int)nq_random_below(&random, NQ_MIN(n, 7));
      nq_search_add_row(&problem, nq_lowest_bit(rest),
                        nq_random_subset(&random, nq_low_bits(n), squares));
    }
    nonzero += expect_reference(n, &problem) > 0;
  }
  assert_true(nonzero > 128);
}

TEST(full_boards_of_32_and_64_rows_fit) {
  nq_random random = {8};
  for (int n = 32; n <= 64; n *= 2) {
    /* Odd columns, then even ones, solve 64 rows. For 32, columns 0, 2 and 4 must move. */
    nq_search_problem problem = {0};
    for (int row = 0; row < n; row++) {
      int column = row < n / 2 ? 2 * row + 1 : 2 * (row - n / 2);
      if (n == 32 && row >= 16) column = row == 16 ? 2 : row == 17 ? 0 : row == 31 ? 4 : column + 2;
      nq_search_add_row(&problem, row,
                        nq_bit(column) | nq_random_subset(&random, nq_low_bits(n), 1));
    }
    assert_true(expect_reference(n, &problem) > 0);
  }
}

TEST(subtrees_share_out_the_solutions) {
  enum { N = 9, DEPTH = 3 };
  uint64_t total = 0;
  for (uint64_t number = 0; number < nq_subtree_count(N, DEPTH); number++) {
    nq_search_problem problem = {0};
    for (int row = 0; row < N; row++) nq_search_add_row(&problem, row, nq_low_bits(N));
    nq_narrow_to_subtree(&problem, N, DEPTH, number);
    total += search(first_target(), &problem);
  }
  assert_int_equal(total, known_count(N));
}

TEST(a_long_search_stops) {
  nq_search_problem problem = {0};
  for (int row = 0; row < 24; row++) nq_search_add_row(&problem, row, nq_low_bits(24));
  FOR_EACH_TARGET(target) {
    int polls_left = 1;
    nq_workspace workspace = open_workspace(NQ_SEARCH_MEMORY);
    workspace.should_stop = stop_after_polls;
    workspace.stop_context = &polls_left;
    uint64_t count = 7;
    assert_int_equal(target->search(&problem, &workspace, &count), NQ_STOPPED);
    assert_int_equal(count, 7);
    nq_arena_close(&workspace.arena);
  }
}

TEST(half_turn_counts_are_a032522) {
  static const uint64_t expected[] = {1,    0,     0,     2,      2,      4,      8,    4,
                                      16,   12,    48,    80,     136,    420,    1240, 3000,
                                      8152, 18104, 44184, 144620, 375664, 1250692};
  for (int n = 1; n <= test_size(22, 18); n++)
    assert_total(sum_plan(nq_rotation_plan(n, 2), 0), expected[n - 1], "n=%d\n", n);
}

TEST(quarter_turn_counts_are_a033148) {
  static const uint64_t expected[NQ_MAX_N + 1] = {
      [1] = 1,    [4] = 2,    [5] = 2,     [12] = 8,    [13] = 8,     [16] = 64,    [17] = 128,
      [20] = 480, [21] = 704, [24] = 3328, [25] = 3264, [28] = 32896, [29] = 43776, [32] = 406784};
  for (int n = 1; n <= test_size(NQ_MAX_N, 25); n++)
    assert_total(sum_plan(nq_rotation_plan(n, 4), 0), expected[n], "n=%d\n", n);
}

RUN_TESTS(CASE(totals_are_right_with_every_kernel),
          CASE(random_masks_up_to_64_columns_match_the_reference),
          CASE(full_boards_of_32_and_64_rows_fit), CASE(subtrees_share_out_the_solutions),
          CASE(a_long_search_stops), CASE(half_turn_counts_are_a032522),
          CASE(quarter_turn_counts_are_a033148))
