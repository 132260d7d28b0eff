/* The public functions, and the checks behind them. */
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "api/benchmarks/selftest.h"
#include "api/counting/published.h"
#include "api/counting/verify.h"
#include "support/testing.h"

static uint64_t count(int n, nq_options options) {
  nq_result result;
  assert_int_equal(nq_count(n, &options, &result), NQ_OK);
  assert_true(result.complete && result.count.high == 0);
  if (options.threads) assert_int_equal(result.threads, options.threads);
  return result.count.low;
}

TEST(both_engines_give_a000170_at_several_thread_counts) {
  static const int thread_counts[] = {1, 2, 5};
  for (nq_engine engine = NQ_ENGINE_JOIN; nq_engine_name(engine); engine++)
    for (size_t i = 0; i < NQ_LENGTH(thread_counts); i++)
      for (int n = 1; n <= test_size(16, 13); n++)
        assert_int_equal(count(n, (nq_options){.engine = engine, .threads = thread_counts[i]}),
                         known_count(n));
}

TEST(unique_counts_are_a002562) {
  static const uint64_t expected[] = {1,  0,   0,    1,    2,     1,      6,       12,      46,
                                      92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939};
  for (int n = 1; n <= test_size(17, 13); n++)
    assert_int_equal(count(n, (nq_options){.unique = 1, .double_check = n < 14}), expected[n - 1]);
}

TEST(bad_arguments_are_refused) {
  nq_result result;
  assert_int_equal(nq_count(8, NULL, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count(0, NULL, &result), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count(NQ_MAX_N + 1, NULL, &result), NQ_ERROR_ARGUMENT);
  const nq_options bad[] = {
      {.threads = -1},
      {.threads = NQ_MAX_THREADS + 1},
      {.engine = 3},
      {.kernel = 5},
      {.bind = 4},
      {.time_limit = -1},
      {.time_limit = NAN},
      {.reserved = {[NQ_LENGTH(bad->reserved) - 1] = 1}},
      {.split = NQ_MAX_SPLIT + 1},
      {.shards = 2},
      {.label = "two\nlines", .checkpoint = "unused"},
      {.chunks = (nq_range[]){{1, 4}, {4, 5}}, .chunk_ranges = 2, .checkpoint = "unused"},
      {.double_check = 1, .engine = NQ_ENGINE_JOIN}};
  for (size_t i = 0; i < NQ_LENGTH(bad); i++) {
    assert_int_equal(nq_count(8, &bad[i], &result), NQ_ERROR_ARGUMENT);
    assert_true(!result.complete && *result.message);
  }
  assert_int_equal(nq_count_slice(8, 1 << 8, NULL, &result), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count_cell(8, 1, 1 << 8, NULL, &result), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count_slice(8, 1, &(nq_options){.unique = 1}, &result), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_estimate(8, 0, 1, NULL, &(nq_estimate_result){0}), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_selftest(-1, 1, NULL, &(nq_selftest_result){0}), NQ_ERROR_ARGUMENT);
  nq_kernel foreign = nq_kernel_usable(NQ_KERNEL_NEON) ? NQ_KERNEL_AVX2 : NQ_KERNEL_NEON;
  assert_int_equal(nq_count(8, &(nq_options){.kernel = foreign}, &result), NQ_ERROR_KERNEL);
  assert_int_equal(nq_count(20, &(nq_options){.memory = 1 << 20}, &result), NQ_ERROR_MEMORY_LIMIT);
}

static int stop_on_fourth_call(const nq_progress *progress, void *calls) {
  assert_true(progress->fraction >= 0 && progress->fraction < 1 && progress->seconds_left > 0);
  return ++*(int *)calls == 4;
}

TEST(a_stopped_count_shows_no_partial_sum) {
  for (nq_engine engine = NQ_ENGINE_JOIN; nq_engine_name(engine); engine++) {
    int calls = 0;
    nq_result result;
    nq_options options = {
        .engine = engine, .threads = 2, .progress = stop_on_fourth_call, .user = &calls};
    assert_int_equal(nq_count(23, &options, &result), NQ_STOPPED);
    assert_true(calls == 4 && !result.complete && result.count.low == 0);
    assert_int_equal(
        nq_count(NQ_MAX_N, &(nq_options){.engine = engine, .threads = 2, .time_limit = 0.5},
                 &result),
        NQ_STOPPED);
  }
}

static void *count_13(void *result) {
  nq_count(13, &(nq_options){.threads = 2}, result);
  return NULL;
}

TEST(threads_may_count_at_once) {
  pthread_t threads[3];
  nq_result results[3];
  for (int i = 0; i < 3; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, count_13, &results[i]), 0);
  for (int i = 0; i < 3; i++) {
    pthread_join(threads[i], NULL);
    assert_int_equal(results[i].count.low, known_count(13));
  }
}

