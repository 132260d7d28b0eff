/* What no count can reach: that the chunks of every n cover its cells once, and never change. */
#include <math.h>

#include "engines/backtrack/backtrack.h"
#include "engines/join/bound.h"
#include "engines/join/tiling.h"
#include "engines/join/weights.h"
#include "parallel/resources.h"
#include "support/testing.h"

/* The ways to choose so many even and odd lines, from `first` over a span. */
static nq_total choices_at(int first, int span, int even, int odd) {
  int left[2] = {even, odd};
  int lines[2] = {0};
  for (int x = first; x < first + span; x++)
    (x == first || x == first + span - 1) ? left[x % 2]-- : lines[x % 2]++;
  return (nq_total)nq_subset_count(lines[0], left[0]) * nq_subset_count(lines[1], left[1]);
}

static nq_total line_choices(int n, int span, int even, int odd) {
  nq_total ways = 0;
  for (int first = 0; first + span <= n; first++) ways += choices_at(first, span, even, odd);
  return ways;
}

/* In split 2 the colour that leads a balanced cell has at most two of the four edges. This is
 * twice the cells in which one of these spans leads: a tie counts half, and so does a corner, which
 * is of either colour in half of the cases. */
static nq_total leading_choices(int n, int height, int width, int size) {
  nq_total twice = 0;
  for (int down = 0; down + height <= n; down++) {
    for (int right = 0; right + width <= n; right++) {
      const int edges = (down == 0) + (down + height == n) + (right == 0) + (right + width == n);
      twice += (edges < 2 ? 2 : edges == 2) * choices_at(down, height, size, size) *
               choices_at(right, width, size, size);
    }
  }
  return twice;
}

/* Those that the bound leaves, which in split 2 it also judges by the first colour's spans. */
static nq_total possible_cells(int n, int split) {
  nq_total cells = 0;
  for (int even = n % 2; even <= nq_line_count(n, NQ_EVEN); even++) {
    const int white = 2 * even - n % 2;
    const int queens = NQ_MAX(white, n - white);
    const int heavy_even = (queens + 1) / 2;
    if (!nq_layer_possible(n, white)) continue;
    for (int height = queens; height <= n; height++)
      for (int width = queens; width <= n; width++)
        if (split == 1 || nq_spans_possible(queens, height, width))
          cells += split >= 2 && 2 * queens == n
                       ? leading_choices(n, height, width, even)
                       : line_choices(n, height, heavy_even, queens / 2) *
                             line_choices(n, width, heavy_even, queens / 2);
  }
  return cells;
}

/* What the tile would sum to if each cell had one solution. */
static nq_total tile_weight(const nq_tile *tile) {
  nq_total weight = 0;
  for (int i = 0; i < tile->lists[NQ_A].count; i++) {
    const nq_keyed_set a = tile->lists[NQ_A].sets[i];
    uint64_t rows = 0;
    uint64_t ranked[NQ_LISTS][3] = {{0}};
    for (int b = 0; b < tile->lists[NQ_B].count; b++)
      rows += nq_row_weight(tile, a, tile->lists[NQ_B].sets[b]);
    for (int list = NQ_C; list <= NQ_D; list++)
      for (int j = 0; j < tile->lists[list].count; j++)
        ranked[list][nq_column_rank(tile, list, a, tile->lists[list].sets[j])] +=
            tile->lists[list].sets[j].weight;
    for (int c = 1; c <= 2; c++)
      for (int d = 1; d <= 2; d++)
        weight += (nq_total)rows * ranked[NQ_C][c] * ranked[NQ_D][d] * NQ_MIN(c, d);
  }
  return weight * nq_positions_that_fit(tile);
}

static uint64_t end_of(const nq_tiling *tiling, size_t strip) {
  return strip + 1 < tiling->strip_count ? tiling->strips[strip + 1].first_chunk : tiling->chunks;
}

/* The largest boards have too many chunks, so there only some strips are compared with theirs. */
TEST(the_weights_add_up_to_the_number_of_cells) {
  for (int i = 0; i < NQ_MAX_SPLIT * test_size(NQ_MAX_N, 27); i++) {
    const int n = 1 + i / NQ_MAX_SPLIT;
    nq_tiling tiling = open_tiling(n, 1 + i % NQ_MAX_SPLIT);
    nq_total weight = 0;
    for (size_t s = 0; s < tiling.strip_count; s++) {
      const nq_total strip = tile_weight(&tiling.strips[s].whole);
      weight += strip;
      if (n > 24 && s % (tiling.strip_count / (n > 28 ? 3 : 20)) != 1) continue;
      nq_total chunks = 0;
      for (uint64_t number = tiling.strips[s].first_chunk; number < end_of(&tiling, s); number++) {
        const nq_chunk chunk = nq_tiling_chunk(&tiling, number);
        chunks += tile_weight(&chunk.tile);
      }
      assert_total(chunks, strip, "n=%d split %d strip %zu\n", n, 1 + i % NQ_MAX_SPLIT, s);
    }
    assert_total(weight, possible_cells(n, 1 + i % NQ_MAX_SPLIT), "n=%d split %d\n", n,
                 1 + i % NQ_MAX_SPLIT);
    nq_tiling_free(&tiling);
  }
}

