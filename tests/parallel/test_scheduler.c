#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "parallel/queues.h"
#include "parallel/sampling.h"
#include "parallel/scheduler.h"
#include "support/testing.h"

enum { MOST_CHUNKS = 3000, MOST_THREADS = 256 };

typedef struct {
  nq_plan plan;
  uint64_t failing; /* a chunk, or UINT64_MAX */
} fake_plan;

static atomic_int runs[MOST_CHUNKS];

static void sleep_microseconds(long microseconds) {
  nanosleep(&(struct timespec){.tv_nsec = 1000 * microseconds}, NULL);
}

static double even_cost(const nq_plan *plan, uint64_t chunk) {
  (void)plan;
  return (double)chunk;
}

/* The first chunks really take far longer than the rest, which the guess does not know. */
static nq_status count_unevenly(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                                nq_total *sum) {
  (void)workspace;
  if (chunk == ((const fake_plan *)plan)->failing) return NQ_ERROR_MEMORY;
  if (chunk < 40) sleep_microseconds(2000);
  runs[chunk]++;
  *sum = (nq_total)(chunk + 1) << 62;
  return NQ_OK;
}

static fake_plan uneven_plan(uint64_t chunks) {
  for (int i = 0; i < MOST_CHUNKS; i++) runs[i] = 0;
  return (fake_plan){.plan = {.chunks = chunks, .cost_before = even_cost, .count = count_unevenly},
                     .failing = UINT64_MAX};
}

static void expect_each_once(const fake_plan *fake, const nq_run *run) {
  uint64_t chunks = fake->plan.chunks;
  for (uint64_t i = 0; i < chunks; i++) assert_int_equal(runs[i], 1);
  assert_int_equal(run->total.chunks, chunks);
  assert_total(run->total.sum, (nq_total)(chunks * (chunks + 1) / 2) << 62, "%d chunks\n",
               (int)chunks);
}

TEST(each_chunk_runs_once_at_any_thread_count) {
  static const int thread_counts[] = {1, 2, 3, 7, 16, 64, MOST_THREADS};
  static const int chunk_counts[] = {0, 1, 5, MOST_CHUNKS};
  for (size_t i = 0; i < NQ_LENGTH(thread_counts) * NQ_LENGTH(chunk_counts); i++) {
    nq_team team = {.threads = thread_counts[i / NQ_LENGTH(chunk_counts)]};
    fake_plan fake = uneven_plan(chunk_counts[i % NQ_LENGTH(chunk_counts)]);
    fake.plan.warm_up_chunks = i % 3;
    nq_run run;
    nq_tally by_worker[MOST_THREADS];
    assert_int_equal(nq_run_plan(&fake.plan, &team, &run, by_worker), NQ_OK);
    expect_each_once(&fake, &run);
    assert_int_equal(run.team.threads, team.threads);
    uint64_t chunks = 0;
    for (int w = 0; w < team.threads; w++) chunks += by_worker[w].chunks;
    assert_int_equal(chunks, fake.plan.chunks);
    if (fake.plan.chunks < MOST_CHUNKS) continue;
    assert_true(run.busy_seconds >= 40 * 0.002);
    assert_float_equal(nq_run_fraction(&run), 1, 1e-6);
    assert_true(team.threads > 1 ? run.total.steals > 0 : run.total.steals == 0);
  }
}

TEST(workers_that_never_start_lose_nothing) {
  fake_plan fake = uneven_plan(500);
  fake.plan.warm_up_chunks = 7;
  nq_run run;
  int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(0);
  nq_status status = nq_run_plan(&fake.plan, &(nq_team){.threads = 8}, &run, NULL);
  omp_set_max_active_levels(levels);
  assert_int_equal(status, NQ_OK);
  expect_each_once(&fake, &run);
  assert_int_equal(run.team.threads, 1);
  assert_int_equal(run.team.warnings, NQ_WARNING_FEWER_THREADS);
}

TEST(a_failed_binding_is_only_a_warning) {
  nq_topology *topology = nq_topology_open();
  assert_non_null(topology);
  const nq_place nowhere[2] = {{.cpu = 1 << 20}, {.cpu = 1 << 20}};
  fake_plan fake = uneven_plan(100);
  nq_run run;
  assert_int_equal(
      nq_run_plan(&fake.plan, &(nq_team){.threads = 2, .places = nowhere, .bind_in = topology},
                  &run, NULL),
      NQ_OK);
  expect_each_once(&fake, &run);
  assert_int_equal(run.team.warnings, NQ_WARNING_NOT_BOUND);
  nq_topology_close(topology);
}

TEST(a_failed_chunk_fails_the_run) {
  fake_plan fake = uneven_plan(MOST_CHUNKS);
  fake.failing = 2000;
  nq_run run;
  assert_int_equal(nq_run_plan(&fake.plan, &(nq_team){.threads = 4}, &run, NULL), NQ_ERROR_MEMORY);
}

static pthread_t test_thread;
static atomic_bool other_is_stuck;

