/* Listing, finding, checking and completing, against the plain reference. */
#include <stdlib.h>
#include <string.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/walk.h"
#include "support/reference.h"
#include "support/testing.h"

/* Solutions as their number and two hashes, of which only the first depends on their order. */
typedef struct {
  int n;
  uint64_t count, in_order, any_order;
  uint64_t limit; /* 0 for none */
} digest;

static int add_solution(const int32_t *columns, int n, void *user) {
  digest *d = user;
  uint64_t hash = 0;
  for (int row = 0; row < n; row++) hash = nq_random_stream(hash, columns[row]).state;
  d->in_order = nq_random_stream(d->in_order, hash).state;
  d->any_order += hash;
  return ++d->count == d->limit;
}

static void add_reference(const int *columns, void *user) {
  add_solution(columns, ((digest *)user)->n, user);
}

static void add_if_least(const int *columns, void *user) {
  const int n = ((digest *)user)->n;
  int image[2][NQ_MAX_BOARD_N];
  memcpy(image[0], columns, n * sizeof *columns);
  for (int step = 0; step < 8; step++) {
    const int *from = image[step % 2];
    int *to = image[!(step % 2)];
    /* Transposing and mirroring by turns goes through all eight images. */
    for (int row = 0; row < n; row++)
      to[step % 2 ? row : from[row]] = step % 2 ? n - 1 - from[row] : row;
    int row = 0;
    while (row < n - 1 && to[row] == columns[row]) row++;
    if (to[row] < columns[row]) return;
  }
  add_reference(columns, user);
}

TEST(listings_equal_the_reference) {
  for (int n = 1; n <= test_size(13, 10); n++) {
    for (int unique = 0; unique < 2; unique++) {
      digest expected = {.n = n};
      reference_solutions(n, unique ? add_if_least : add_reference, &expected);
      for (int threads = 1; threads <= 9; threads += 4) {
        digest listed = {0};
        nq_result result;
        const nq_options options = {.threads = threads, .unique = unique};
        assert_int_equal(nq_list(n, add_solution, &listed, &options, &result), NQ_OK);
        assert_total(listed.in_order, expected.in_order, "n=%d on %d threads\n", n, threads);
        assert_true(result.complete && result.count.low == expected.count);
      }
    }
  }
}

TEST(a_stopped_listing_has_the_same_beginning_on_any_threads) {
  static const int sizes[] = {16, 24, 64};
  for (size_t i = 0; i < NQ_LENGTH(sizes); i++) {
    const nq_board board = {.n = sizes[i], .blocked[3] = 1};
    digest listed[2] = {{.limit = test_size(60000, 12000)}, {.limit = test_size(60000, 12000)}};
    for (int run = 0; run < 2; run++) {
      nq_result result;
      assert_int_equal(nq_list_board(&board, add_solution, &listed[run],
                                     &(nq_options){.threads = 1 + 3 * run}, &result),
                       NQ_STOPPED);
      assert_true(listed[run].count == listed[run].limit && !result.complete);
    }
    assert_int_equal(listed[0].in_order, listed[1].in_order);
  }
}

static nq_status count_one(const uint8_t *columns, void *count) {
  (void)columns;
  ++*(uint64_t *)count;
  return NQ_OK;
}

static void expect_completions(const nq_board *board, int trial, nq_workspace *workspace) {
  digest expected = {.n = board->n};
  reference_completions(board, add_reference, &expected);
  FOR_EACH_TARGET(target)
    assert_total(sum_plan(nq_completion_plan(board, target->search), 0), expected.count,
                 "trial %d\n", trial);
  nq_partial start;
  nq_partial_of_board(&start, board);
  for (nq_order order = NQ_BY_ROWS; order <= NQ_TIGHTEST_FIRST; order++) {
    uint64_t walked = 0;
    assert_int_equal(nq_walk_all(&start, order, workspace, count_one, &walked), NQ_OK);
    assert_total(walked, expected.count, "trial %d, order %d\n", trial, order);
  }
  digest listed = {0};
  nq_result result;
  const nq_options options = {.threads = 1 + trial % 3};
  assert_int_equal(nq_list_board(board, add_solution, &listed, &options, &result), NQ_OK);
  assert_total(listed.any_order, expected.any_order, "trial %d\n", trial);
  int32_t columns[NQ_MAX_BOARD_N];
  assert_int_equal(nq_first_board(board, columns, &options, &result),
                   expected.count ? NQ_OK : NQ_NO_SOLUTION);
}

