#include "parallel/team.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "parallel/crew.h"
#include "parallel/waiting.h"
#include "platform/binding.h"
#include "platform/host.h"

static const double tick_interval = 0.1;

typedef struct {
  const nq_team *team;
  nq_work work;
  void *context;
  nq_crew **crews; /* by leader, or NULL */
  atomic_bool stop;
  double next_tick; /* worker 0's */

  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t all_finished;
  int finished;
  nq_status status;
  nq_team_report *report;
} shared;

static bool stopped(void *context) {
  return atomic_load_explicit(&((shared *)context)->stop, memory_order_relaxed);
}

static bool tick_and_stopped(void *context) {
  shared *s = context;
  if (s->team->tick && !stopped(s) && nq_wall_seconds() >= s->next_tick) {
    s->next_tick = nq_wall_seconds() + tick_interval;
    if (s->team->tick(s->team->tick_context)) atomic_store(&s->stop, true);
  }
  return stopped(s);
}

/* Worker 0 goes on ticking when its own work is done, or a long last chunk could not be stopped. */
static void wait_for_others(shared *s, int threads) {
  pthread_mutex_lock(&s->lock);
  while (s->finished < threads) {
    nq_wait_briefly(&s->all_finished, &s->lock);
    pthread_mutex_unlock(&s->lock);
    tick_and_stopped(s);
    pthread_mutex_lock(&s->lock);
  }
  pthread_mutex_unlock(&s->lock);
}

typedef struct {
  shared *shared;
  int worker, threads;
} member;

static void *run_worker(void *own) {
  shared *s = ((member *)own)->shared;
  const nq_team *team = s->team;
  const int worker = ((member *)own)->worker;
  const int threads = ((member *)own)->threads;
  const double start = nq_cpu_seconds();
  /* Binding comes first, so that the arena's pages are touched from the right NUMA node. */
  nq_binding *earlier =
      team->bind_in ? nq_bind_thread(team->bind_in, team->places[worker].cpu, worker == 0) : NULL;
  if (!earlier) nq_spread_over_processor_groups(worker, threads);
  nq_workspace workspace = {
      .should_stop = worker == 0 ? tick_and_stopped : stopped,
      .stop_context = s,
      .cache_bytes = team->cache_bytes,
      .log = {.since = nq_wall_seconds(), .track = team->tracks ? &team->tracks[worker] : NULL}};
  nq_status status = NQ_ERROR_MEMORY;
  if (team->memory == 0 || nq_arena_open(&workspace.arena, team->memory)) {
    nq_crew_join(s->crews ? s->crews[team->leaders[worker]] : NULL, &workspace);
    status = s->work(worker, &workspace, s->context);
  }
  if (status != NQ_OK) atomic_store(&s->stop, true);
  nq_crew_leave(&workspace);
  nq_begin_activity(&workspace.log, NQ_ACTIVITY_WAITING);
  nq_arena_close(&workspace.arena);
  bool unbound = team->bind_in && !earlier;
  nq_unbind_thread(earlier);

  pthread_mutex_lock(&s->lock);
  /* A failure stops the others, so it outranks their NQ_STOPPED. */
  if (status != NQ_OK && (s->status == NQ_OK || s->status == NQ_STOPPED)) s->status = status;
  if (unbound) s->report->warnings |= NQ_WARNING_NOT_BOUND;
  s->report->cpu_seconds += nq_cpu_seconds() - start;
  for (int i = 0; i < NQ_ACTIVITIES; i++) s->report->seconds[i] += workspace.log.seconds[i];
  s->report->threads = threads;
  if (++s->finished == threads) pthread_cond_signal(&s->all_finished);
  pthread_mutex_unlock(&s->lock);
  if (worker == 0) wait_for_others(s, threads);
  return NULL;
}

/* The kernels need a few hundred KiB of stack, and OMP_STACKSIZE may give less. Such a worker hands
 * its place to a thread with enough. If it cannot, it does no work, and the others take its share.
 */
static void run_with_enough_stack(member m) {
  enum { LEAST_STACK = 1 << 20 };
  if (m.worker == 0 || !nq_stack_is_below(LEAST_STACK)) {
    run_worker(&m);
    return;
  }
  pthread_t thread;
  if (nq_start_thread(&thread, 2 * LEAST_STACK, run_worker, &m)) {
    pthread_join(thread, NULL);
  } else {
    pthread_mutex_lock(&m.shared->lock);
    m.shared->report->warnings |= NQ_WARNING_FEWER_THREADS;
    m.shared->finished++;
    pthread_mutex_unlock(&m.shared->lock);
  }
}

static void *pass_gate(void *gate) {
  pthread_mutex_lock(gate);
  pthread_mutex_unlock(gate);
  return NULL;
}

/* OpenMP runtimes end the process when they cannot start a thread, so this tries first. */
static int startable_threads(int wanted) {
  if (wanted == 1) return 1;
  pthread_t *threads = malloc(wanted * sizeof *threads);
  if (!threads) return 1;
  pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&gate);
  int started = 1;
  while (started < wanted && pthread_create(&threads[started], NULL, pass_gate, &gate) == 0)
    started++;
  pthread_mutex_unlock(&gate);
  for (int i = 1; i < started; i++) pthread_join(threads[i], NULL);
  pthread_mutex_destroy(&gate);
  free(threads);
  /* At the limit, leave room: a joined thread may be counted a moment longer, and the workers
   * need address space too. */
  return started == wanted ? wanted : (started + 1) / 2;
}

static bool open_crews(shared *s) {
  const nq_team *team = s->team;
  if (!team->leaders) return true;
  s->crews = (nq_crew **)calloc(team->threads, sizeof(nq_crew *));
  for (int w = 0; s->crews && w < team->threads; w++)
    if (team->leaders[w] == w && !(s->crews[w] = nq_crew_open(team->crew_memory))) return false;
  return s->crews != NULL;
}

static void close_crews(shared *s) {
  for (int w = 0; s->crews && w < s->team->threads; w++) nq_crew_close(s->crews[w]);
  free((void *)s->crews);
}

nq_status nq_team_run(const nq_team *team, nq_work work, void *context, nq_team_report *report) {
  *report = (nq_team_report){0};
  shared s = {.team = team,
              .work = work,
              .context = context,
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .all_finished = PTHREAD_COND_INITIALIZER,
              .report = report};
  if (tick_and_stopped(&s)) return NQ_STOPPED;
  if (!open_crews(&s)) {
    close_crews(&s);
    return NQ_ERROR_MEMORY;
  }
  /* libgomp keeps the threads of an outermost team for the next. Those are the caller's too, with
   * its threadprivate data, and a forked child would wait for them for ever. A nested team has
   * threads of its own, which end with it. The team of one around it does not count as an active
   * level. */
#pragma omp parallel num_threads(1)
#pragma omp parallel num_threads(startable_threads(team->threads))
  run_with_enough_stack((member){&s, omp_get_thread_num(), omp_get_num_threads()});

  close_crews(&s);
  pthread_cond_destroy(&s.all_finished);
  pthread_mutex_destroy(&s.lock);
  if (report->threads < team->threads) report->warnings |= NQ_WARNING_FEWER_THREADS;
  return s.status;
}
