/* One colour's cells against a plain search, where its counters carry. It is compiled once for
 * each target. */
#include <string.h>

#include "engines/join/kernel/counters.h"
#include "engines/join/kernel/density.h"
#include "engines/join/kernel/dot.h"
#include "engines/join/kernel/partition.h"
#include "engines/join/kernel/stream.h"
#include "support/reference.h"
#include "support/testing.h"

enum { N = NQ_MAX_N, MOST_SETS = 160 };

typedef struct {
  nq_keyed_set sets[NQ_LISTS][MOST_SETS];
  nq_tile tile;
  nq_overlay overlay;
  bool overlaid_rows; /* some overlay so far had positions in different rows */
  nq_workspace workspace;
  nq_lanes lanes;
  nq_cell_counts cells;
} fixture;

static size_t count_of(const fixture *f, int list) {
  return f->tile.lists[list].count;
}

static void build_lanes(fixture *f) {
  nq_workspace *workspace = &f->workspace;
  const nq_colour *colour = f->overlay.colours;
  assert_int_equal(nq_lanes_list(&f->lanes, &f->tile, colour, &workspace->arena, workspace), NQ_OK);
  assert_int_equal(nq_lanes_sort(&f->lanes, &f->tile, colour, workspace), NQ_OK);
}

/* The quarters need not be of a size here. An odd seed gives narrow panels. */
static void open_fixture(fixture *f, int lane_queens, int stream_queens, const int *counts,
                         uint64_t seed) {
  nq_random random = {seed};
  f->tile = (nq_tile){
      .n = N, .parity = {seed & 1, ~seed & 1, seed >> 1 & 1, ~seed >> 1 & 1}, .weight = 1};
  for (int list = 0; list < NQ_LISTS; list++) {
    const int size = list == NQ_A || list == NQ_C ? lane_queens : stream_queens;
    for (int i = 0; i < counts[list]; i++)
      f->sets[list][i] = (nq_keyed_set){0, (nq_set)nq_random_subset(&random, 0xffff, size), 1};
    f->tile.lists[list] = (nq_sets){f->sets[list], counts[list]};
  }
  f->overlay = (nq_overlay){.colours = {nq_first_colour(&f->tile)}, .count = 1};
  f->workspace = open_workspace(16 * NQ_MIB);
  build_lanes(f);
  assert_true(nq_cell_counts_open(&f->cells, count_of(f, NQ_A) * count_of(f, NQ_C),
                                  count_of(f, NQ_B) * count_of(f, NQ_D),
                                  seed % 2 ? NARROW_PANEL : WIDE_PANEL, &f->workspace.arena));
}

enum { WIDTHS = MOST_COUNTER_BITS / 2 + 1 };

/* Once with each width of the counters. */
static nq_status stream(fixture *f) {
  nq_status status = NQ_OK;
  for (int bits = 0; bits < 2 * WIDTHS && status == NQ_OK; bits += 2)
    status = nq_stream_join(&f->tile, &f->overlay, &f->lanes, bits, &f->cells, &f->workspace);
  return status;
}

static uint32_t lines_of(const fixture *f, int list, size_t index) {
  return nq_set_to_lines(f->tile.parity[list], f->tile.lists[list].sets[index].set);
}

static uint64_t cell(const fixture *f, size_t lane, size_t group) {
  uint64_t count = 0;
  for (int d = 0; d < f->cells.digits; d++)
    count += (uint64_t)f->cells.digit[d][cell_index(&f->cells, lane, group)] << DIGIT_BITS * d;
  return count;
}