TEST(random_boards_equal_the_reference) {
  nq_random random = {7};
  nq_workspace workspace = open_workspace(NQ_SEARCH_MEMORY);
  for (int trial = 0; trial < test_size(300, 60); trial++) {
    const int n = 1 + (int)nq_random_below(&random, 20);
    const double blocked = n <= 11 ? 0.4 * nq_random_fraction(&random) : 1 - 5.5 / n;
    const nq_board board = random_board(&random, n, blocked, (int)nq_random_below(&random, 4));
    expect_completions(&board, trial, &workspace);
  }
  nq_arena_close(&workspace.arena);
}

/* A known solution and a few other squares, so that the reference stays quick. */
TEST(wide_boards_equal_the_reference) {
  nq_random random = {8};
  nq_workspace workspace = open_workspace(NQ_SEARCH_MEMORY);
  for (int n = 31; n <= NQ_MAX_BOARD_N; n += 3) {
    nq_board board = random_board(&random, n, 1 - 1.0 / n, 0);
    int32_t columns[NQ_MAX_BOARD_N];
    assert_int_equal(nq_first_board(&(nq_board){.n = n}, columns, NULL, &(nq_result){0}), NQ_OK);
    for (int row = 0; row < n; row++) {
      board.blocked[row] &= ~nq_bit(columns[row]);
      if (row % 9 == n % 9 && n % 2) board.queens[row] = nq_bit(columns[row]);
    }
    assert_true(reference_completions(&board, NULL, NULL) > 0);
    expect_completions(&board, n, &workspace);
  }
  nq_arena_close(&workspace.arena);
}

/* Journals name chunks by number, so neither their number nor any one's sum may ever change. */
TEST(the_chunks_of_boards_never_change) {
  nq_random random = {9};
  nq_workspace workspace = open_workspace(NQ_SEARCH_MEMORY);
  uint64_t hash = 0;
  for (int n = 8; n <= NQ_MAX_BOARD_N; n += 4) {
    const nq_board board = random_board(&random, n, 1 - 6.5 / n, n % 8 ? 0 : 1);
    nq_plan *plan = nq_completion_plan(&board, nq_search_portable);
    assert_non_null(plan);
    hash = nq_random_stream(hash, plan->chunks).state;
    for (uint64_t chunk = 0; n <= 24 && chunk < plan->chunks; chunk++) {
      nq_total sum = 0;
      assert_int_equal(plan->count(plan, chunk, &workspace, &sum), NQ_OK);
      hash = nq_random_stream(hash, (uint64_t)sum).state;
    }
    nq_plan_free(plan);
  }
  assert_int_equal(hash, 0xe000a55dcfc8c91aU);
  nq_arena_close(&workspace.arena);
}

static bool attack(nq_square a, nq_square b) {
  return a.row == b.row || a.column == b.column || abs(a.row - b.row) == abs(a.column - b.column);
}

static int attackers(const nq_board *board, nq_square square) {
  int count = 0;
  for (int row = 0; row < board->n; row++)
    for (int column = 0; column < board->n; column++)
      count += board->queens[row] >> column & 1 && attack(square, (nq_square){row, column});
  return count;
}

static void expect_true_attack(const nq_board *board, const nq_verdict *verdict) {
  const nq_square a = verdict->first;
  const nq_square b = verdict->second;
  assert_true(board->queens[a.row] >> a.column & board->queens[b.row] >> b.column & 1);
  const int down = b.row - a.row;
  const int across = b.column - a.column;
  assert_true(attack(a, b) && (down || across));
  assert_int_equal(verdict->fault, !down            ? NQ_FAULT_ROW
                                   : !across        ? NQ_FAULT_COLUMN
                                   : down == across ? NQ_FAULT_DIAGONAL
                                                    : NQ_FAULT_ANTI_DIAGONAL);
}

