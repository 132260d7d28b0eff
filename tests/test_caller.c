/* The library as a guest in a program that has threads, signals and OpenMP settings of its own. */
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <string.h>

#include <sys/wait.h>
#include <unistd.h>

#include "support/scratch.h"
#include "support/testing.h"

typedef struct {
  pthread_t thread;
  uint64_t solutions;
  bool strayed; /* a callback ran on another thread */
} guest;

static int note_progress(const nq_progress *progress, void *user) {
  (void)progress;
  guest *g = user;
  if (!pthread_equal(g->thread, pthread_self())) g->strayed = true;
  return 0;
}

static int note_solution(const int32_t *columns, int n, void *user) {
  (void)columns, (void)n;
  ((guest *)user)->solutions++;
  return note_progress(NULL, user);
}

/* Returns its argument if all came out right. */
static void *use_library(void *journal) {
  guest g = {.thread = pthread_self()};
  nq_options options = {
      .threads = 3, .bind = NQ_BIND_SPREAD, .progress = note_progress, .user = &g};
  nq_result result;
  bool right =
      nq_list(11, note_solution, &g, &options, &result) == NQ_OK && g.solutions == known_count(11);
  options.checkpoint = journal;
  right = right && nq_count(13, &options, &result) == NQ_OK && result.count.low == known_count(13);
  return right && !g.strayed ? journal : NULL;
}

TEST(two_threads_may_call_at_once) {
  void *journals[2] = {(void *)scratch_path("one"), (void *)scratch_path("two")};
  pthread_t other;
  assert_int_equal(pthread_create(&other, NULL, use_library, journals[0]), 0);
  assert_non_null(use_library(journals[1]));
  void *outcome = NULL;
  assert_int_equal(pthread_join(other, &outcome), 0);
  assert_non_null(outcome);
}

/* A child that hung would be ended by its alarm. */
TEST(a_forked_child_can_count_on_threads) {
  nq_result result;
  const nq_options options = {.threads = 2};
  assert_int_equal(nq_count(12, &options, &result), NQ_OK);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(nq_count(12, &options, &result) != NQ_OK || result.threads != 2);
  }
  int status = -1;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
}

TEST(calls_work_inside_a_parallel_region_nested_or_not) {
  const int usual_levels = omp_get_max_active_levels();
  for (int levels = 1; levels <= 2; levels++) {
    const char *journals[2] = {scratch_path(levels == 1 ? "a" : "b"),
                               scratch_path(levels == 1 ? "c" : "d")};
    omp_set_max_active_levels(levels);
    int right = 0;
#pragma omp parallel for num_threads(2) reduction(+ : right)
    for (int i = 0; i < 2; i++) right += use_library((void *)journals[i]) != NULL;
    assert_int_equal(right, 2);
  }
  omp_set_max_active_levels(usual_levels);
}

typedef struct {
  int threads, dynamic, levels, chunk;
  omp_sched_t schedule;
  void (*handlers[32])(int);
  bool blocked[32];
#ifdef __linux__
  cpu_set_t cpus[3]; /* of the caller, and of OpenMP's threads that it shares with the library */
#endif
} settings;

static void read_settings(settings *s) {
  memset(s, 0, sizeof *s);
  s->threads = omp_get_max_threads();
  s->dynamic = omp_get_dynamic();
  s->levels = omp_get_max_active_levels();
  omp_get_schedule(&s->schedule, &s->chunk);
  sigset_t mask;
  assert_int_equal(pthread_sigmask(SIG_BLOCK, NULL, &mask), 0);
  for (int number = 1; number < 32; number++) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0) s->handlers[number] = action.sa_handler;
    s->blocked[number] = sigismember(&mask, number) == 1;
  }
#ifdef __linux__
#pragma omp parallel num_threads(3)
  (void)sched_getaffinity(0, sizeof *s->cpus, &s->cpus[omp_get_thread_num()]);
  assert_true(CPU_COUNT(&s->cpus[2]) > 0);
#endif
}

TEST(affinity_signals_and_openmp_settings_stay_as_they_were) {
  omp_set_num_threads(7);
  omp_set_schedule(omp_sched_guided, 5);
  settings before;
  settings after;
  read_settings(&before);
  assert_non_null(use_library((void *)scratch_path("journal")));
  read_settings(&after);
  assert_memory_equal(&before, &after, sizeof before);
}

RUN_TESTS(CASE(a_forked_child_can_count_on_threads),
          IN_SCRATCH(affinity_signals_and_openmp_settings_stay_as_they_were),
          IN_SCRATCH(two_threads_may_call_at_once),
          IN_SCRATCH(calls_work_inside_a_parallel_region_nested_or_not))