/* Returns the sum of the cells, for one stream. */
static uint64_t expect_cells(const fixture *f, uint64_t streams) {
  uint64_t sum = 0;
  for (size_t lane = 0; lane < count_of(f, NQ_A) * count_of(f, NQ_C); lane++) {
    for (size_t group = 0; group < count_of(f, NQ_B) * count_of(f, NQ_D); group++) {
      const uint64_t expected = reference_colour(lines_of(f, NQ_A, lane / count_of(f, NQ_C)) |
                                                     lines_of(f, NQ_B, group / count_of(f, NQ_D)),
                                                 lines_of(f, NQ_C, lane % count_of(f, NQ_C)) |
                                                     lines_of(f, NQ_D, group % count_of(f, NQ_D)),
                                                 f->tile.parity[NQ_A] ^ f->tile.parity[NQ_C]);
      assert_total(cell(f, lane, group), WIDTHS * streams * expected,
                   "lane group %zu, streamed group %zu\n", lane, group);
      sum += expected;
    }
  }
  return sum;
}

/* Two queens rule out so few placements of seven that nearly every counter passes 63. */
TEST(counters_carry_in_every_lane) {
  static fixture f;
  open_fixture(&f, 2, 7, (const int[]){20, 1, 40, 2}, 1);
  assert_true(f.lanes.block_count >= 2);
  assert_int_equal(stream(&f), NQ_OK);
  assert_true(expect_cells(&f, 1) >
              (uint64_t)128 * count_of(&f, NQ_D) * f.lanes.block_count * BLOCK_LANES / 4 * 3);
  nq_arena_close(&f.workspace.arena);
}

TEST(every_group_of_several_passes_and_segments_is_counted) {
  static const int counts[][NQ_LISTS] = {{2, 3, 9, 100}, {3, 50, 5, 3}, {1, 1, 160, 129}};
  for (uint64_t seed = 0; seed < 4 * NQ_LENGTH(counts); seed++) {
    static fixture f;
    open_fixture(&f, 1 + (int)seed % 3, (int)seed % 5, counts[seed / 4], seed);
    /* With no counters, a pass then has all the panels, or the fewest. */
    f.workspace.cache_bytes = seed / 2 % 2;
    assert_int_equal(stream(&f), NQ_OK);
    assert_true(expect_cells(&f, 1) > 0);
    nq_arena_close(&f.workspace.arena);
  }
}

/* From nine queens, words have 64 bits. The little room cuts groups between passes, and leaves
 * none for some filters. */
TEST(long_streams_are_counted_in_any_room) {
  for (int queens = 7; queens <= test_size(NQ_MAX_QUARTER_QUEENS, 9); queens++) {
    static fixture f;
    const int sets = queens <= 10 ? 2 : 1;
    open_fixture(&f, sets, queens, (const int[]){sets, 1, sets, queens < 9 ? 3 : 1}, queens);
    assert_int_equal(stream(&f), NQ_OK);
    nq_arena *arena = &f.workspace.arena;
    assert_non_null(nq_arena_scratch(arena, nq_arena_room(arena) - (300 << 10)));
    assert_int_equal(stream(&f), NQ_OK);
    assert_true(expect_cells(&f, 2) > 0);
    nq_arena_close(arena);
  }
}

/* The first colour has all but `queens` lines of each parity, and can move by MOVES lines. In one
 * case it moves only down, since at n=30 an overlay takes other columns in preference to other
 * rows. */
enum { MOVES = 3, SETS_EACH = 3 };

static void open_moving_tile(fixture *f, int n, int queens, int parity, nq_random *random) {
  f->tile = (nq_tile){.n = n,
                      .parity = {NQ_ODD, NQ_EVEN, parity, !parity},
                      .row_moves = MOVES,
                      .column_moves = n == 30 && queens == 3 ? 0 : MOVES};
  for (int list = 0; list < NQ_LISTS; list++) {
    const nq_set lines = nq_all_lines(n - MOVES, f->tile.parity[list]);
    for (int i = 0; i < SETS_EACH; i++)
      f->sets[list][i] =
          (nq_keyed_set){0, (nq_set)nq_random_subset(random, lines, n / 2 - queens), 1};
    f->tile.lists[list] = (nq_sets){f->sets[list], SETS_EACH};
  }
  f->overlaid_rows = false;
  f->workspace = open_workspace(32 * NQ_MIB);
  assert_true(nq_cell_counts_open(&f->cells, SETS_EACH * SETS_EACH, SETS_EACH * SETS_EACH,
                                  parity ? NARROW_PANEL : WIDE_PANEL, &f->workspace.arena));
}

