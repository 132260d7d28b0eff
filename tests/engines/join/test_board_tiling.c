/* Boards by the join, counts by square, and finding a completion of a large board. */
#include <stdlib.h>
#include <string.h>

#include "api/call.h"
#include "core/board.h"
#include "engines/choice.h"
#include "support/reference.h"
#include "support/testing.h"

/* Blocks the images of its blocked squares under two symmetries, which reach every subgroup. */
static nq_board symmetric_board(nq_random *random, int n, int trial) {
  const double share = nq_random_fraction(random);
  nq_board board = random_board(random, n, (trial % 2 ? 0.1 : 0.4) * share * share,
                                trial % 2 ? 0 : trial / 2 % 4);
  const uint64_t symmetries = trial % 2 ? nq_random_next(random) : 0;
  for (int i = 0; i < 8 * n * n; i++) {
    const nq_square square = {i / n % n, i % n};
    const nq_square image =
        nq_square_image(n, square, (int)(symmetries >> i / (n * n) % 2 * 3 & 7));
    if (board.blocked[square.row] >> square.column & 1)
      board.blocked[image.row] |= nq_bit(image.column);
  }
  return board;
}

static nq_total count_by(const nq_board *board, nq_engine engine, const nq_target *target) {
  const nq_problem problem = nq_given_board(board, engine);
  return sum_plan(nq_make_plan(&problem, target), 0);
}

TEST(both_engines_agree_on_random_boards) {
  nq_random random = {14};
  bool seen[2][1 << NQ_SYMMETRIES] = {{false}};
  int subgroups = 0;
  for (int trial = 0; trial < test_size(3000, 200); trial++) {
    const nq_board board =
        symmetric_board(&random, 1 + (int)nq_random_below(&random, trial % 50 ? 11 : 14), trial);
    const nq_total expected = count_by(&board, NQ_ENGINE_BACKTRACK, first_target());
    FOR_EACH_TARGET(target)
      assert_total(count_by(&board, NQ_ENGINE_JOIN, target), expected, "%s: trial %d\n",
                   nq_kernel_name(target->kernel), trial);
    uint64_t squares[NQ_MAX_BOARD_N];
    nq_usable_squares(&board, squares);
    bool *kind = &seen[board.n % 2][nq_symmetries_of(board.n, squares)];
    subgroups += expected > 0 && !*kind;
    *kind |= expected > 0;
  }
  /* The square has ten, and each needs other weights for odd and even n. */
  assert_true(subgroups >= test_size(20, 8));
}

/* Given queens keep the search quick, while the quarters are as large as on the empty board. */
TEST(they_agree_on_large_boards_with_many_given_queens) {
  nq_random random = {15};
  for (int n = 20; n <= test_size(NQ_MAX_N, 22); n++) {
    int32_t columns[NQ_MAX_N];
    nq_board board = {.n = n};
    assert_int_equal(nq_first_board(&board, columns, NULL, &(nq_result){0}), NQ_OK);
    for (uint64_t rows = nq_random_subset(&random, nq_low_bits(n), n - 13); rows; rows &= rows - 1)
      board.queens[nq_lowest_bit(rows)] = nq_bit(columns[nq_lowest_bit(rows)]);
    const nq_total expected = count_by(&board, NQ_ENGINE_BACKTRACK, first_target());
    assert_true(expected > 0);
    FOR_EACH_TARGET(target)
      assert_total(count_by(&board, NQ_ENGINE_JOIN, target), expected, "%s: n=%d\n",
                   nq_kernel_name(target->kernel), n);
  }
}

TEST(auto_joins_open_boards_and_searches_tight_ones) {
  nq_random random = {16};
  const nq_board open = {.n = 18, .blocked[5] = 4};
  const nq_board tight = random_board(&random, 24, 0.8, 0);
  assert_int_equal(nq_choose_engine(nq_problem_of(18, &open), &(nq_options){0}, NULL).engine,
                   NQ_ENGINE_JOIN);
  assert_int_equal(
      nq_choose_engine(nq_problem_of(18, &open), &(nq_options){.split = 1}, NULL).engine,
      NQ_ENGINE_BACKTRACK);
  assert_int_equal(nq_choose_engine(nq_problem_of(24, &tight), &(nq_options){0}, NULL).engine,
                   NQ_ENGINE_BACKTRACK);
}

typedef struct {
  int n;
  uint64_t counts[13 * 13];
} tally;

static void add_solution(const int *columns, void *context) {
  tally *t = context;
  for (int row = 0; row < t->n; row++) t->counts[row * t->n + columns[row]]++;
}

