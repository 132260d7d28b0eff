/* What no count can reach: that the chunks of every n cover its cells once, and that the bound
 * drops nothing that counts. */
#include <math.h>

#include "backtrack/backtrack.h"
#include "join/bound.h"
#include "join/join.h"
#include "join/layout.h"
#include "join/symmetry.h"
#include "support/reference.h"
#include "support/testing.h"

static nq_total choose(int lines, int size) {
  nq_total ways = 1;
  for (int i = 0; i < size; i++) ways = ways * (lines - i) / (i + 1);
  return ways;
}

static nq_total possible_cells(int n) {
  nq_total cells = 0;
  for (int a = n % 2; a <= nq_line_count(n, NQ_EVEN); a++) {
    nq_total sets =
        choose(nq_line_count(n, NQ_EVEN), a) * choose(nq_line_count(n, NQ_ODD), a - n % 2);
    if (nq_layer_possible(n, 2 * a - n % 2)) cells += sets * sets;
  }
  return cells;
}

/* The sum of the weights of a tile's cells, for one even-row set and one odd-row set of weight 1.
 */
static uint64_t column_weights(const nq_tile *tile, nq_set a) {
  uint64_t with_weight[2][5] = {{0}};
  for (int parity = 0; parity < 2; parity++)
    for (int i = 0; i < tile->columns[parity].count; i++)
      with_weight[parity][nq_column_weight(tile->n, a, parity, tile->columns[parity].sets[i])]++;
  uint64_t sum = 0;
  for (int c = 0; c < 5; c++)
    for (int d = 0; d < 5; d++)
      sum += with_weight[NQ_EVEN][c] * with_weight[NQ_ODD][d] * NQ_MIN(c, d);
  return sum;
}

static nq_total tile_weight(const nq_layout *layout, nq_chunk first) {
  nq_total weight = 0;
  for (int a = 0; a < first.tile.even_rows.count; a++) {
    nq_set rows = first.tile.even_rows.sets[a];
    uint64_t row_weights = 0;
    for (int run = 0; run < first.runs; run++) {
      nq_chunk chunk = nq_layout_chunk(layout, first.tile_number + run);
      assert_int_equal(chunk.tile_number, first.tile_number);
      assert_in_range(chunk.odd_rows.count, 1, NQ_MAX_RUN);
      for (int b = 0; b < chunk.odd_rows.count; b++)
        row_weights += nq_row_weight(layout->n, rows, chunk.odd_rows.sets[b]);
    }
    weight += (nq_total)row_weights * column_weights(&first.tile, rows);
  }
  return weight;
}

/* If every cell had one solution, the count would be the number of cells. */
TEST(the_weights_of_all_chunks_add_up_to_the_number_of_cells) {
  for (int n = 1; n <= test_size(30, 24); n++) {
    nq_layout layout;
    assert_true(nq_layout_board(&layout, n));
    nq_total weight = 0;
    for (uint64_t number = 0; number < layout.chunks;) {
      nq_chunk chunk = nq_layout_chunk(&layout, number);
      weight += tile_weight(&layout, chunk);
      number += chunk.runs;
    }
    assert_total(weight, possible_cells(n), "n=%d\n", n);
    nq_layout_free(&layout);
  }
}

/* Summing every chunk would take minutes here, so this sums the strips, and checks that a sample
 * of them is cut exactly into its chunks. */
TEST(the_largest_boards_are_covered_too) {
  for (int n = 31; n <= test_size(NQ_MAX_N, 31); n++) {
    nq_layout layout;
    assert_true(nq_layout_board(&layout, n));
    nq_total weight = 0;
    for (size_t s = 0; s < layout.strip_count; s++) {
      const nq_strip *strip = &layout.strips[s];
      nq_tile all = {.n = n, .columns = {strip->columns[0], strip->columns[1]}};
      nq_total strip_weight = 0;
      for (int a = 0; a < strip->even_rows.count; a++) {
        uint64_t row_weights = 0;
        for (int b = 0; b < strip->odd_rows.count; b++)
          row_weights += nq_row_weight(n, strip->even_rows.sets[a], strip->odd_rows.sets[b]);
        strip_weight += (nq_total)row_weights * column_weights(&all, strip->even_rows.sets[a]);
      }
      weight += strip_weight;
      if (s % 500 != 0) continue;
      uint64_t end = s + 1 < layout.strip_count ? strip[1].first_chunk : layout.chunks;
      for (uint64_t number = strip->first_chunk; number < end;
           number += nq_layout_chunk(&layout, number).runs)
        strip_weight -= tile_weight(&layout, nq_layout_chunk(&layout, number));
      assert_total(strip_weight, 0, "n=%d strip %zu\n", n, s);
    }
    assert_total(weight, possible_cells(n), "n=%d\n", n);
    nq_layout_free(&layout);
  }
}

