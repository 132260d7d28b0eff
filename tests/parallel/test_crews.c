/* Workers that share a prepared tile. */
#include <stdatomic.h>
#include <time.h>

#include "engines/join/chunk.h"
#include "parallel/crew.h"
#include "parallel/crew_choice.h"
#include "parallel/resources.h"
#include "parallel/scheduler.h"
#include "support/testing.h"

enum { MOST_WORKERS = 64 };
#define GIB ((uint64_t)1 << 30)

static nq_team crewed_team(int threads, int crews, size_t memory, size_t crew_memory) {
  static int leaders[MOST_WORKERS];
  assert_int_equal(nq_choose_crews(NULL, threads, crews, leaders), crews);
  return (nq_team){
      .threads = threads, .memory = memory, .leaders = leaders, .crew_memory = crew_memory};
}

static atomic_int preparations;

static nq_status prepare_and_tally(const nq_tile *tile, nq_arena *arena, nq_workspace *workspace,
                                   nq_prepared_tile **prepared) {
  preparations++;
  return fastest_target()->join->prepare(tile, arena, workspace, prepared);
}

/* The smallest of the crews' arenas has most tiles counted in halves. */
TEST(crews_of_any_size_and_room_get_the_total) {
  const int n = test_size(17, 15);
  static const struct {
    int threads, crews;
    size_t kib;
  } cases[] = {{2, 1, 32768}, {7, 1, 32768}, {7, 3, 32768}, {16, 2, 32768}, {5, 2, 256}};
  nq_plan *plan = join_plan(fastest_target(), n, 0);
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    const nq_team team =
        crewed_team(cases[i].threads, cases[i].crews, 8 * NQ_MIB, cases[i].kib << 10);
    nq_run run;
    assert_int_equal(nq_run_plan(plan, &team, &run, NULL), NQ_OK);
    assert_total(run.total.sum, known_count(n), "case %zu\n", i);
    assert_true(nq_run_covers(&run, plan));
  }
  nq_plan_free(plan);
}

static double even_cost(const nq_plan *plan, uint64_t chunk) {
  (void)plan;
  return (double)chunk;
}

static nq_tiling large_tiling;
static nq_join_kernel tallying_kernel;

/* Enough lanes that listing, partitioning and slicing all have many tasks. */
static nq_status count_two_rows(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                                nq_total *sum) {
  (void)plan;
  const nq_strip *strip = large_tiling.strips;
  while (nq_tile_queens(&strip->whole, NQ_A) < 7) strip++;
  nq_chunk chunk = nq_tiling_chunk(&large_tiling, strip->first_chunk);
  chunk.tile.lists[NQ_A].count = 8;
  chunk.tile.lists[NQ_B] = nq_sublist(strip->whole.lists[NQ_B], 2, (int)index);
  return nq_count_cached(&tallying_kernel, &chunk, workspace, sum);
}

static nq_plan open_large_tile(void) {
  large_tiling = open_tiling(24, NQ_MAX_SPLIT);
  tallying_kernel = (nq_join_kernel){prepare_and_tally, fastest_target()->join->count};
  preparations = 0;
  return (nq_plan){.chunks = 6, .cost_before = even_cost, .count = count_two_rows};
}

TEST(a_crew_prepares_a_tile_once_and_gets_the_sum_of_one_worker) {
  const nq_plan plan = open_large_tile();
  nq_run alone;
  nq_run together;
  assert_int_equal(
      nq_run_plan(&plan, &(nq_team){.threads = 1, .memory = 64 * NQ_MIB}, &alone, NULL), NQ_OK);
  assert_int_equal(preparations, 1);
  const nq_team team = crewed_team(8, 1, 16 * NQ_MIB, 64 * NQ_MIB);
  assert_int_equal(nq_run_plan(&plan, &team, &together, NULL), NQ_OK);
  assert_int_equal(preparations, 2);
  assert_true(alone.total.sum > 0);
  assert_total(together.total.sum, alone.total.sum, "\n");
  nq_tiling_free(&large_tiling);
}

static atomic_int polls_left;

static bool run_out_of_polls(void *context) {
  (void)context;
  return --polls_left < 0;
}

static nq_status count_until_polled_out(int worker, nq_workspace *workspace, void *context) {
  workspace->should_stop = run_out_of_polls;
  nq_total *sums = context;
  return count_two_rows(NULL, worker, workspace, &sums[worker]);
}

TEST(a_crew_that_is_stopped_at_any_point_yields_only_whole_sums) {
  enum { THREADS = 4 };
  (void)open_large_tile();
  const nq_team team = crewed_team(THREADS, 1, 16 * NQ_MIB, 64 * NQ_MIB);
  nq_total expected[THREADS];
  polls_left = INT32_MAX;
  assert_int_equal(nq_team_run(&team, count_until_polled_out, expected, &(nq_team_report){0}),
                   NQ_OK);
  int stops = 0;
  for (int polls = 1;; polls *= 3, stops++) {
    nq_total sums[THREADS] = {0};
    polls_left = polls;
    const nq_status status = nq_team_run(&team, count_until_polled_out, sums, &(nq_team_report){0});
    for (int w = 0; w < THREADS; w++)
      assert_true(sums[w] == expected[w] || (status == NQ_STOPPED && sums[w] == 0));
    if (status == NQ_OK) break;
  }
  assert_true(stops >= 4);
  nq_tiling_free(&large_tiling);
}

