#include "guest.h"

#include <pthread.h>

#include "testing.h"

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

void *use_library(void *journal) {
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