/* The caller's thread ends its own chunk once the other worker is stuck in one. */
static nq_status count_until_stopped(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                                     nq_total *sum) {
  (void)plan;
  *sum = chunk;
  bool caller = pthread_equal(pthread_self(), test_thread);
  if (!caller) other_is_stuck = true;
  while (caller ? !other_is_stuck : !nq_workspace_stopped(workspace)) sleep_microseconds(1000);
  return caller ? NQ_OK : NQ_STOPPED;
}

static bool stop_on_third_tick(void *ticks) {
  assert_true(pthread_equal(pthread_self(), test_thread));
  return ++*(int *)ticks == 3;
}

TEST(the_caller_can_stop_a_run_while_it_is_idle) {
  test_thread = pthread_self();
  const nq_plan plan = {.chunks = 2, .cost_before = even_cost, .count = count_until_stopped};
  int ticks = 0;
  nq_run run;
  assert_int_equal(
      nq_run_plan(&plan,
                  &(nq_team){.threads = 2, .tick = stop_on_third_tick, .tick_context = &ticks},
                  &run, NULL),
      NQ_STOPPED);
  assert_int_equal(ticks, 3);
}

TEST(thieves_take_half_from_the_nearest_first) {
  /* Worker 3 shares a core with worker 0, 2 a package, and 1 nothing. */
  const nq_place places[] = {{0, {0, 0, 0, 0, 0}, 0},
                             {1, {1, 1, 1, 1, 1}, 0},
                             {2, {2, 2, 2, 2, 0}, 0},
                             {3, {0, 0, 0, 0, 0}, 0}};
  const nq_plan plan = {.chunks = 16, .cost_before = even_cost};
  static const int order[] = {0, 1, 2, 3, 14, 15, 13, 12, 10, 11, 9, 8, 6, 7, 5, 4};
  nq_queues *queues = nq_queues_open(&plan, 4, places, NULL);
  uint64_t chunk = 0;
  for (int i = 0; i < 16; i++) {
    assert_int_equal(nq_queues_take(queues, 0, &chunk),
                     i < 4 || i % 4 == 1 ? NQ_OWN_CHUNK : NQ_STOLEN_CHUNK);
    assert_int_equal(chunk, order[i]);
  }
  assert_int_equal(nq_queues_take(queues, 0, &chunk), NQ_NONE_LEFT);
  nq_queues_close(queues);
}

TEST(a_running_owner_keeps_what_a_cold_thief_would_only_delay) {
  const nq_plan plan = {.chunks = 8, .warm_up_chunks = 3, .cost_before = even_cost};
  nq_queues *queues = nq_queues_open(&plan, 2, NULL, NULL);
  uint64_t chunk = 0;
  assert_int_equal(nq_queues_take(queues, 1, &chunk), NQ_OWN_CHUNK);
  for (int i = 0; i < 4; i++) assert_int_equal(nq_queues_take(queues, 0, &chunk), NQ_OWN_CHUNK);
  assert_int_equal(nq_queues_take(queues, 0, &chunk), NQ_NONE_LEFT);
  for (int i = 0; i < 3; i++) assert_int_equal(nq_queues_take(queues, 1, &chunk), NQ_OWN_CHUNK);
  nq_queues_close(queues);
}

static double rising_cost(const nq_plan *plan, uint64_t chunk) {
  (void)plan;
  return (double)chunk * (double)(chunk + 500);
}

/* Chunk i is worth 1000 - i, which a probe sees through noise. */
static nq_status probe_noisily(const nq_plan *plan, uint64_t chunk, nq_probe_goal goal,
                               nq_random *random, nq_workspace *workspace, double *estimate) {
  (void)goal;
  (void)workspace;
  *estimate = (double)(plan->chunks - chunk) * 2 * nq_random_fraction(random);
  return NQ_OK;
}

TEST(sampling_is_unbiased_and_its_intervals_hold) {
  const nq_plan plan = {.chunks = 1000, .cost_before = rising_cost, .probe = probe_noisily};
  enum { SEEDS = 400, TRUTH = 1000 * 1001 / 2 };
  int held = 0;
  double mean = 0;
  for (int seed = 0; seed < SEEDS; seed++) {
    nq_sample_report report;
    nq_sampling sampling = {NQ_PROBE_SUM, seed, 1e6, 70 + seed % 100};
    assert_int_equal(nq_sample_plan(&plan, &(nq_team){.threads = 1}, sampling, &report), NQ_OK);
    assert_int_equal(report.samples, sampling.most_samples);
    held += report.interval.low <= TRUTH && TRUTH <= report.interval.high;
    mean += report.interval.value / SEEDS;
  }
  assert_between(held, SEEDS * 90 / 100, SEEDS * 99 / 100);
  assert_float_equal(mean / TRUTH, 1, 0.015);
}

RUN_TESTS(CASE(each_chunk_runs_once_at_any_thread_count),
          CASE(workers_that_never_start_lose_nothing), CASE(a_failed_binding_is_only_a_warning),
          CASE(a_failed_chunk_fails_the_run), CASE(the_caller_can_stop_a_run_while_it_is_idle),
          CASE(thieves_take_half_from_the_nearest_first),
          CASE(a_running_owner_keeps_what_a_cold_thief_would_only_delay),
          CASE(sampling_is_unbiased_and_its_intervals_hold))
