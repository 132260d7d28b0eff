/* Estimates and random solutions. Every seed is fixed, so no test passes or fails by chance. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/monte_carlo/ranks.h"
#include "engines/monte_carlo/replicates.h"
#include "support/reference.h"
#include "support/testing.h"

static nq_replicate_summary summary_of(int n, const nq_board *board, int particles, size_t count,
                                       uint64_t seed) {
  nq_guide *guide = nq_guide_open(n, board);
  double *ln_counts = malloc(count * sizeof *ln_counts);
  assert_true(guide && ln_counts);
  nq_replicates replicates = {guide,     fastest_target()->filter_particles,
                              particles, seed,
                              0,         count,
                              INFINITY,  .ln_counts = ln_counts};
  const nq_team team = {.threads = 2, .memory = nq_particle_memory(guide, particles)};
  assert_int_equal(nq_do_replicates(&replicates, &team, &(nq_team_report){0}), NQ_OK);
  assert_int_equal(replicates.count, count);
  const nq_replicate_summary summary = nq_summarise_replicates(ln_counts, count);
  free(ln_counts);
  nq_guide_close(guide);
  return summary;
}

/* Within four standard errors, which are at most `widest`. */
static void expect_near(nq_interval ln_count, double expected, double widest) {
  const double error = (ln_count.high - ln_count.low) / 4;
  if (!(fabs(ln_count.value - expected) <= 4 * error + 1e-12 && error <= widest))
    fail_msg("%.4f, with an error of %.4f, should be %.4f", ln_count.value, error, expected);
}

/* With so few particles, any bias of the weights or of resampling would be large. */
TEST(even_the_smallest_runs_are_unbiased) {
  for (int n = 9; n <= 20; n++)
    expect_near(summary_of(n, NULL, 2 + n % 3, test_size(20000, 1000), n).ln_count,
                log((double)known_count(n)), test_size(3, 15) / 100.0);
}

TEST(boards_agree_with_a_plain_search) {
  nq_random random = {25};
  int estimated = 0;
  for (int trial = 0; trial < test_size(60, 12); trial++) {
    const nq_board board = random_board(&random, 7 + trial % 6, 0.15, trial % 3);
    const uint64_t count = reference_completions(&board, NULL, NULL);
    const nq_replicate_summary summary = summary_of(board.n, &board, 16, 400, trial);
    if (count == 0)
      assert_int_equal(summary.hits, 0);
    else
      expect_near(summary.ln_count, log((double)count), 0.2);
    estimated += summary.ln_variance > 0;
  }
  assert_true(estimated > 4);
}

/* Zhang and Ma's value for n=100, and Mejia's predictor for n=240, whose field is interpolated. */
TEST(large_boards_agree_with_published_estimates) {
  expect_near(summary_of(100, NULL, 512, test_size(100, 20), 1).ln_count, 270.2746, 0.1);
  expect_near(summary_of(240, NULL, 1024, test_size(60, 16), 1).ln_count, 853.39, 0.2);
}

TEST(intervals_hold_the_count_19_times_in_20) {
  const int trials = test_size(400, 60);
  int held = 0;
  for (int seed = 0; seed < trials; seed++) {
    const nq_interval ln_count = summary_of(16, NULL, 32, 30, seed).ln_count;
    held += ln_count.low <= log((double)known_count(16)) &&
            log((double)known_count(16)) <= ln_count.high;
  }
  assert_between(100 * held / trials, test_size(92, 85), test_size(97, 100));
}

TEST(a_few_heavy_runs_or_none_are_not_reliable) {
  double ln_counts[100];
  for (int i = 0; i < 100; i++) ln_counts[i] = -INFINITY;
  nq_replicate_summary summary = nq_summarise_replicates(ln_counts, 100);
  assert_true(!nq_replicates_are_reliable(&summary) && summary.ln_count.high == INFINITY);
  for (int i = 0; i < 100; i++) ln_counts[i] = i % 2;
  summary = nq_summarise_replicates(ln_counts, 100);
  assert_true(nq_replicates_are_reliable(&summary));
  for (int i = 0; i < 100; i++) ln_counts[i] = i % 10;
  summary = nq_summarise_replicates(ln_counts, 100);
  assert_false(nq_replicates_are_reliable(&summary));
  assert_true(summary.ln_count.high - summary.ln_count.value >
              2 * (summary.ln_count.value - summary.ln_count.low));
}

/* The sizes have every width of block, a last block that is full or has one column, and the limit.
 */
TEST(every_kernel_draws_the_same_solution) {
  static const int sizes[] = {5, 9, 64, 65, 97, 150, 200, 250, 300, 336, 337, NQ_MAX_ESTIMATE_N};
  static int32_t columns[2][NQ_MAX_ESTIMATE_N];
  for (int i = 0; i < test_size(NQ_LENGTH(sizes), 7); i++) {
    nq_guide *guide = nq_guide_open(sizes[i], NULL);
    assert_non_null(guide);
    const int particles = sizes[i] < NQ_MAX_ESTIMATE_N ? 128 : 32;
    nq_workspace workspace = open_workspace(nq_particle_memory(guide, particles));
    double ln_counts[2] = {-INFINITY};
    nq_random random = {0};
    while (ln_counts[0] == -INFINITY) {
      assert_true(++random.state < 20);
      assert_int_equal(fastest_target()->filter_particles(guide, particles, random, &workspace,
                                                          ln_counts, columns[0]),
                       NQ_OK);
    }
    nq_verdict verdict;
    assert_int_equal(nq_check(&(nq_position){.n = sizes[i], .columns = columns[0]}, &verdict),
                     NQ_OK);
    assert_int_equal(verdict.fault, NQ_FAULT_NONE);
    FOR_EACH_TARGET(target) {
      assert_int_equal(
          target->filter_particles(guide, particles, random, &workspace, &ln_counts[1], columns[1]),
          NQ_OK);
      assert_true(fabs(ln_counts[0] - ln_counts[1]) < 1e-6);
      assert_memory_equal(columns[0], columns[1], sizes[i] * sizeof **columns);
    }
    nq_arena_close(&workspace.arena);
    nq_guide_close(guide);
  }
}

