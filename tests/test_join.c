/* The join kernel's weights, rounds, memory and stopping. */
#include "join/bound.h"
#include "join/join.h"
#include "join/layout.h"
#include "join/symmetry.h"
#include "support/reference.h"
#include "support/testing.h"

enum { ARENA = 64 << 20, MOST_SETS = 12870 };
static const nq_round whole = {.count = {1, 1}};

typedef struct {
  nq_set a, b;
  nq_set columns[2][MOST_SETS];
  nq_tile tile;
} pair;

/* A pair with a weight, from a middle layer, in a tile with all its column sets. */
static void random_pair(pair *p, nq_random *random, int n) {
  int size = 0;
  do {
    size = NQ_MAX(nq_first_layer(n), n / 4) + (int)nq_random_below(random, 2);
  } while (!nq_layer_possible(n, 2 * size - n % 2));
  do {
    p->a = (nq_set)nq_random_subset(random, nq_low_bits(nq_line_count(n, NQ_EVEN)), size);
    p->b = (nq_set)nq_random_subset(random, nq_low_bits(nq_line_count(n, NQ_ODD)), size - n % 2);
  } while (!nq_row_weight(n, p->a, p->b));
  p->tile = (nq_tile){.n = n, .weighted = true, .even_rows = {&p->a, 1}};
  for (int parity = 0; parity < 2; parity++)
    p->tile.columns[parity] =
        (nq_sets){p->columns[parity],
                  nq_list_sets(n, parity, size - parity * (n % 2), true, p->columns[parity])};
}

static nq_status add_round(const nq_target *target, const pair *p, nq_round round,
                           nq_workspace *workspace, nq_total *sum) {
  nq_workspace_clear(workspace);
  nq_prepared_tile *prepared = NULL;
  nq_status status = target->join->prepare(&p->tile, round, workspace, &prepared);
  return status == NQ_OK ? target->join->count(prepared, p->b, workspace, sum) : status;
}

static nq_total pair_value(const nq_target *target, const pair *p, int white_rounds,
                           int black_rounds) {
  nq_workspace workspace = open_workspace(ARENA);
  nq_total sum = 0;
  for (int i = 0; i < white_rounds * black_rounds; i++) {
    nq_round round = {{i % white_rounds, i / white_rounds}, {white_rounds, black_rounds}};
    assert_int_equal(add_round(target, p, round, &workspace, &sum), NQ_OK);
  }
  nq_arena_close(&workspace.arena);
  return sum;
}

TEST(totals_are_right_with_every_kernel) {
  FOR_EACH_TARGET(target)
    for (int n = 1; n <= test_size(17, 15); n++)
      assert_total(sum_plan(nq_join_plan(n, target->join), 0), known_count(n), "%s: n=%d\n",
                   nq_kernel_name(target->kernel), n);
}

TEST(pair_values_match_the_reference) {
  nq_random random = {3};
  static pair p;
  for (int n = 4; n <= test_size(20, 16); n++) {
    for (int i = 0; i < (n <= 16 ? 8 : 2); i++) {
      random_pair(&p, &random, n);
      uint64_t expected = reference_pair(n, p.a, p.b);
      FOR_EACH_TARGET(target)
        assert_total(pair_value(target, &p, 1, 1), expected, "%s: n=%d A=%#x B=%#x\n",
                     nq_kernel_name(target->kernel), n, p.a, p.b);
    }
  }
}

TEST(rounds_add_up_to_the_whole) {
  nq_random random = {4};
  static pair p;
  for (int n = 16; n <= 19; n++) {
    random_pair(&p, &random, n);
    FOR_EACH_TARGET(target) {
      nq_total expected = pair_value(target, &p, 1, 1);
      assert_true(expected > 0);
      assert_total(pair_value(target, &p, 3, 2), expected, "n=%d\n", n);
    }
  }
}

TEST(a_tight_arena_gives_the_same_sum) {
  const nq_slice slice = {.n = 24, .rows = 0x60cff3};
  nq_target best;
  nq_find_target(NQ_KERNEL_AUTO, &best);
  nq_plan *plan = nq_join_slice_plan(&slice, best.join);
  size_t least = plan->least_memory;
  assert_true(least < plan->memory);
  nq_total expected = sum_plan(plan, 0);
  assert_true(expected > 0);
  assert_total(sum_plan(nq_join_slice_plan(&slice, best.join), least), expected, "at the least\n");
  /* Here the first guess at the rounds proves too few. */
  assert_total(sum_plan(nq_join_slice_plan(&slice, best.join), least * 3 / 5), expected,
               "below the least\n");
}

/* The sizes are spaced finely enough to fail each of the kernel's allocations in some run. */
TEST(a_full_arena_is_an_error_and_never_a_wrong_sum) {
  nq_random random = {5};
  static pair p;
  random_pair(&p, &random, 14);
  FOR_EACH_TARGET(target) {
    nq_total expected = pair_value(target, &p, 1, 1);
    int failures = 0;
    nq_status status = NQ_ERROR_MEMORY;
    for (size_t bytes = 64; status != NQ_OK; bytes += 64 + bytes / test_size(100, 30), failures++) {
      nq_workspace workspace = open_workspace(bytes);
      nq_total sum = 0;
      status = add_round(target, &p, whole, &workspace, &sum);
      assert_true(status == NQ_OK ? sum == expected : status == NQ_ERROR_MEMORY);
      nq_arena_close(&workspace.arena);
    }
    assert_true(failures > 100);
  }
}

TEST(a_stopped_chunk_yields_nothing_and_spoils_nothing) {
  nq_plan *plan = nq_join_plan(16, first_target()->join);
  nq_workspace workspace = open_workspace(plan->memory);
  nq_total expected = 0;
  assert_int_equal(plan->count(plan, 0, &workspace, &expected), NQ_OK);
  workspace.should_stop = stop_after_polls;
  int stops = 0;
  for (int polls = 0;; polls += 1 + polls / 8, stops++) {
    nq_workspace_clear(&workspace);
    int polls_left = polls;
    workspace.stop_context = &polls_left;
    nq_total sum = 7;
    if (plan->count(plan, 0, &workspace, &sum) == NQ_OK) break;
    assert_true(sum == 7);
    polls_left = INT32_MAX;
    assert_int_equal(plan->count(plan, 0, &workspace, &sum), NQ_OK);
    assert_total(sum, expected, "after %d polls\n", polls);
  }
  assert_true(stops > 20);
  nq_arena_close(&workspace.arena);
  nq_plan_free(plan);
}

RUN_TESTS(CASE(totals_are_right_with_every_kernel), CASE(pair_values_match_the_reference),
          CASE(rounds_add_up_to_the_whole), CASE(a_tight_arena_gives_the_same_sum),
          CASE(a_full_arena_is_an_error_and_never_a_wrong_sum),
          CASE(a_stopped_chunk_yields_nothing_and_spoils_nothing))