/* Returns the most positions in one overlay. */
static int stream_all_positions(fixture *f) {
  nq_overlay overlays[(MOVES + 1) * (MOVES + 1)];
  int count = 0;
  for (int position = 0; position < nq_position_count(&f->tile); position++) {
    nq_colour colour;
    assert_true(nq_second_colour(&f->tile, position, &colour));
    int i = 0;
    while (i < count && !nq_overlay_add(&overlays[i], &f->tile, &colour)) i++;
    if (i == count) overlays[count++] = (nq_overlay){.colours = {colour}, .count = 1};
  }
  int most = 0;
  for (int i = 0; i < count; i++) {
    f->overlay = overlays[i];
    most = NQ_MAX(most, f->overlay.count);
    f->overlaid_rows |= f->overlay.rows_differ;
    build_lanes(f);
    assert_int_equal(stream(f), NQ_OK);
  }
  return most;
}

static uint64_t search_all_positions(const fixture *f, size_t lane, size_t group) {
  const uint32_t all = (uint32_t)nq_low_bits(f->tile.n);
  const uint32_t rows = lines_of(f, NQ_A, lane / SETS_EACH) | lines_of(f, NQ_B, group / SETS_EACH);
  const uint32_t columns =
      lines_of(f, NQ_D, lane % SETS_EACH) | lines_of(f, NQ_C, group % SETS_EACH);
  const int colour = f->tile.parity[NQ_A] + f->tile.parity[NQ_C] + 1;
  uint64_t sum = 0;
  for (int i = 0; i <= MOVES; i++)
    for (int j = 0; j <= f->tile.column_moves; j++)
      sum += reference_colour(all ^ rows << i, all ^ columns << j, (colour + i + j) % 2);
  return sum;
}

/* At n=28 an overlay needs every value of a nibble, and above that fewer positions fit in one. */
TEST(overlaid_positions_add_up_on_the_largest_boards) {
  nq_random random = {5};
  for (int n = 26; n <= N; n += 2) {
    for (int queens = 2; queens <= test_size(n / 4, 4); queens++) {
      for (int parity = 0; parity < 2; parity++) {
        static fixture f;
        open_moving_tile(&f, n, queens, parity, &random);
        assert_int_equal(stream_all_positions(&f), n <= 28 ? 4 : n == 30 ? 2 : 1);
        if (n < 30 || f.tile.column_moves == 0) assert_true(f.overlaid_rows);
        /* The search is slow for many queens, so it then checks only a few cells. */
        const size_t skip = queens < 6 ? 1 : queens == 6 ? 5 : queens == 7 ? 31 : 81;
        uint64_t sum = 0;
        for (size_t i = 0; i < SETS_EACH * SETS_EACH * SETS_EACH * SETS_EACH; i += skip) {
          const size_t lane = i / (SETS_EACH * SETS_EACH);
          const size_t group = i % (SETS_EACH * SETS_EACH);
          const uint64_t expected = search_all_positions(&f, lane, group);
          assert_total(cell(&f, lane, group), WIDTHS * expected, "n=%d, %d queens\n", n, queens);
          sum += expected;
        }
        assert_true(sum > 0);
        nq_arena_close(&f.workspace.arena);
      }
    }
  }
}

TEST(carries_ripple_through_the_digits) {
  static fixture f;
  enum { STREAMS = 2000 };
  open_fixture(&f, 3, 6, (const int[]){1, 1, 3, 2}, 2);
  for (int i = 0; i < STREAMS; i++) assert_int_equal(stream(&f), NQ_OK);
  assert_true(f.cells.digits >= 4);
  expect_cells(&f, STREAMS);
  nq_arena_close(&f.workspace.arena);
}