TEST(every_tile_keeps_to_the_kernels_limits) {
  for (int n = 1; n <= NQ_MAX_N; n++) {
    nq_layout layout;
    assert_true(nq_layout_board(&layout, n));
    for (size_t s = 0; s < layout.strip_count; s++) {
      nq_chunk chunk = nq_layout_chunk(&layout, layout.strips[s].first_chunk);
      nq_tile_shape shape = nq_shape_of(&chunk.tile);
      for (int i = 0; i < 2; i++) {
        assert_in_range(shape.queens[i], 0, NQ_MAX_QUARTER_QUEENS);
        assert_in_range(shape.row_sets * shape.columns[i], 1, NQ_TILE_MAX_SETS);
      }
      assert_true(isfinite(layout.strips[s].chunk_cost) && layout.strips[s].chunk_cost > 0);
    }
    nq_layout_free(&layout);
  }
}

TEST(plans_keep_to_their_memory_budgets) {
  for (int n = 1; n <= NQ_MAX_N; n++) {
    nq_plan *plan = nq_join_plan(n, first_target()->join);
    assert_true(plan->least_memory <= plan->memory);
    assert_true(plan->memory <= (n <= 22 ? 56 : n <= 28 ? 240 : 1000) * NQ_MIB);
    nq_plan_free(plan);
  }
}

static uint64_t mix(uint64_t hash, uint64_t value) {
  return nq_random_stream(hash, value).state;
}

static nq_status hash_problem(const nq_problem *problem, nq_workspace *workspace, uint64_t *hash) {
  (void)workspace;
  *hash = 1;
  for (int i = 0; i < problem->rows; i++)
    *hash = mix(mix(*hash, problem->row[i]), problem->allowed[i]);
  return NQ_OK;
}

static uint64_t mix_sets(uint64_t hash, nq_sets sets) {
  return mix(mix(mix(hash, sets.count), sets.sets[0]), sets.sets[sets.count - 1]);
}

/* Journals store sums by chunk number under `split=1`. If this fails, the change needs a new split
 * number, and the old rule must stay. */
TEST(the_split_that_journals_name_never_changes) {
  uint64_t join = 0;
  uint64_t backtrack = 0;
  nq_workspace workspace = {0};
  for (int n = 4; n <= NQ_MAX_N; n++) {
    nq_random random = {n};
    nq_layout layout;
    assert_true(nq_layout_board(&layout, n));
    nq_plan *plan = nq_backtrack_plan(n, hash_problem);
    for (int i = 0; i < 500; i++) {
      nq_chunk chunk = nq_layout_chunk(&layout, nq_random_below(&random, layout.chunks));
      join = mix_sets(mix_sets(mix(join, layout.chunks), chunk.tile.even_rows), chunk.odd_rows);
      join = mix_sets(mix_sets(join, chunk.tile.columns[0]), chunk.tile.columns[1]);
      nq_total sum = 0;
      assert_int_equal(plan->count(plan, nq_random_below(&random, plan->chunks), &workspace, &sum),
                       NQ_OK);
      backtrack = mix(mix(backtrack, plan->chunks), (uint64_t)sum);
    }
    nq_plan_free(plan);
    nq_layout_free(&layout);
  }
  assert_int_equal(join, 0xdb0519ac3e48a784U);
  assert_int_equal(backtrack, 0x20691fcdb344e463U);
}

typedef struct {
  int n;
  int ruled_out;
} bound_check;

static bool cell_possible(int n, uint32_t rows, uint32_t columns) {
  nq_set a = nq_set_from_lines(n, NQ_EVEN, rows);
  nq_set c = nq_set_from_lines(n, NQ_EVEN, columns);
  nq_set d = nq_set_from_lines(n, NQ_ODD, columns);
  nq_tile tile = {.n = n, .even_rows = {&a, 1}, .columns = {{&c, 1}, {&d, 1}}};
  return nq_layer_possible(n, nq_popcount(rows)) &&
         nq_rows_possible(&tile, nq_set_from_lines(n, NQ_ODD, rows), nq_widest_columns(&tile));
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
    outcomes[expected]++;
  }
  assert_true(outcomes[false] > 1000 && outcomes[true] > 1000);
}

TEST(a_tile_is_as_wide_as_its_widest_cell) {
  nq_layout layout;
  assert_true(nq_layout_board(&layout, 19));
  for (size_t s = 0; s < layout.strip_count; s += 7) {
    nq_tile tile = nq_layout_chunk(&layout, layout.strips[s].first_chunk).tile;
    int64_t widest = 0;
    for (int i = 0; i < tile.columns[0].count * tile.columns[1].count; i++) {
      nq_tile cell = tile;
      cell.columns[0] = (nq_sets){tile.columns[0].sets + i % tile.columns[0].count, 1};
      cell.columns[1] = (nq_sets){tile.columns[1].sets + i / tile.columns[0].count, 1};
      widest = NQ_MAX(widest, nq_widest_columns(&cell));
    }
    assert_int_equal(nq_widest_columns(&tile), widest);
  }
  nq_layout_free(&layout);
}

RUN_TESTS(CASE(the_split_that_journals_name_never_changes),
          CASE(the_weights_of_all_chunks_add_up_to_the_number_of_cells),
          CASE(the_largest_boards_are_covered_too), CASE(every_tile_keeps_to_the_kernels_limits),
          CASE(plans_keep_to_their_memory_budgets), CASE(the_bound_keeps_every_solution),
          CASE(the_bound_is_the_stated_inequality_on_large_boards),
          CASE(a_tile_is_as_wide_as_its_widest_cell))