TEST(squares_equal_a_tally_of_the_solutions) {
  nq_random random = {17};
  const int largest = test_size(13, 9);
  for (int trial = 0; trial < 4 * largest; trial++) {
    const int n = trial < largest ? 1 + trial : 4 + trial % 6;
    const nq_board board =
        trial < largest ? (nq_board){.n = n} : symmetric_board(&random, n, trial);
    tally expected = {.n = n};
    const uint64_t total = reference_completions(&board, add_solution, &expected);
    const nq_options options = {.engine = trial % 3 ? NQ_ENGINE_JOIN : NQ_ENGINE_AUTO};
    nq_uint128 squares[13 * 13];
    nq_result result;
    assert_int_equal(nq_count_squares(&board, NQ_ALL_ROWS, squares, &options, &result), NQ_OK);
    assert_int_equal(result.count.low, total);
    for (int i = 0; i < n * n; i++) assert_int_equal(squares[i].low, expected.counts[i]);
    const int row = trial * 5 % n;
    assert_int_equal(nq_count_squares(&board, row, squares, &options, &result), NQ_OK);
    for (int i = 0; i < n; i++) assert_int_equal(squares[i].low, expected.counts[row * n + i]);
  }
}

static nq_board with_rectangle(int n, int top, int left) {
  nq_board board = {.n = n};
  for (int row = top; row < n; row++) board.blocked[row] = nq_low_bits(n) & ~nq_low_bits(left);
  return board;
}

static int keep_first(const int32_t *columns, int n, void *first) {
  memcpy(first, columns, n * sizeof *columns);
  return 1;
}

TEST(matching_refutes_only_boards_with_no_completion) {
  nq_random random = {18};
  int32_t columns[NQ_MAX_BOARD_N];
  nq_result result;
  for (int trial = 0; trial < test_size(600, 100); trial++) {
    const int n = 1 + trial % 30;
    const nq_board board =
        random_board(&random, n, n > 20 && trial % 4 ? 0.2 : 1 - 1.0 / (1 + n / 4.0), trial % 3);
    int32_t listed[NQ_MAX_BOARD_N];
    const nq_options options = {.threads = 1};
    const bool exists = nq_list_board(&board, keep_first, listed, &options, &result) == NQ_STOPPED;
    assert_int_equal(nq_first_board(&board, columns, &options, &result),
                     exists ? NQ_OK : NQ_NO_SOLUTION);
    if (exists) assert_memory_equal(columns, listed, n * sizeof *columns);
  }
  /* Too few columns for some rows, and then too few diagonals for the two open quadrants. */
  nq_board refuted[4] = {
      with_rectangle(40, 20, 19), with_rectangle(64, 32, 32), {.n = 40}, {.n = 40}};
  /* A band leaves the diagonals too far apart, and a triangle too far to one side. */
  for (int i = 0; i < 40 * 40; i++) {
    refuted[2].blocked[i / 40] |= (uint64_t)(abs(i / 40 - i % 40) <= 10) << i % 40;
    refuted[3].blocked[i / 40] |= (uint64_t)(i / 40 + i % 40 >= 53) << i % 40;
  }
  for (size_t i = 0; i < NQ_LENGTH(refuted); i++)
    assert_int_equal(nq_first_board(&refuted[i], columns, NULL, &result), NQ_NO_SOLUTION);
}

/* The pinned sum shows that the answer is the same on every machine. */
TEST(a_local_search_completes_what_traps_the_listing) {
  nq_board board = with_rectangle(64, 48, 48);
  int32_t columns[NQ_MAX_BOARD_N];
  assert_int_equal(nq_first_board(&board, columns, NULL, &(nq_result){0}), NQ_OK);
  int weighted = 0;
  for (int row = 0; row < board.n; row++) {
    board.queens[row] = nq_bit(columns[row]);
    weighted += row * columns[row];
  }
  nq_verdict verdict;
  assert_int_equal(nq_check_board(&board, &verdict), NQ_OK);
  assert_int_equal(verdict.fault, NQ_FAULT_NONE);
  assert_int_equal(weighted, 60977);
}

RUN_TESTS(CASE(both_engines_agree_on_random_boards),
          CASE(they_agree_on_large_boards_with_many_given_queens),
          CASE(auto_joins_open_boards_and_searches_tight_ones),
          CASE(squares_equal_a_tally_of_the_solutions),
          CASE(matching_refutes_only_boards_with_no_completion),
          CASE(a_local_search_completes_what_traps_the_listing))
