/* The variance bound drops nothing that counts. */
#include "engines/choice.h"
#include "engines/join/bound.h"
#include "support/reference.h"
#include "support/testing.h"

typedef struct {
  int n;
  int ruled_out;
} bound_check;

static bool cell_possible(int n, uint32_t rows, uint32_t columns) {
  nq_keyed_set sets[NQ_LISTS];
  nq_tile tile = {.n = n};
  for (int list = 0; list < NQ_LISTS; list++) {
    tile.parity[list] = list % 2;
    sets[list] = (nq_keyed_set){.set = nq_set_from_lines(list % 2, list <= NQ_B ? rows : columns)};
    tile.lists[list] = (nq_sets){&sets[list], 1};
  }
  return nq_layer_possible(n, nq_popcount(rows)) &&
         nq_rows_possible(&tile, sets[NQ_B].set, nq_widest_columns(&tile));
}

static void check_bound(const int *column, void *context) {
  bound_check *check = context;
  uint32_t rows = 0;
  uint32_t columns = 0;
  for (int row = 0; row < check->n; row++) {
    if ((row + column[row]) % 2) continue;
    rows |= 1U << row;
    columns |= 1U << column[row];
  }
  check->ruled_out += !cell_possible(check->n, rows, columns);
}

TEST(the_bound_keeps_every_solution) {
  for (int n = 1; n <= test_size(12, 10); n++) {
    bound_check check = {n, 0};
    assert_int_equal(reference_solutions(n, check_bound, &check), known_count(n));
    assert_int_equal(check.ruled_out, 0);
  }
}

static double variance(uint32_t lines) {
  double mean = 0;
  double sum = 0;
  for (int x = 0; x < 32; x++) mean += (lines >> x & 1) * (double)x / nq_popcount(lines);
  for (int x = 0; x < 32; x++) sum += (lines >> x & 1) * (x - mean) * (x - mean);
  return sum / nq_popcount(lines);
}

TEST(the_bound_is_the_stated_inequality_on_large_boards) {
  nq_random random = {6};
  int outcomes[2] = {0};
  for (int i = 0; i < 20000; i++) {
    int n = 20 + i % 13;
    int size = i % 2 ? n / 3 + 1 : n / 6;
    uint32_t rows = random_lines(&random, n, size, size - n % 2);
    uint32_t columns = random_lines(&random, n, size, size - n % 2);
    uint32_t flip = i % 2 ? 0 : (uint32_t)nq_low_bits(n);
    double queens = nq_popcount(rows ^ flip);
    bool expected =
        variance(rows ^ flip) + variance(columns ^ flip) > (queens * queens - 1) / 3 - 1e-9;
    assert_int_equal(cell_possible(n, rows, columns), expected);
    assert_int_equal(nq_cell_possible(&(nq_slice){n, rows, columns, true}), expected);
    outcomes[expected]++;
  }
  assert_true(outcomes[false] > 1000 && outcomes[true] > 1000);
}

/* Both cells have 19 white queens. Only the one with a gap in the middle is wide enough. */
TEST(a_cell_that_is_ruled_out_is_a_tiny_job) {
  nq_problem problem = nq_slice_problem((nq_slice){25, 0x7ffff, 0x7ffff, true}, NQ_ENGINE_JOIN);
  assert_true(nq_is_tiny(&problem));
  problem.slice = (nq_slice){25, 0x1ff03ff, 0x1ff03ff, true};
  assert_false(nq_is_tiny(&problem));
}

TEST(a_tile_is_as_wide_as_its_widest_cell) {
  nq_tiling tiling = open_tiling(19, 2);
  for (size_t s = 0; s < tiling.strip_count; s += 7) {
    nq_tile tile = nq_tiling_chunk(&tiling, tiling.strips[s].first_chunk).tile;
    int64_t widest = 0;
    for (int i = 0; i < tile.lists[NQ_C].count * tile.lists[NQ_D].count; i++) {
      nq_tile cell = tile;
      cell.lists[NQ_C] = nq_sublist(tile.lists[NQ_C], 1, i % tile.lists[NQ_C].count);
      cell.lists[NQ_D] = nq_sublist(tile.lists[NQ_D], 1, i / tile.lists[NQ_C].count);
      widest = NQ_MAX(widest, nq_widest_columns(&cell));
    }
    assert_int_equal(nq_widest_columns(&tile), widest);
  }
  nq_tiling_free(&tiling);
}

RUN_TESTS(CASE(the_bound_keeps_every_solution),
          CASE(the_bound_is_the_stated_inequality_on_large_boards),
          CASE(a_cell_that_is_ruled_out_is_a_tiny_job), CASE(a_tile_is_as_wide_as_its_widest_cell))