static void expect_verdict(nq_sums sums, nq_status status, nq_reference reference, nq_total count,
                           nq_total expected) {
  nq_result result = {0};
  assert_int_equal(nq_verify_count(&sums, &result), status);
  assert_int_equal(result.complete, status == NQ_OK);
  assert_int_equal(result.reference, reference);
  assert_true(nq_total_import(result.count) == count &&
              nq_total_import(result.expected) == expected);
}

TEST(wrong_sums_are_mismatches) {
  expect_verdict((nq_sums){.n = 8, .count = 92}, NQ_OK, NQ_REFERENCE_PUBLISHED, 92, 92);
  expect_verdict((nq_sums){.n = 8, .count = 93}, NQ_ERROR_MISMATCH, NQ_REFERENCE_PUBLISHED, 93, 92);
  expect_verdict((nq_sums){.count = 5, .double_checked = true, .second_count = 6},
                 NQ_ERROR_MISMATCH, NQ_REFERENCE_OTHER_ENGINE, 5, 6);
  expect_verdict((nq_sums){.n = 8, .count = 92, .unique = true, .half_turn = 12}, NQ_ERROR_MISMATCH,
                 NQ_REFERENCE_PUBLISHED, 13, 12);
  expect_verdict((nq_sums){.n = 30, .count = 80, .unique = true, .half_turn = 4}, NQ_ERROR_MISMATCH,
                 NQ_REFERENCE_MULTIPLE_OF_8, 84, 80);
}

TEST(reports_and_unknown_sizes_never_overrule_a_count) {
  nq_total reported = 0;
  assert_int_equal(nq_published_count(29, false, &reported), NQ_REFERENCE_REPORTED);
  char text[NQ_DECIMAL_SIZE];
  assert_string_equal(nq_to_decimal(nq_total_export(reported), text), "28898919943828158328");
  expect_verdict((nq_sums){.n = 29, .count = reported + 8}, NQ_OK, NQ_REFERENCE_REPORTED,
                 reported + 8, reported);
  expect_verdict((nq_sums){.n = 30, .count = reported}, NQ_OK, NQ_REFERENCE_NONE, reported, 0);
  const nq_total fixed = reported + nq_published_rotations(30);
  expect_verdict((nq_sums){.n = 30, .count = reported + 4}, NQ_ERROR_MISMATCH,
                 NQ_REFERENCE_MULTIPLE_OF_8, fixed + 4, fixed);
  nq_total classes = (reported + 3600075088 + (nq_total)2 * 43776) / 8;
  expect_verdict((nq_sums){.n = 29,
                           .count = reported,
                           .unique = true,
                           .half_turn = 3600075088,
                           .quarter_turn = 43776},
                 NQ_OK, NQ_REFERENCE_REPORTED, classes, classes);
}

TEST(decimals_cover_128_bits) {
  char text[NQ_DECIMAL_SIZE];
  assert_string_equal(nq_to_decimal((nq_uint128){0, 0}, text), "0");
  assert_string_equal(nq_to_decimal((nq_uint128){0, 1}, text), "18446744073709551616");
  assert_string_equal(nq_to_decimal((nq_uint128){UINT64_MAX, UINT64_MAX}, text),
                      "340282366920938463463374607431768211455");
}