static const nq_keyed_set *find_set(const nq_tile *tile, int list, uint32_t lines) {
  const nq_set set = nq_set_from_lines(tile->parity[list], lines);
  for (int i = 0; i < tile->lists[list].count; i++)
    if (tile->lists[list].sets[i].set == set) return &tile->lists[list].sets[i];
  return NULL;
}

/* Twice the weight that all the strips of split 2 give to a cell with this colour first. The cell
 * is named by its white lines. */
static int weight_of_cell(const nq_tiling *tiling, int n, uint32_t rows, uint32_t columns,
                          int black) {
  rows ^= black ? (uint32_t)nq_low_bits(n) : 0;
  columns ^= black ? (uint32_t)nq_low_bits(n) : 0;
  if (2 * nq_popcount(rows) < n) return 0;
  const bool leads = nq_split_2_has_position(n, rows, columns, black);
  const int down = nq_lowest_bit(rows);
  const int right = nq_lowest_bit(columns);
  const int colour = (black + down + right) % 2;
  rows >>= down;
  columns >>= right;
  int weight = 0;
  for (size_t s = 0; s < tiling->strip_count; s++) {
    const nq_tile *tile = &tiling->strips[s].whole;
    if (down > tile->row_moves || right > tile->column_moves ||
        (tile->parity[NQ_A] ^ tile->parity[NQ_C]) != colour ||
        nq_tile_queens(tile, NQ_A) + nq_tile_queens(tile, NQ_B) != nq_popcount(rows))
      continue;
    const nq_keyed_set *sets[NQ_LISTS];
    int found = 0;
    while (found < NQ_LISTS &&
           (sets[found] = find_set(tile, found, found <= NQ_B ? rows : columns)))
      found++;
    if (found < NQ_LISTS ||
        !nq_second_colour(tile, down * (tile->column_moves + 1) + right, &(nq_colour){0}))
      continue;
    weight += nq_row_weight(tile, *sets[NQ_A], *sets[NQ_B]) * sets[NQ_C]->weight *
              sets[NQ_D]->weight *
              NQ_MIN(nq_column_rank(tile, NQ_C, *sets[NQ_A], *sets[NQ_C]),
                     nq_column_rank(tile, NQ_D, *sets[NQ_A], *sets[NQ_D]));
  }
  const int height = 32 - __builtin_clz(rows);
  const int width = 32 - __builtin_clz(columns);
  const bool ruled_out = !nq_spans_possible(nq_popcount(rows), height, width);
  assert_int_equal(weight, ruled_out || !leads ? 0 : nq_split_2_weight(n, rows, columns, colour));
  const bool ties = 2 * nq_popcount(rows) == n && NQ_MAX(height, width) == n;
  return ruled_out && leads ? 2 - ties : 2 * weight;
}

/* Counted with repeats, a cell has eight images. Each stands for one cell if they weigh eight. */
static void expect_covered_once(const nq_tiling *tiling, int n, uint32_t rows, uint32_t columns) {
  int weight = 0;
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    uint32_t lines[2] = {rows, columns};
    for (int i = 0; i < 2; i++)
      if (symmetry >> i & 1) lines[i] = nq_mirrored_lines(lines[i], n);
    const uint32_t swap = n % 2 == 0 && (symmetry ^ symmetry >> 1) & 1 ? nq_low_bits(n) : 0;
    for (int black = 0; black < 2; black++)
      weight += weight_of_cell(tiling, n, lines[symmetry / 4] ^ swap, lines[!(symmetry / 4)] ^ swap,
                               black);
  }
  if (weight != 2 * 8) print_error("n=%d rows=%#x columns=%#x\n", n, rows, columns);
  assert_int_equal(weight, 2 * 8);
}

static bool pairs_up(int n, uint32_t rows, uint32_t columns) {
  const int even = nq_popcount(rows & 0x55555555U);
  return nq_popcount(rows) == 2 * even - n % 2 && nq_popcount(columns) == nq_popcount(rows) &&
         nq_popcount(columns & 0x55555555U) == even && nq_layer_possible(n, nq_popcount(rows));
}

