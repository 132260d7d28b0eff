#include "parallel/crew.h"

#include <stdlib.h>

#include "parallel/waiting.h"

/* One call of nq_run_tasks, on its caller's stack. */
typedef struct job {
  struct job *next;
  nq_task task;
  void *context;
  size_t count, started, finished;
  nq_status status;
  double helpers_seconds;
  nq_activity help; /* what it is to run one of these tasks for another worker */
} job;

/* One call of nq_cache_hold, on its caller's stack. */
typedef struct waiter {
  struct waiter *next;
} waiter;

struct nq_crew {
  nq_arena arena;       /* the sole holder's, until it publishes */
  pthread_mutex_t lock; /* guards the rest, and the jobs */
  pthread_cond_t changed;
  nq_cache cache;
  int holders, members;
  job *jobs;
  waiter *waiters; /* oldest first */
};

nq_crew *nq_crew_open(size_t shared_bytes) {
  nq_crew *crew = malloc(sizeof *crew);
  if (!crew) return NULL;
  *crew = (nq_crew){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
  if (nq_arena_open(&crew->arena, shared_bytes)) return crew;
  free(crew);
  return NULL;
}

void nq_crew_close(nq_crew *crew) {
  if (!crew) return;
  nq_arena_close(&crew->arena);
  pthread_cond_destroy(&crew->changed);
  pthread_mutex_destroy(&crew->lock);
  free(crew);
}

static nq_status run_task(const job *j, size_t index, nq_workspace *workspace) {
  const nq_arena before = workspace->arena;
  const nq_status status = j->task(j->context, index, workspace);
  nq_arena_free_kept(&workspace->arena, before.kept);
  nq_arena_free_scratch(&workspace->arena, before.scratch);
  return status;
}

static bool has_task_left(const job *j) {
  return j->status == NQ_OK && j->started < j->count;
}

/* Like the next two, it is called with the lock held, and lets go of it meanwhile. */
static void run_next_task(nq_crew *crew, job *j, nq_workspace *workspace, bool helping) {
  const size_t index = j->started++;
  pthread_mutex_unlock(&crew->lock);
  const double start = helping ? nq_workspace_seconds(workspace) : 0;
  const nq_activity before = helping ? nq_begin_activity(&workspace->log, j->help) : 0;
  const nq_status status =
      nq_workspace_stopped(workspace) ? NQ_STOPPED : run_task(j, index, workspace);
  if (helping) nq_begin_activity(&workspace->log, before);
  const double seconds = helping ? nq_workspace_seconds(workspace) - start : 0;
  workspace->helpers_seconds -= seconds;
  pthread_mutex_lock(&crew->lock);
  j->helpers_seconds += seconds;
  if (j->status == NQ_OK) j->status = status;
  if (++j->finished == j->started && helping) pthread_cond_broadcast(&crew->changed);
}

/* Worker 0 reports progress as it polls, so no wait may be long. */
static bool poll_stop(nq_crew *crew, const nq_workspace *workspace) {
  pthread_mutex_unlock(&crew->lock);
  const bool stopped = nq_workspace_stopped(workspace);
  pthread_mutex_lock(&crew->lock);
  return stopped;
}

static void wait_for_change(nq_crew *crew, nq_workspace *workspace) {
  const nq_activity before = nq_begin_activity(&workspace->log, NQ_ACTIVITY_WAITING);
  nq_wait_briefly(&crew->changed, &crew->lock);
  nq_begin_activity(&workspace->log, before);
}

static void help_or_wait(nq_crew *crew, nq_workspace *workspace) {
  job *j = crew->jobs;
  while (j && !has_task_left(j)) j = j->next;
  if (j)
    run_next_task(crew, j, workspace, true);
  else
    wait_for_change(crew, workspace);
}

nq_status nq_run_tasks(nq_workspace *workspace, size_t count, nq_task task, void *context) {
  job j = {.task = task, .context = context, .count = count};
  nq_crew *crew = workspace->crew;
  if (!crew || count <= 1) {
    for (; has_task_left(&j); j.started++)
      j.status = j.started > 0 && nq_workspace_stopped(workspace)
                     ? NQ_STOPPED
                     : run_task(&j, j.started, workspace);
    return j.status;
  }
  const nq_activity own = workspace->log.current;
  j.help = own == NQ_ACTIVITY_PREPARING || own == NQ_ACTIVITY_HELPING_TO_PREPARE
               ? NQ_ACTIVITY_HELPING_TO_PREPARE
               : NQ_ACTIVITY_HELPING_TO_COUNT;
  pthread_mutex_lock(&crew->lock);
  j.next = crew->jobs;
  crew->jobs = &j;
  pthread_cond_broadcast(&crew->changed);
  while (has_task_left(&j)) run_next_task(crew, &j, workspace, false);
  for (;;) {
    (void)poll_stop(crew, workspace);
    if (j.finished == j.started) break;
    wait_for_change(crew, workspace);
  }
  job **link = &crew->jobs;
  while (*link != &j) link = &(*link)->next;
  *link = j.next;
  pthread_mutex_unlock(&crew->lock);
  workspace->helpers_seconds += j.helpers_seconds;
  return j.status;
}

void nq_crew_join(nq_crew *crew, nq_workspace *workspace) {
  workspace->crew = crew;
  if (!crew) return;
  pthread_mutex_lock(&crew->lock);
  crew->members++;
  pthread_mutex_unlock(&crew->lock);
}

void nq_crew_leave(nq_workspace *workspace) {
  nq_crew *crew = workspace->crew;
  if (!crew) return;
  nq_workspace_clear(workspace);
  pthread_mutex_lock(&crew->lock);
  if (--crew->members == 0) pthread_cond_broadcast(&crew->changed);
  while (!poll_stop(crew, workspace) && crew->members > 0) help_or_wait(crew, workspace);
  pthread_mutex_unlock(&crew->lock);
  workspace->crew = NULL;
}

static bool has_contents(const nq_cache *cache, nq_cache_key key) {
  return cache->contents && cache->key.owner == key.owner && cache->key.number == key.number;
}

static nq_hold take(nq_cache *cache, nq_arena *arena, nq_cache_key key) {
  if (!has_contents(cache, key)) {
    *cache = (nq_cache){NULL, key};
    nq_arena_clear(arena);
  }
  return (nq_hold){cache->contents, arena};
}

nq_status nq_cache_hold(nq_workspace *workspace, nq_cache_key key, nq_hold *hold) {
  nq_crew *crew = workspace->crew;
  if (!crew) {
    *hold = take(&workspace->cache, &workspace->arena, key);
    return NQ_OK;
  }
  nq_workspace_clear(workspace);
  waiter self = {NULL};
  pthread_mutex_lock(&crew->lock);
  waiter **link = &crew->waiters;
  while (*link) link = &(*link)->next;
  *link = &self;
  bool stopped = false;
  /* Only the oldest waiter may replace the contents, so that none waits for ever. */
  while (!(stopped = poll_stop(crew, workspace)) && !has_contents(&crew->cache, key) &&
         (crew->holders > 0 || crew->waiters != &self))
    help_or_wait(crew, workspace);
  if (!stopped) {
    *hold = take(&crew->cache, &crew->arena, key);
    crew->holders++;
  }
  for (link = &crew->waiters; *link != &self;) link = &(*link)->next;
  *link = self.next;
  pthread_mutex_unlock(&crew->lock);
  return stopped ? NQ_STOPPED : NQ_OK;
}

void nq_cache_publish(nq_workspace *workspace, void *contents) {
  nq_crew *crew = workspace->crew;
  if (!crew) {
    workspace->cache.contents = contents;
    return;
  }
  pthread_mutex_lock(&crew->lock);
  crew->cache.contents = contents;
  pthread_cond_broadcast(&crew->changed);
  pthread_mutex_unlock(&crew->lock);
}

void nq_cache_release(nq_workspace *workspace) {
  nq_crew *crew = workspace->crew;
  if (!crew) return;
  pthread_mutex_lock(&crew->lock);
  if (--crew->holders == 0) pthread_cond_broadcast(&crew->changed);
  pthread_mutex_unlock(&crew->lock);
}
