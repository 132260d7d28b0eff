/* The library as a guest in a program that forks, and has signals and limits of its own. */
#include <errno.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "journal/lock.h"
#include "support/guest.h"
#include "support/scratch.h"
#include "support/testing.h"

/* A child that hung would be ended by its alarm. */
static void expect_a_child_to_count(void) {
  const pid_t child = fork();
  if (child == 0) {
    nq_result result;
    alarm(60);
    _exit(nq_count(6, &(nq_options){.threads = 2}, &result) != NQ_OK || result.threads != 2);
  }
  int status = -1;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
}

static int own_number;
#pragma omp threadprivate(own_number)

TEST(the_callers_openmp_threads_keep_their_data_and_do_not_hang_a_child) {
#pragma omp parallel num_threads(3)
  own_number = 1 + omp_get_thread_num();
  assert_int_equal(nq_count(12, &(nq_options){.threads = 2}, &(nq_result){0}), NQ_OK);
  int sum = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
  sum += own_number;
  assert_int_equal(sum, 1 + 2 + 3);
  expect_a_child_to_count();
}

static void *survey_until_told(void *done) {
  while (!*(atomic_bool *)done) {
    nq_get_info(&(nq_info){0});
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
  }
  return NULL;
}

TEST(a_child_can_count_that_was_forked_during_another_threads_call) {
  atomic_bool done = false;
  pthread_t other;
  assert_int_equal(pthread_create(&other, NULL, survey_until_told, &done), 0);
  for (int i = test_size(30, 0); i > 0; i--) expect_a_child_to_count();
  done = true;
  assert_int_equal(pthread_join(other, NULL), 0);
}

/* It forks a child that lives until the socket is closed, and dies with the journal locked. */
static int fork_and_die(const nq_progress *progress, void *sockets) {
  (void)progress;
  const int *ends = sockets;
  if (fork() == 0) _exit(write(ends[1], "", 1) != 1 || read(ends[1], &(char){0}, 1) != 0);
  _exit(0);
}

TEST(a_child_does_not_keep_the_lock_of_a_journal) {
  int ends[2];
  assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
  nq_options options = {.threads = 1, .checkpoint = scratch_path("journal")};
  const pid_t counter = fork();
  if (counter == 0) {
    close(ends[0]);
    options.progress = fork_and_die;
    options.user = ends;
    _exit(nq_count(8, &options, &(nq_result){0}));
  }
  close(ends[1]);
  assert_int_equal(waitpid(counter, NULL, 0), counter);
  assert_int_equal(read(ends[0], &(char){0}, 1), 1);
  assert_int_equal(nq_count(8, &options, &(nq_result){0}), NQ_OK);
  close(ends[0]);
}

/* Makes this process's kernel refuse F_OFD_SETLK, as Linux did before 3.15. */
static bool forget_newer_locks(void) {
#ifdef __linux__
  struct sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fcntl, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 37, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const struct sock_fprog filter = {NQ_LENGTH(steps), steps};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
#else
  return false;
#endif
}

static int count_on_an_old_kernel(const char *journal) {
  enum { CANNOT_PRETEND = 99 };
  const pid_t child = fork();
  const nq_options options = {.threads = 1, .checkpoint = journal};
  if (child == 0)
    _exit(forget_newer_locks() ? (int)nq_count(8, &options, &(nq_result){0}) : CANNOT_PRETEND);
  int status = -1;
  assert_int_equal(waitpid(child, &status, 0), child);
  if (WEXITSTATUS(status) == CANNOT_PRETEND) skip();
  return WEXITSTATUS(status);
}

TEST(an_old_kernel_still_locks_a_journal) {
  const char *path = scratch_path("journal");
  assert_int_equal(count_on_an_old_kernel(path), NQ_OK);
  FILE *holder = NULL;
  assert_int_equal(nq_open_locked(path, NQ_NEW_OR_OLD, &holder, (char[NQ_MESSAGE_SIZE]){0}), NQ_OK);
  assert_int_equal(count_on_an_old_kernel(path), NQ_ERROR_JOURNAL);
  assert_true(nq_close_lockable(holder));
}

/* The limit leaves far less than it seems to. Sanitizers and emulators cannot live under one. */
TEST(a_count_fits_the_address_space_that_the_caller_has_left) {
  if (test_size(0, 1)) return;
  const pid_t child = fork();
  if (child == 0) {
    const size_t limit = 3072 * NQ_MIB;
    if (setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}) != 0) _exit(1);
    void *spare = mmap(NULL, 200 * NQ_MIB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    while (mmap(NULL, NQ_MIB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED)
      continue;
    munmap(spare, 200 * NQ_MIB);
    _exit(nq_count(26, &(nq_options){.threads = 1, .time_limit = 0.3}, &(nq_result){0}));
  }
  int status = -1;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(WEXITSTATUS(status), NQ_STOPPED);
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

RUN_TESTS(CASE(the_callers_openmp_threads_keep_their_data_and_do_not_hang_a_child),
          CASE(a_child_can_count_that_was_forked_during_another_threads_call),
          IN_SCRATCH(a_child_does_not_keep_the_lock_of_a_journal),
          IN_SCRATCH(an_old_kernel_still_locks_a_journal),
          CASE(a_count_fits_the_address_space_that_the_caller_has_left),
          IN_SCRATCH(affinity_signals_and_openmp_settings_stay_as_they_were))