TEST(every_cell_of_small_boards_is_covered_once) {
  for (int n = 1; n <= test_size(10, 8); n++) {
    nq_tiling tiling = open_tiling(n, 2);
    for (uint32_t rows = 0; rows < 1U << n; rows++)
      for (uint32_t columns = 0; columns < 1U << n; columns++)
        if (pairs_up(n, rows, columns)) expect_covered_once(&tiling, n, rows, columns);
    nq_tiling_free(&tiling);
  }
}

/* Ties decide the weights, so some of the parities of some lines copy others, or their images. */
static uint32_t lines_with_ties(nq_random *random, int n, int even, uint32_t other) {
  uint32_t lines = random_lines(random, n, even, even - n % 2);
  const int span = n - (int)nq_random_below(random, 3);
  const uint32_t sources[] = {lines,
                              other,
                              nq_mirrored_lines(other, span),
                              nq_mirrored_lines(lines, span),
                              ~other,
                              nq_mirrored_lines(~lines, n)};
  const uint32_t parts[] = {0x55555555U, 0xaaaaaaaaU, UINT32_MAX, (uint32_t)nq_low_bits(span / 2)};
  const uint32_t copied = parts[nq_random_below(random, NQ_LENGTH(parts))] & nq_low_bits(n);
  return (lines & ~copied) | (sources[nq_random_below(random, NQ_LENGTH(sources))] & copied);
}

TEST(random_cells_of_every_board_are_covered_once) {
  nq_random random = {8};
  for (int n = 11; n <= NQ_MAX_N; n++) {
    nq_tiling tiling = open_tiling(n, 2 + n / 2 % 2);
    for (int left = test_size(n > 28 ? 300 : 1500, 40); left > 0;) {
      const int even = NQ_MAX(1, n / 4 - 3 + (int)nq_random_below(&random, 8));
      if (even > n / 2) continue;
      const uint32_t rows = lines_with_ties(&random, n, even, random_lines(&random, n, even, even));
      const uint32_t columns = lines_with_ties(&random, n, even, rows);
      if (!pairs_up(n, rows, columns)) continue;
      expect_covered_once(&tiling, n, rows, columns);
      left--;
    }
    nq_tiling_free(&tiling);
  }
}

TEST(every_tile_keeps_to_the_kernels_limits) {
  for (int i = 0; i < NQ_MAX_SPLIT * NQ_MAX_N; i++) {
    const int n = 1 + i / NQ_MAX_SPLIT;
    nq_tiling tiling = open_tiling(n, 1 + i % NQ_MAX_SPLIT);
    for (size_t s = 0; s < tiling.strip_count; s++) {
      const nq_strip *strip = &tiling.strips[s];
      for (int list = 0; list < NQ_LISTS; list++) {
        const int queens = nq_tile_queens(&strip->whole, list);
        assert_true(NQ_MAX(queens, nq_line_count(n, list % 2) - queens) <= NQ_MAX_QUARTER_QUEENS);
      }
      assert_true(isfinite(strip->chunk_cost) && strip->chunk_cost > 0);
    }
    nq_tiling_free(&tiling);
  }
}

static nq_share share_of(const nq_plan *plan, int threads) {
  const nq_info machine = {.numa_nodes = 1, .cores = threads, .cpus = threads, .threads = threads};
  nq_share share;
  assert_int_equal(nq_share_out(&machine, &(nq_options){0}, plan->needs, &share), NQ_OK);
  return share;
}

/* A job that once ran in this many MiB must still do so. */
TEST(plans_keep_to_their_memory_budgets) {
  static const size_t released[NQ_MAX_N + 1] = {0,  12, 0,  12, 12, 12, 12,  12,  12,  12,  12,
                                                12, 12, 12, 13, 13, 16, 18,  20,  21,  24,  24,
                                                31, 30, 41, 41, 59, 93, 102, 175, 207, 309, 411};
  for (int i = 0; i < NQ_MAX_SPLIT * NQ_MAX_N; i++) {
    const int n = 1 + i / NQ_MAX_SPLIT;
    nq_plan *plan = join_plan(first_target(), n, 1 + i % NQ_MAX_SPLIT);
    assert_true(plan->needs.least <= plan->needs.wanted);
    assert_true(plan->needs.least <= released[n] * NQ_MIB);
    const nq_share one = share_of(plan, 1);
    assert_true(n > 22 || nq_share_bytes(&one) <= 100 * NQ_MIB);
    for (int threads = 2; threads <= 256; threads++) {
      const nq_share share = share_of(plan, threads);
      const uint64_t added = nq_share_bytes(&share) - nq_share_bytes(&one);
      assert_true(n > 28 || added <= (threads - 1) * 256 * NQ_MIB);
      assert_true(n > 30 || threads > 64 || nq_share_bytes(&share) <= 32768 * NQ_MIB);
    }
    nq_plan_free(plan);
  }
}