static void add_full_counters(int bits, size_t width, int times) {
  static fixture f;
  static _Alignas(VEC_BYTES) nq_block_owners owners;
  enum { SHARED = 141, ROWS = BLOCK_LANES + SHARED };
  uint64_t before[ROWS];
  nq_random random = {7};
  f.workspace = open_workspace(4 * NQ_MIB);
  assert_true(nq_cell_counts_open(&f.cells, ROWS, width, width, &f.workspace.arena));
  assert_true(nq_cell_counts_widen(&f.cells, 2));
  for (size_t lane = 0; lane < BLOCK_LANES; lane++) {
    owners.first[lane] = (uint16_t)lane;
    owners.second[lane] = lane < SHARED ? (uint16_t)(BLOCK_LANES + lane) : NO_GROUP;
  }
  for (size_t lane = 0; lane < ROWS; lane++) {
    for (int d = 0; d < 2; d++)
      memset(f.cells.digit[d] + lane * width, nq_random_below(&random, 2) ? DIGIT_LIMIT - 1 : 0,
             width);
    before[lane] = cell(&f, lane, 0);
  }
  nq_counters *counters = nq_counters_open(&f.cells, bits, &f.workspace.arena);
  assert_non_null(counters);
  memset(counters->digit, 0xff, sizeof counters->digit);
  counters->to.owners = &owners;
  for (int i = 0; i < times; i++) nq_counters_add(counters, 0, (int)width);
  nq_counters_flush(counters);
  for (size_t lane = 0; lane < ROWS; lane++) {
    for (size_t group = 0; group < width; group++) {
      for (int d = 0; d < f.cells.digits; d++)
        assert_true(f.cells.digit[d][lane * width + group] < DIGIT_LIMIT);
      assert_int_equal(cell(&f, lane, group), before[lane] + times * nq_low_bits(bits));
    }
  }
  nq_arena_close(&f.workspace.arena);
}

/* Lanes are added in pairs. A digit that was left at its limit would wrap some additions later. */
TEST(either_lane_of_a_pair_carries_and_so_do_both) {
  for (int bits = 2; bits <= MOST_COUNTER_BITS; bits += 2)
    for (size_t width = NARROW_PANEL; width <= WIDE_PANEL; width *= 2)
      add_full_counters(bits, width, 1);
}

/* Five additions of 3 fill a nibble, and the sixth would overflow it. */
TEST(a_full_row_of_nibbles_is_emptied_into_the_cells) {
  for (int times = 5; times <= 11; times++)
    for (size_t width = NARROW_PANEL; width <= WIDE_PANEL; width *= 2)
      for (int bits = 2; bits <= MOST_COUNTER_BITS; bits += 4)
        add_full_counters(bits, width, times);
}

/* Without counters, a word has 16 bits for its group. */
TEST(a_stream_of_more_groups_than_a_word_can_number_is_counted) {
  enum { SETS = 300 };
  static fixture f;
  static nq_keyed_set sets[2][SETS];
  open_fixture(&f, 2, 1, (const int[]){1, 1, 1, 1}, 3);
  for (int i = 0; i < SETS; i++)
    for (int j = 0; j < 2; j++) sets[j][i] = (nq_keyed_set){0, (nq_set)nq_bit(i % (13 + j)), 1};
  f.tile.lists[NQ_B] = (nq_sets){sets[0], SETS};
  f.tile.lists[NQ_D] = (nq_sets){sets[1], SETS};
  assert_true(nq_cell_counts_open(&f.cells, 1, SETS * SETS, WIDE_PANEL, &f.workspace.arena));
  assert_int_equal(stream(&f), NQ_OK);
  assert_true(expect_cells(&f, 1) > SETS * SETS);
  nq_arena_close(&f.workspace.arena);
}