typedef struct {
  atomic_int running;
  nq_status outcome;
} meeting;

/* No task can end until a second one has begun, which takes a helper. */
static nq_status meet(void *context, size_t index, nq_workspace *workspace) {
  (void)workspace;
  meeting *m = context;
  for (m->running++; m->running < 2;) nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
  return index == 1 ? m->outcome : NQ_OK;
}

static atomic_bool first_holds;

static nq_status hold_and_meet(int worker, nq_workspace *workspace, void *context) {
  while (worker > 0 && !first_holds) nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
  nq_hold hold;
  nq_status status = nq_cache_hold(workspace, (nq_cache_key){context, worker}, &hold);
  if (status != NQ_OK) return status;
  first_holds = true;
  if (worker == 0) status = nq_run_tasks(workspace, 2, meet, context);
  nq_cache_release(workspace);
  return status;
}

TEST(a_waiting_worker_helps_and_its_failure_is_the_callers) {
  const nq_team team = crewed_team(2, 1, NQ_MIB, NQ_MIB);
  for (int fails = 0; fails < 2; fails++) {
    meeting m = {.outcome = fails ? NQ_ERROR_MEMORY : NQ_OK};
    first_holds = false;
    assert_int_equal(nq_team_run(&team, hold_and_meet, &m, &(nq_team_report){0}), m.outcome);
  }
}

/* The workers take turns between two nodes, until the smaller one is full. */
TEST(a_crew_keeps_to_one_numa_node) {
  enum { WORKERS = 40 };
  nq_place places[WORKERS] = {{0}};
  for (int w = 0; w < WORKERS; w++) places[w].domain[NQ_NUMA_LEVEL] = w < 20 && w % 2;
  for (int most = 1; most <= WORKERS; most++) {
    int leaders[WORKERS];
    const int crews = nq_choose_crews(places, WORKERS, most, leaders);
    assert_between(crews, NQ_MAX(most - 1, 1), most);
    int leading = 0;
    for (int w = 0; w < WORKERS; w++) {
      leading += leaders[w] == w;
      assert_true(leaders[w] <= w && leaders[leaders[w]] == leaders[w]);
      assert_true(most == 1 ||
                  places[leaders[w]].domain[NQ_NUMA_LEVEL] == places[w].domain[NQ_NUMA_LEVEL]);
    }
    assert_int_equal(leading, crews);
  }
}

TEST(crews_keep_within_any_limit_that_lone_workers_would_fit) {
  nq_plan *plan = join_plan(first_target(), 30, 0);
  const nq_memory_needs needs = plan->needs;
  nq_random random = {1};
  int with_crews = 0;
  for (int i = 0; i < 3000; i++) {
    const int threads = 1 + (int)nq_random_below(&random, 128);
    const uint64_t least = nq_memory_overhead(threads) + threads * needs.least;
    const uint64_t limit = least + (nq_random_below(&random, 64 * GIB) >> i % 12);
    const nq_info machine = {.numa_nodes = 1 + i % 4, .cores = threads, .cpus = threads};
    nq_share share;
    assert_int_equal(
        nq_share_out(&machine, &(nq_options){.threads = threads, .memory = limit}, needs, &share),
        NQ_OK);
    assert_true(nq_share_bytes(&share) <= limit && share.arena >= needs.least);
    assert_true(share.crews == 0 || share.crew_arena >= needs.least);
    with_crews += share.crews > 0;
  }
  assert_true(with_crews > 2000);
  nq_plan_free(plan);
}

TEST(no_run_reserves_more_than_the_machine_has) {
  nq_plan *plan = join_plan(first_target(), 30, 0);
  const nq_info machine = {.numa_nodes = 1, .cores = 2, .cpus = 2, .threads = 2, .memory = 8 * GIB};
  for (int threads = 1; threads <= NQ_MAX_THREADS; threads *= 2) {
    nq_share share;
    assert_int_equal(nq_share_out(&machine, &(nq_options){.threads = threads, .memory = 64 * GIB},
                                  plan->needs, &share),
                     NQ_OK);
    assert_true(nq_share_bytes(&share) < machine.memory);
    assert_int_equal(share.fewer_threads, share.threads < threads);
    assert_true(threads > 32 || share.threads == threads);
  }
  nq_plan_free(plan);
}

RUN_TESTS(CASE(crews_of_any_size_and_room_get_the_total),
          CASE(a_crew_prepares_a_tile_once_and_gets_the_sum_of_one_worker),
          CASE(a_crew_that_is_stopped_at_any_point_yields_only_whole_sums),
          CASE(a_waiting_worker_helps_and_its_failure_is_the_callers),
          CASE(a_crew_keeps_to_one_numa_node),
          CASE(crews_keep_within_any_limit_that_lone_workers_would_fit),
          CASE(no_run_reserves_more_than_the_machine_has))