static uint64_t mix(uint64_t hash, uint64_t value) {
  return nq_random_stream(hash, value).state;
}

static nq_status hash_problem(const nq_search_problem *problem, nq_workspace *workspace,
                              uint64_t *hash) {
  (void)workspace;
  *hash = 1;
  for (int i = 0; i < problem->rows; i++)
    *hash = mix(mix(*hash, problem->row[i]), problem->allowed[i]);
  return NQ_OK;
}

/* The hashes were first taken with the odd sets of an even board reversed. */
static uint64_t mix_chunk(uint64_t hash, const nq_tiling *tiling, uint64_t number) {
  const nq_tile tile = nq_tiling_chunk(tiling, number).tile;
  hash = mix(hash, tiling->chunks);
  for (int list = 0; list < NQ_LISTS; list++) {
    const nq_sets sets = tile.lists[list];
    hash = mix(hash, sets.count);
    for (int end = 0; end < 2; end++) {
      const nq_set set = sets.sets[end * (sets.count - 1)].set;
      hash = mix(hash, tile.n % 2 || !tile.parity[list] ? set : nq_set_reversed(set, tile.n / 2));
    }
  }
  return hash;
}

/* Journals store sums by chunk number. If one of these fails, the change needs a new split number,
 * and the old rule must stay. */
TEST(split_1_never_changes) {
  uint64_t join = 0;
  uint64_t backtrack = 0;
  nq_workspace workspace = {0};
  for (int n = 4; n <= NQ_MAX_N; n++) {
    nq_random random = {n};
    nq_tiling tiling = open_tiling(n, 1);
    nq_plan *plan = nq_backtrack_plan(n, hash_problem);
    for (int i = 0; i < 500; i++) {
      join = mix_chunk(join, &tiling, nq_random_below(&random, tiling.chunks));
      nq_total sum = 0;
      assert_int_equal(plan->count(plan, nq_random_below(&random, plan->chunks), &workspace, &sum),
                       NQ_OK);
      backtrack = mix(mix(backtrack, plan->chunks), (uint64_t)sum);
    }
    nq_plan_free(plan);
    nq_tiling_free(&tiling);
  }
  assert_int_equal(join, 0xdb0519ac3e48a784U);
  assert_int_equal(backtrack, 0x20691fcdb344e463U);
}

TEST(split_2_never_changes) {
  uint64_t empty = 0;
  uint64_t boards = 0;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    nq_random random = {n};
    nq_tiling tiling = open_tiling(n, 2);
    for (int i = 0; i < 500; i++)
      empty = mix_chunk(empty, &tiling, nq_random_below(&random, tiling.chunks));
    nq_tiling_free(&tiling);
    /* One board keeps no symmetry, one a transposition and one a mirror. */
    nq_board board = {.n = n, .blocked[0] = n % 3 == 0 ? 2 : n % 3 == 1 ? 1 : 1 | nq_bit(n - 1)};
    if (n % 3 == 0) board.queens[n / 2] = 1;
    assert_true(nq_tiling_board(&tiling, &board));
    for (int i = 0; i < 100 && tiling.chunks; i++)
      boards = mix_chunk(boards, &tiling, nq_random_below(&random, tiling.chunks));
    nq_tiling_free(&tiling);
  }
  assert_int_equal(empty, 0xf150d7a348ce44f5U);
  assert_int_equal(boards, 0xfea3e0e147105596U);
}

TEST(split_3_never_changes) {
  uint64_t hash = 0;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    nq_random random = {n};
    nq_tiling tiling = open_tiling(n, 3);
    for (int i = 0; i < 500; i++)
      hash = mix_chunk(hash, &tiling, nq_random_below(&random, tiling.chunks));
    nq_tiling_free(&tiling);
  }
  assert_int_equal(hash, 0xa93e797d8b3a8704U);
}

RUN_TESTS(CASE(split_3_never_changes), CASE(split_1_never_changes), CASE(split_2_never_changes),
          CASE(the_weights_add_up_to_the_number_of_cells),
          CASE(every_cell_of_small_boards_is_covered_once),
          CASE(random_cells_of_every_board_are_covered_once),
          CASE(every_tile_keeps_to_the_kernels_limits), CASE(plans_keep_to_their_memory_budgets))