enum { MOST_BINS = 1 << 20 };
static int tally[MOST_BINS];

/* The first six columns, which few solutions of n=10 share. */
static int bin_of(const int32_t *columns) {
  int bin = 0;
  for (int row = 0; row < 6; row++) bin = 10 * bin + columns[row];
  return bin;
}

static int tally_solution(const int32_t *columns, int n, void *user) {
  (void)n, (void)user;
  tally[bin_of(columns)]++;
  return 0;
}

static int tally_squares(const int32_t *columns, int n, void *user) {
  (void)user;
  for (int row = 0; row < n; row++) tally[row * n + columns[row]]++;
  return 0;
}

/* Within four standard deviations of its mean. */
static void expect_chi_square(double sum, int freedom) {
  if (fabs(sum - freedom) > 4 * sqrt(2.0 * freedom))
    fail_msg("%.0f with %d degrees of freedom", sum, freedom);
}

static int share[MOST_BINS];

static void add_share(const int *columns, void *context) {
  (void)context;
  share[bin_of(columns)]++;
}

TEST(draws_by_rank_are_uniform_over_all_solutions) {
  const int each = 100;
  const uint64_t count = reference_solutions(10, add_share, NULL);
  memset(tally, 0, sizeof tally);
  assert_int_equal(nq_sample(10, each * count, 1, tally_solution, NULL, NULL, &(nq_result){0}),
                   NQ_OK);
  double sum = 0;
  int bins = 0;
  for (int bin = 0; bin < MOST_BINS; bin++) {
    assert_int_equal(tally[bin] > 0, share[bin] > 0);
    bins += share[bin] > 0;
    if (share[bin]) sum += pow(tally[bin] - each * share[bin], 2) / (each * share[bin]);
  }
  expect_chi_square(sum, bins - 1);
}

/* The board has no symmetry, and too many solutions to list. */
TEST(draws_by_particles_match_the_counts_of_squares) {
  enum { N = 15 };
  const int draws = test_size(20000, 500);
  const nq_board board = {.n = N, .blocked = {[0] = 6, [5] = 1 << 9}};
  static nq_uint128 squares[N * N];
  nq_result total;
  assert_int_equal(nq_count_squares(&board, NQ_ALL_ROWS, squares, NULL, &total), NQ_OK);
  assert_true(total.count.low > 1000000);
  memset(tally, 0, sizeof tally);
  assert_int_equal(nq_sample_board(&board, draws, 1, tally_squares, NULL, NULL, &(nq_result){0}),
                   NQ_OK);
  double sum = 0;
  for (int square = 0; square < N * N; square++) {
    const double expected = draws * (double)squares[square].low / (double)total.count.low;
    if (expected == 0)
      assert_int_equal(tally[square], 0);
    else
      sum += pow(tally[square] - expected, 2) / expected;
  }
  expect_chi_square(sum, N * (N - 1) - 3);
}

TEST(a_listing_that_takes_too_long_gives_up) {
  nq_workspace workspace = open_workspace(NQ_SEARCH_MEMORY);
  uint64_t count = 0;
  assert_int_equal(nq_count_by_listing(&(nq_board){.n = 20}, 3, &workspace, &count), NQ_INCOMPLETE);
  assert_int_equal(nq_count_by_listing(&(nq_board){.n = 8}, 3, &workspace, &count), NQ_OK);
  assert_int_equal(count, 92);
  nq_arena_close(&workspace.arena);
}

TEST(sizes_and_stops) {
  nq_result result;
  assert_int_equal(nq_sample(0, 1, 1, tally_squares, NULL, NULL, &result), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_sample(NQ_MAX_ESTIMATE_N + 1, 1, 1, tally_squares, NULL, NULL, &result),
                   NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_sample(2, 1, 1, tally_squares, NULL, NULL, &result), NQ_NO_SOLUTION);
  assert_int_equal(nq_sample(1, 1, 1, tally_squares, NULL, NULL, &result), NQ_OK);
  assert_int_equal(
      nq_sample(30, UINT64_MAX, 1, tally_squares, NULL, &(nq_options){.time_limit = 0.2}, &result),
      NQ_STOPPED);
  nq_estimate_result estimate;
  assert_int_equal(nq_estimate(NQ_MAX_ESTIMATE_N + 1, 1, 1, NULL, &estimate), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_estimate(3, 1, 1, NULL, &estimate), NQ_OK);
  assert_true(estimate.count.high == 0);
}

RUN_TESTS(CASE(even_the_smallest_runs_are_unbiased), CASE(boards_agree_with_a_plain_search),
          CASE(large_boards_agree_with_published_estimates),
          CASE(intervals_hold_the_count_19_times_in_20),
          CASE(a_few_heavy_runs_or_none_are_not_reliable),
          CASE(every_kernel_draws_the_same_solution),
          CASE(draws_by_rank_are_uniform_over_all_solutions),
          CASE(draws_by_particles_match_the_counts_of_squares),
          CASE(a_listing_that_takes_too_long_gives_up), CASE(sizes_and_stops))
