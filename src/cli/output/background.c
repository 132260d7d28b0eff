#include "cli/output/background.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "platform/host.h"

enum { MOST_WAITING = 100000 };

typedef struct queued_job {
  struct queued_job *next;
  void (*job)(const void *message);
  max_align_t message[];
} queued_job;

static pthread_t thread;
static bool is_running;
static atomic_size_t waiting;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the rest */
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static queued_job *first, **end = &first;
static bool is_finishing;
/* The main thread frees these. For a thread that uses the heap, glibc reserves 64 MiB of addresses,
 * which a count under `ulimit -v` has not allowed for. */
static queued_job *ended;

static void free_ended_jobs(void) {
  for (queued_job *next; ended; ended = next) {
    next = ended->next;
    free(ended);
  }
}

static void *run_jobs(void *unused) {
  for (;; waiting--) {
    pthread_mutex_lock(&lock);
    while (!first && !is_finishing) pthread_cond_wait(&changed, &lock);
    queued_job *next = first;
    if (next && !(first = next->next)) end = &first;
    pthread_mutex_unlock(&lock);
    if (!next) return unused;
    next->job(next->message);
    pthread_mutex_lock(&lock);
    next->next = ended;
    ended = next;
    pthread_mutex_unlock(&lock);
  }
}

void post_job(void (*job)(const void *message), const void *message, size_t size) {
  if (!is_running) is_running = nq_start_thread(&thread, 1 << 18, run_jobs, NULL);
  if (!is_running) {
    job(message);
    return;
  }
  queued_job *added = waiting < MOST_WAITING ? malloc(sizeof *added + size) : NULL;
  if (!added) return;
  *added = (queued_job){.job = job};
  memcpy(added->message, message, size);
  waiting++;
  pthread_mutex_lock(&lock);
  free_ended_jobs();
  *end = added;
  end = &added->next;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&lock);
}

size_t jobs_waiting(void) {
  return waiting;
}

void finish_jobs(void) {
  if (!is_running) return;
  pthread_mutex_lock(&lock);
  is_finishing = true;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&lock);
  pthread_join(thread, NULL);
  free_ended_jobs();
  is_running = is_finishing = false;
}