TEST(an_estimate_counts_what_fits_its_time_and_samples_the_rest) {
  for (nq_engine engine = NQ_ENGINE_JOIN; nq_engine_name(engine); engine++) {
    const nq_options options = {.engine = engine};
    nq_estimate_result e;
    assert_int_equal(nq_estimate(12, 1e6, 5, &options, &e), NQ_OK);
    assert_true(e.is_exact && e.exact_count.low == 14200 && e.count.low == 14200 && e.reliable);
    assert_int_equal(nq_estimate(22, 0.5, 5, &options, &e), NQ_OK);
    assert_true(!e.is_exact && e.core_seconds.value > 0);
    if (e.count_reliable) assert_float_equal(e.count.value / (double)known_count(22), 1, 0.2);
  }
}

TEST(a_tiny_sample_is_not_called_reliable) {
  nq_estimate_result result;
  assert_int_equal(nq_estimate(20, 1e-6, 1, &(nq_options){.threads = 1}, &result), NQ_OK);
  assert_true(result.time_samples <= 1 && !result.reliable);
}

TEST(the_selftest_passes_on_every_target) {
  int target_count = 0;
  const nq_target *targets = test_targets(&target_count);
  nq_selftest_result result;
  assert_int_equal(nq_selftest_targets(targets, target_count, test_size(0, 3), 11, NULL, &result),
                   NQ_OK);
  assert_true(result.comparisons >= 3);
}

static nq_target portable;

static nq_status count_one_too_many(const nq_prepared_tile *prepared, nq_sets rows,
                                    nq_workspace *workspace, nq_total *sum) {
  nq_status status = portable.join->count(prepared, rows, workspace, sum);
  *sum += *sum > 0;
  return status;
}

static nq_status search_one_too_many(const nq_search_problem *problem, nq_workspace *workspace,
                                     uint64_t *count) {
  nq_status status = portable.search(problem, workspace, count);
  *count += *count > 0;
  return status;
}

TEST(the_selftest_catches_an_injected_fault) {
  nq_find_target(NQ_KERNEL_PORTABLE, &portable);
  nq_join_kernel faulty_join = *portable.join;
  faulty_join.count = count_one_too_many;
  const struct {
    nq_target targets[2];
    int count;
    nq_engine engine;
  } cases[] = {
      {{{NQ_KERNEL_NEON, &faulty_join, portable.search, .slowness = 1}, portable},
       2,
       NQ_ENGINE_JOIN},
      {{{NQ_KERNEL_NEON, portable.join, search_one_too_many, .slowness = 1}, portable},
       2,
       NQ_ENGINE_BACKTRACK},
      /* With no second kernel, only the other engine can tell. */
      {{{NQ_KERNEL_NEON, &faulty_join, portable.search, .slowness = 1}}, 1, NQ_ENGINE_JOIN}};
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    nq_selftest_result result;
    assert_int_equal(nq_selftest_targets(cases[i].targets, cases[i].count, 0, 1, NULL, &result),
                     NQ_ERROR_MISMATCH);
    assert_true(result.engine == cases[i].engine && result.kernel == NQ_KERNEL_NEON);
    assert_int_equal(result.count.low, result.expected.low + 1);
    assert_non_null(strstr(result.part, "n="));
#ifdef __linux__
    assert_true(result.cpu >= 0);
#endif
  }
}

RUN_TESTS(CASE(both_engines_give_a000170_at_several_thread_counts), CASE(unique_counts_are_a002562),
          CASE(bad_arguments_are_refused), CASE(a_stopped_count_shows_no_partial_sum),
          CASE(threads_may_count_at_once), CASE(wrong_sums_are_mismatches),
          CASE(reports_and_unknown_sizes_never_overrule_a_count), CASE(decimals_cover_128_bits),
          CASE(an_estimate_counts_what_fits_its_time_and_samples_the_rest),
          CASE(a_tiny_sample_is_not_called_reliable), CASE(the_selftest_passes_on_every_target),
          CASE(the_selftest_catches_an_injected_fault))
