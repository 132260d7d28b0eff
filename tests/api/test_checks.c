/* The checks that guard a long run, each against a fault put there on purpose. */
#include <math.h>
#include <string.h>

#include "api/counting/count.h"
#include "api/counting/published.h"
#include "api/counting/self_check.h"
#include "api/counting/spot_checks.h"
#include "api/counting/verify.h"
#include "engines/cross_check.h"
#include "engines/join/join.h"
#include "parallel/time_left.h"
#include "support/testing.h"

static char message[NQ_MESSAGE_SIZE];
static int least_faulty_n;

static nq_status prepare_and_note(const nq_tile *tile, nq_arena *arena, nq_workspace *workspace,
                                  nq_prepared_tile **prepared) {
  workspace->stop_context = tile->n >= least_faulty_n ? workspace : NULL;
  workspace->should_stop = NULL;
  return first_target()->join->prepare(tile, arena, workspace, prepared);
}

static nq_status count_too_many(const nq_prepared_tile *prepared, nq_sets rows,
                                nq_workspace *workspace, nq_total *sum) {
  *sum += workspace->stop_context ? 8 : 0;
  return first_target()->join->count(prepared, rows, workspace, sum);
}

/* Its kernel miscounts from that n up. */
static nq_call faulty_call(int n) {
  static const nq_join_kernel faulty = {prepare_and_note, count_too_many};
  static nq_result result;
  nq_call call;
  assert_int_equal(
      nq_call_begin(&call, (nq_request){.options = &(nq_options){.threads = 1}}, &result), NQ_OK);
  assert_int_equal(
      nq_call_form_team(&call, nq_own_memory(NQ_SMALL_TILE_MEMORY, NQ_SMALL_TILE_MEMORY)), NQ_OK);
  call.target.join = &faulty;
  least_faulty_n = n;
  return call;
}

TEST(the_self_check_catches_faults_that_only_large_boards_show) {
  const nq_problem problem = nq_empty_board(30, NQ_ENGINE_JOIN, 0);
  static const int sizes[] = {1, 25, 30, 33};
  for (size_t i = 0; i < NQ_LENGTH(sizes); i++) {
    nq_call call = faulty_call(sizes[i]);
    assert_int_equal(nq_self_check(&call, &problem, message),
                     sizes[i] > 32 ? NQ_OK : NQ_ERROR_MISMATCH);
    if (sizes[i] <= 32) assert_non_null(strstr(message, "CPU"));
    nq_call_end(&call);
  }
}

TEST(spot_checks_keep_a_wrong_sum_from_being_recorded) {
  const nq_problem problem = nq_empty_board(14, NQ_ENGINE_JOIN, 0);
  nq_workspace workspace = open_workspace(NQ_SMALL_TILE_MEMORY);
  for (int faulty = 0; faulty < 2; faulty++) {
    nq_call call = faulty_call(faulty ? 1 : 33);
    nq_plan *plan =
        nq_with_spot_checks(nq_make_plan(&problem, &call.target), &problem, &call, 1e6, message);
    nq_total total = 0;
    assert_int_equal(nq_sum_plan(plan, &workspace, &total), faulty ? NQ_ERROR_MISMATCH : NQ_OK);
    assert_int_equal(total, faulty ? 0 : known_count(14));
    nq_plan_free(plan);
    nq_call_end(&call);
  }
  assert_non_null(strstr(message, "chunk 0 gave"));
  nq_arena_close(&workspace.arena);
}

TEST(a_search_by_the_definition_catches_wrong_weights_and_moves) {
  nq_workspace workspace = open_workspace(NQ_SMALL_TILE_MEMORY);
  for (int split = 1; split <= NQ_MAX_SPLIT; split++) {
    const nq_problem problem = nq_empty_board(12, NQ_ENGINE_JOIN, split);
    nq_plan *plan = nq_make_plan(&problem, first_target());
    int caught[2] = {0};
    for (uint64_t chunk = 0; chunk < plan->chunks; chunk++) {
      const nq_tile tile = nq_tiling_tile(nq_tiling_of(plan), chunk);
      nq_searched searched;
      assert_int_equal(
          nq_compare_engines(&problem, &tile, first_target(), &workspace, &searched, message),
          NQ_OK);
      nq_tile wrong[2] = {tile, tile};
      wrong[0].ranked[NQ_C] ^= true;
      wrong[1].row_moves = 0;
      for (int i = 0; i < 2; i++)
        caught[i] += nq_compare_engines(&problem, &wrong[i], first_target(), &workspace, &searched,
                                        message) == NQ_ERROR_MISMATCH;
    }
    assert_true(caught[0] > 0 && (split == 1 || caught[1] > 0));
    nq_plan_free(plan);
  }
  nq_arena_close(&workspace.arena);
}