TEST(checks_agree_with_comparing_every_two_queens) {
  nq_random random = {10};
  for (int trial = 0; trial < 500; trial++) {
    const int n = 1 + (int)nq_random_below(&random, trial % 4 ? 8 : NQ_MAX_BOARD_N);
    const nq_board board = random_board(&random, n, 0.1, (int)nq_random_below(&random, 3 + n / 8));
    bool peaceful = true;
    for (int row = 0; row < n; row++) {
      for (int column = 0; column < n && (n <= 8 || board.queens[row]); column++) {
        const int count = attackers(&board, (nq_square){row, column});
        if (board.queens[row] >> column & 1) peaceful = peaceful && count == 1;
        assert_int_equal(nq_square_is_safe(&board, row, column) != 0,
                         count == 0 && !(board.blocked[row] >> column & 1));
      }
    }
    nq_verdict verdict;
    assert_int_equal(nq_check_board(&board, &verdict), NQ_OK);
    assert_int_equal(verdict.fault <= NQ_FAULT_EMPTY_ROW, peaceful);
    if (verdict.fault == NQ_FAULT_EMPTY_ROW) assert_int_equal(board.queens[verdict.first.row], 0);
    if (!peaceful) expect_true_attack(&board, &verdict);
  }
}

TEST(constructed_boards_are_solutions) {
  int32_t columns[160];
  for (int n = NQ_MAX_N + 1; n <= (int)NQ_LENGTH(columns); n++) {
    assert_int_equal(nq_first(n, columns, NULL, &(nq_result){0}), NQ_OK);
    for (int row = 0; row < n; row++) {
      assert_between(columns[row], 0, n - 1);
      for (int above = 0; above < row; above++)
        assert_false(attack((nq_square){row, columns[row]}, (nq_square){above, columns[above]}));
    }
  }
}

static int tally_move(nq_move move, nq_square square, const nq_verdict *why, void *moves) {
  assert_true(move == NQ_MOVE_REJECT ? why && attack(why->first, square) : !why);
  ((int *)moves)[move]++;
  return 0;
}

TEST(a_trace_ends_in_the_first_solution) {
  for (int n = 1; n <= NQ_MAX_TRACE_N; n++) {
    int moves[3] = {0};
    int32_t traced[NQ_MAX_TRACE_N];
    int32_t first[NQ_MAX_TRACE_N];
    const nq_status status = nq_trace(n, tally_move, moves, traced);
    assert_int_equal(status, nq_first(n, first, NULL, &(nq_result){0}));
    assert_int_equal(moves[NQ_MOVE_PLACE] - moves[NQ_MOVE_UNDO], status == NQ_OK ? n : 0);
    if (status == NQ_OK) assert_memory_equal(traced, first, n * sizeof *first);
  }
}

TEST(unsound_boards_and_options_are_refused) {
  nq_result result;
  static const nq_board unsound[] = {{.n = 0},
                                     {.n = 65},
                                     {.n = 4, .queens[0] = 16},
                                     {.n = 4, .blocked[4] = 1},
                                     {.n = 4, .queens[1] = 2, .blocked[1] = 2},
                                     {.n = 4, .reserved[7] = 1}};
  for (const nq_board *board = unsound; board < unsound + NQ_LENGTH(unsound); board++) {
    assert_int_equal(nq_count_board(board, NULL, &result), NQ_ERROR_ARGUMENT);
    assert_int_equal(nq_list_board(board, add_solution, NULL, NULL, &result), NQ_ERROR_ARGUMENT);
    assert_int_equal(nq_check_board(board, &(nq_verdict){0}), NQ_ERROR_ARGUMENT);
    assert_false(nq_square_is_safe(board, 0, 0));
  }
  static const nq_options unfit[] = {
      {.unique = 1}, {.double_check = 1}, {.engine = NQ_ENGINE_JOIN}};
  for (size_t i = 0; i < NQ_LENGTH(unfit); i++) {
    assert_int_equal(nq_count_board(&(nq_board){.n = 33}, &unfit[i], &result), NQ_ERROR_ARGUMENT);
    assert_non_null(strstr(result.message, "` does not apply"));
  }
  assert_int_equal(nq_count_board(NULL, NULL, &result), NQ_ERROR_ARGUMENT);
  const nq_position off_board = {.n = 2, .columns = (const int32_t[]){0, 2}};
  assert_int_equal(nq_check(&off_board, &(nq_verdict){0}), NQ_ERROR_ARGUMENT);
}

RUN_TESTS(CASE(listings_equal_the_reference),
          CASE(a_stopped_listing_has_the_same_beginning_on_any_threads),
          CASE(random_boards_equal_the_reference), CASE(wide_boards_equal_the_reference),
          CASE(the_chunks_of_boards_never_change),
          CASE(checks_agree_with_comparing_every_two_queens),
          CASE(constructed_boards_are_solutions), CASE(a_trace_ends_in_the_first_solution),
          CASE(unsound_boards_and_options_are_refused))