TEST(a_pass_is_as_wide_as_the_cache_allows) {
  nq_tiling tiling = open_tiling(28, 3);
  const nq_tile tile = nq_tiling_tile(&tiling, 17544);
  const nq_colour colour = nq_first_colour(&tile);
  assert_in_range(nq_groups_in_cache(&tile, &colour, &(nq_workspace){.cache_bytes = 3 * NQ_MIB}),
                  NARROW_PANEL, WIDE_PANEL - 1);
  assert_true(nq_groups_in_cache(&tile, &colour, &(nq_workspace){.cache_bytes = 6 * NQ_MIB}) >=
              WIDE_PANEL);
  assert_true(nq_groups_in_cache(&tile, &colour, &(nq_workspace){0}) >= WIDE_PANEL);
  nq_tiling_free(&tiling);
}

TEST(a_stream_that_outgrows_the_cache_gets_fewer_filters_at_the_root) {
  size_t branches[2] = {0};
  for (size_t cramped = 0; cramped < 2; cramped++) {
    static fixture f;
    open_fixture(&f, 7, 6, (const int[]){20, 1, 20, 3}, 4);
    f.workspace.cache_bytes = cramped;
    build_lanes(&f);
    for (size_t i = 0; i < f.lanes.tree.node_count; i++)
      branches[cramped] += f.lanes.tree.nodes[i].depth == 0;
    nq_arena_close(&f.workspace.arena);
  }
  assert_true(branches[1] < branches[0]);
}

TEST(sparse_streams_get_narrower_counters_than_dense_ones) {
  static const struct {
    int lane_queens, stream_queens, bits;
  } cases[] = {{6, 6, 6}, {9, 8, 4}, {10, 8, 2}, {11, 10, 0}};
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    static fixture f;
    const int sets = cases[i].lane_queens < 10 ? 9 : 1;
    open_fixture(&f, cases[i].lane_queens, cases[i].stream_queens, (const int[]){sets, 4, sets, 64},
                 4);
    assert_int_equal(nq_choose_counter_bits(&f.tile, &f.overlay, &f.lanes), cases[i].bits);
    nq_arena_close(&f.workspace.arena);
  }
}

/* Enough for pieces, of which some have only masks with the diagonal and some have none. */
TEST(a_partition_in_pieces_keeps_each_mask_with_its_owners) {
  enum { COUNT = 700001, DIAGONAL = 40 };
  static uint64_t masks[COUNT];
  static nq_owners owners[COUNT];
  static bool seen[COUNT];
  nq_random random = {1};
  size_t expected = 0;
  for (uint64_t i = 0; i < COUNT; i++) {
    const bool has = nq_random_below(&random, 4) < i / 70000 % 5;
    masks[i] = i | (uint64_t)has << DIAGONAL;
    owners[i] = (nq_owners){(uint16_t)i, (uint16_t)(i >> 16)};
    expected += has;
  }
  size_t having = 0;
  assert_int_equal(
      nq_partition((nq_masks){masks, owners, COUNT}, DIAGONAL, &(nq_workspace){0}, &having), NQ_OK);
  assert_int_equal(having, expected);
  for (size_t i = 0; i < COUNT; i++) {
    const uint32_t number = (uint32_t)owners[i].second << 16 | owners[i].first;
    assert_true(masks[i] == (number | (uint64_t)(i < having) << DIAGONAL) && !seen[number]);
    seen[number] = true;
  }
}

TEST(a_carry_with_no_memory_voids_the_count) {
  static fixture f;
  open_fixture(&f, 2, 2, (const int[]){1, 1, 1, 1}, 3);
  nq_arena *arena = &f.workspace.arena;
  while (nq_arena_scratch(arena, 1)) continue;
  nq_cell_counts_add(&f.cells, 1, &(nq_row_addends){0}, 1);
  nq_arena_free_scratch(arena, 0);
  assert_int_equal(stream(&f), NQ_ERROR_MEMORY);
  nq_arena_close(arena);
}