TEST(an_estimate_rules_out_totals_that_are_two_percent_off) {
  if (test_size(false, true)) return; /* it takes minutes under a sanitizer or an emulator */
  static nq_result result;
  nq_call call;
  assert_int_equal(nq_call_begin(&call, (nq_request){0}, &result), NQ_OK);
  nq_total reported = 0;
  nq_published_count(28, false, &reported);
  const nq_total totals[] = {reported + 8, 0, reported / 50 * 51, reported / 50 * 49};
  for (int i = 0; i < 4; i++)
    assert_int_equal(
        nq_verify_by_estimate(&call, &(nq_problem){.n = 28}, totals[i], &(nq_result){0}),
        i ? NQ_ERROR_MISMATCH : NQ_OK);
  nq_call_end(&call);
}

TEST(an_estimate_passes_the_true_count_of_any_board_and_rules_out_most_doubled_ones) {
  if (test_size(false, true)) return;
  static nq_result result;
  nq_call call;
  assert_int_equal(nq_call_begin(&call, (nq_request){0}, &result), NQ_OK);
  nq_random random = {36};
  int dense = 0;
  int caught = 0;
  for (int trial = 0; trial < 36; trial++) {
    const int n = 10 + trial % 9;
    const double open = (trial % 2 ? 5.0 : 8.0) / n;
    const nq_board board = random_board(&random, n, 1 - open, 1);
    nq_result counted;
    assert_int_equal(nq_count_board(&board, NULL, &counted), NQ_OK);
    const nq_problem problem = nq_given_board(&board, NQ_ENGINE_BACKTRACK);
    const nq_total count = counted.count.low;
    assert_int_equal(nq_verify_by_estimate(&call, &problem, count, &(nq_result){0}), NQ_OK);
    if (count < 10) continue;
    dense++;
    caught +=
        nq_verify_by_estimate(&call, &problem, 2 * count, &(nq_result){0}) == NQ_ERROR_MISMATCH;
  }
  assert_true(dense >= 5 && 4 * caught >= 3 * dense);
  nq_call_end(&call);
}

static int scheduling_fault;

/* Fault 1 loses the last chunk, and fault 2 counts the first in its place. */
static nq_status run_carelessly(nq_runner *runner, const nq_plan *plan, const nq_pending *pending,
                                const nq_writer *writer, const nq_team *team, nq_run *run) {
  (void)runner, (void)pending, (void)writer, (void)team;
  nq_run_reset(run);
  run->total = (nq_tally){.sum = known_count(12), .chunks = plan->chunks - (scheduling_fault == 1)};
  for (uint64_t chunk = 0; chunk < run->total.chunks; chunk++)
    nq_run_advance(run, plan, scheduling_fault == 2 ? chunk % (plan->chunks - 1) : chunk);
  return NQ_OK;
}

TEST(a_lost_or_repeated_chunk_fails_a_count_whose_total_looks_right) {
  const nq_problem problem = nq_empty_board(12, NQ_ENGINE_JOIN, 0);
  nq_runner runner = {run_carelessly, {0, 1, 1, 1}, .processes = 1, .gets_sums = true};
  for (scheduling_fault = 0; scheduling_fault < 3; scheduling_fault++) {
    nq_result result;
    assert_int_equal(nq_count_problem(problem, &runner, NULL, &result),
                     scheduling_fault ? NQ_ERROR_MISMATCH : NQ_OK);
    assert_int_equal(result.complete, !scheduling_fault);
  }
}

/* A hundred chunks of a minute each, on a machine three times as slow as was guessed. */
TEST(the_time_left_moves_smoothly) {
  nq_time_left left = {.cost = 100, .guessed_pace = 20};
  double last = 0;
  for (int tick = 1; tick < 60000; tick++) {
    const double seconds = tick / 10.0;
    const double shown = nq_seconds_left(&left, seconds, floor(seconds / 60));
    if (seconds > 300)
      assert_true(fabs(shown - last) < 0.4 && fabs(shown - (6000 - seconds)) < 120);
    last = shown;
  }
}

RUN_TESTS(CASE(an_estimate_passes_the_true_count_of_any_board_and_rules_out_most_doubled_ones),
          CASE(the_self_check_catches_faults_that_only_large_boards_show),
          CASE(spot_checks_keep_a_wrong_sum_from_being_recorded),
          CASE(a_search_by_the_definition_catches_wrong_weights_and_moves),
          CASE(an_estimate_rules_out_totals_that_are_two_percent_off),
          CASE(a_lost_or_repeated_chunk_fails_a_count_whose_total_looks_right),
          CASE(the_time_left_moves_smoothly))
