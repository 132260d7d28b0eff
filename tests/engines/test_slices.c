/* Both engines against plain references, on parts small enough that errors cannot cancel. */
#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/join/join.h"
#include "support/known_slices.h"
#include "support/reference.h"
#include "support/testing.h"

static nq_total by_join(const nq_target *target, nq_slice slice) {
  const nq_problem problem = nq_slice_problem(slice, NQ_ENGINE_JOIN);
  return sum_plan(nq_join_plan(&problem, target->join), 0);
}

static nq_total by_search(const nq_target *target, nq_slice slice) {
  return sum_plan(nq_backtrack_slice_plan(&slice, target->search), 0);
}

#define DESCRIBE(target, slice)                                                                 \
  "%s: n=%d rows=%#x columns=%#x\n", nq_kernel_name((target)->kernel), (slice).n, (slice).rows, \
      (slice).columns

static void expect_everywhere(nq_slice slice, uint64_t expected) {
  FOR_EACH_TARGET(target) {
    assert_total(by_join(target, slice), expected, DESCRIBE(target, slice));
    assert_total(by_search(target, slice), expected, DESCRIBE(target, slice));
  }
}

TEST(every_slice_of_small_boards_matches_the_reference) {
  for (int n = 1; n <= test_size(11, 8); n++) {
    uint64_t total = 0;
    for (uint32_t rows = 0; rows < 1U << n; rows++) {
      uint64_t expected = reference_slice(n, rows);
      expect_everywhere((nq_slice){.n = n, .rows = rows}, expected);
      total += expected;
    }
    assert_int_equal(total, known_count(n));
  }
}

TEST(every_cell_of_tiny_boards_matches_the_reference) {
  for (int n = 1; n <= test_size(6, 5); n++)
    for (uint32_t rows = 0; rows < 1U << n; rows++)
      for (uint32_t columns = 0; columns < 1U << n; columns++)
        expect_everywhere((nq_slice){n, rows, columns, true}, reference_cell(n, rows, columns));
}

TEST(random_slices_and_cells_match_the_reference) {
  nq_random random = {1};
  int nonzero_cells = 0;
  for (int i = 0; i < test_size(150, 40); i++) {
    int n = 12 + i % 10;
    int size = n / 4 + (int)nq_random_below(&random, 2);
    nq_slice cell = {.n = n, .is_cell = true};
    cell.rows = random_lines(&random, n, size, size - n % 2);
    cell.columns = random_lines(&random, n, size, size - n % 2);
    uint64_t expected = reference_cell(n, cell.rows, cell.columns);
    expect_everywhere(cell, expected);
    nonzero_cells += expected > 0;
    if (n <= 15)
      expect_everywhere((nq_slice){.n = n, .rows = cell.rows}, reference_slice(n, cell.rows));
  }
  assert_true(nonzero_cells >= 5);
}

/* The slow suite sets NQ_TEST_SLOW, and takes every slice. */
TEST(known_slices_and_cells_come_out) {
  const bool slow = getenv("NQ_TEST_SLOW");
  for (size_t i = 0; i < NQ_LENGTH(known_slices); i++) {
    const nq_slice slice = known_slices[i].slice;
    FOR_EACH_TARGET(target) {
      if (slow || slice.n <= (slice.is_cell ? NQ_MAX_N : test_size(26, 22)))
        assert_total(by_join(target, slice), known_slices[i].count, DESCRIBE(target, slice));
      if (slice.is_cell || slice.n <= (slow ? 22 : test_size(20, 17)))
        assert_total(by_search(target, slice), known_slices[i].count, DESCRIBE(target, slice));
    }
  }
}

/* Only here do the diagonals fill all 64 bits. */
TEST(the_widest_boards_agree_between_engines) {
  nq_random random = {2};
  for (int n = test_size(NQ_MAX_N - 1, NQ_MAX_N); n <= NQ_MAX_N; n++) {
    nq_slice cell = {.n = n, .is_cell = true};
    cell.rows = random_lines(&random, n, 8, 8 - n % 2);
    cell.columns = random_lines(&random, n, 8, 8 - n % 2);
    FOR_EACH_TARGET(target) {
      nq_total expected = by_search(target, cell);
      assert_true(expected > 0);
      assert_total(by_join(target, cell), expected, DESCRIBE(target, cell));
    }
  }
}

RUN_TESTS(CASE(every_slice_of_small_boards_matches_the_reference),
          CASE(every_cell_of_tiny_boards_matches_the_reference),
          CASE(random_slices_and_cells_match_the_reference), CASE(known_slices_and_cells_come_out),
          CASE(the_widest_boards_agree_between_engines))