TEST(wide_counters_need_room_for_a_second_digit) {
  static fixture f;
  open_fixture(&f, 2, 6, (const int[]){1, 1, 1, 1}, 3);
  nq_arena *arena = &f.workspace.arena;
  assert_true(nq_cell_counts_open(&f.cells, nq_arena_room(arena) / WIDE_PANEL * 2 / 3, 1,
                                  WIDE_PANEL, arena));
  assert_int_equal(
      nq_stream_join(&f.tile, &f.overlay, &f.lanes, MOST_COUNTER_BITS, &f.cells, &f.workspace),
      NQ_ERROR_MEMORY);
  nq_arena_close(arena);
}

TEST(two_bit_counters_need_room_for_their_nibbles) {
  static fixture f;
  open_fixture(&f, 2, 6, (const int[]){1, 1, 1, 1}, 3);
  nq_arena *arena = &f.workspace.arena;
  assert_true(nq_cell_counts_open(&f.cells, nq_arena_room(arena) / WIDE_PANEL * 3 / 4, 1,
                                  WIDE_PANEL, arena));
  assert_int_equal(nq_stream_join(&f.tile, &f.overlay, &f.lanes, 4, &f.cells, &f.workspace), NQ_OK);
  assert_int_equal(nq_stream_join(&f.tile, &f.overlay, &f.lanes, 2, &f.cells, &f.workspace),
                   NQ_ERROR_MEMORY);
  nq_arena_close(arena);
}

TEST(the_largest_digits_and_weights_multiply_past_64_bits) {
  enum { SETS = 300, DIGITS = 9 };
  static nq_keyed_set sets[SETS];
  for (int i = 0; i < SETS; i++) sets[i] = (nq_keyed_set){.key = 0, .weight = 2};
  const nq_keyed_set a = {.key = 1, .weight = 2};
  const nq_tile tile = {.lists = {{&a, 1}, {sets, 1}, {sets, SETS}, {sets, SETS}},
                        .ranked = {false, true, true, true},
                        .weight = 4};
  nq_workspace workspace = open_workspace(4 * NQ_MIB);
  nq_cell_counts cells;
  assert_true(nq_cell_counts_open(&cells, SETS, SETS, WIDE_PANEL, &workspace.arena));
  memset(cells.digit[0], DIGIT_LIMIT - 1, cells.bytes);
  nq_total count = DIGIT_LIMIT - 1;
  for (; cells.digits < DIGITS; count += (nq_total)(DIGIT_LIMIT - 1) << DIGIT_BITS * cells.digits++)
    cells.digit[cells.digits] = cells.digit[0];
  nq_total sum = 0;
  assert_int_equal(nq_cell_counts_dot(&tile, &cells, &cells, &workspace, &sum), NQ_OK);
  assert_true(count * count > UINT64_MAX);
  assert_total(sum, count * count * SETS * SETS * 16 * 8, "\n");
  nq_arena_close(&workspace.arena);
}

RUN_TESTS_IF(nq_kernel_usable(KERNEL), CASE(counters_carry_in_every_lane),
             CASE(every_group_of_several_passes_and_segments_is_counted),
             CASE(long_streams_are_counted_in_any_room),
             CASE(overlaid_positions_add_up_on_the_largest_boards),
             CASE(a_pass_is_as_wide_as_the_cache_allows), CASE(carries_ripple_through_the_digits),
             CASE(either_lane_of_a_pair_carries_and_so_do_both),
             CASE(a_full_row_of_nibbles_is_emptied_into_the_cells),
             CASE(a_stream_of_more_groups_than_a_word_can_number_is_counted),
             CASE(a_stream_that_outgrows_the_cache_gets_fewer_filters_at_the_root),
             CASE(sparse_streams_get_narrower_counters_than_dense_ones),
             CASE(a_partition_in_pieces_keeps_each_mask_with_its_owners),
             CASE(a_carry_with_no_memory_voids_the_count),
             CASE(wide_counters_need_room_for_a_second_digit),
             CASE(two_bit_counters_need_room_for_their_nibbles),
             CASE(the_largest_digits_and_weights_multiply_past_64_bits))
