/* Subtrees are dealt out in order, each to a slot of a ring. The worker of a slot puts
 * solutions in its buffer, and waits when that is full. Worker 0 also passes on the solutions
 * of the oldest slot, whenever it polls or would itself have to wait, so no worker waits for
 * ever. */
#include "parallel/ordered_listing.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "parallel/waiting.h"

enum {
  SLOTS_FOR_EACH_THREAD = 4,
  BUFFER_BYTES = NQ_LISTING_BUFFER_MEMORY / SLOTS_FOR_EACH_THREAD - 1024
};

typedef struct {
  _Atomic uint64_t written, read; /* solutions */
  atomic_bool finished;
  double share;
  uint8_t buffer[BUFFER_BYTES];
} slot;

typedef struct {
  nq_listing *listing;
  nq_solution_fn visit;
  void *user;
  nq_listing_run *run;
  slot *slots;
  uint64_t slot_count, capacity;

  /* A change of these, or of a slot, is announced under the lock. */
  pthread_mutex_t lock;
  pthread_cond_t changed;
  _Atomic uint64_t oldest, dealt; /* subtrees */
  atomic_bool dealing, all_dealt, stop;
} window;

typedef struct {
  window *window;
  bool delivers;
  const nq_workspace *team_workspace; /* polls the team alone */
  slot *slot;
} worker;

static void announce(window *w) {
  pthread_mutex_lock(&w->lock);
  pthread_cond_broadcast(&w->changed);
  pthread_mutex_unlock(&w->lock);
}

static void pass_on(window *w, const uint8_t *solution) {
  const int n = w->listing->n;
  int32_t columns[NQ_MAX_BOARD_N];
  for (int row = 0; row < n; row++) columns[row] = solution[row];
  w->run->solutions++;
  if (w->visit(columns, n, w->user)) w->stop = true;
}

static slot *slot_of(const window *w, uint64_t subtree) {
  return &w->slots[subtree % w->slot_count];
}

static uint8_t *buffer_entry(const window *w, slot *s, uint64_t solution) {
  return s->buffer + solution % w->capacity * w->listing->n;
}

static bool can_deliver(const window *w) {
  const slot *s = slot_of(w, w->oldest);
  return w->oldest < w->dealt && (s->finished || s->read < s->written);
}

/* Worker 0's. It takes at most one turn of the ring, so that a slow caller cannot starve the tick.
 */
static void deliver(worker *self) {
  window *w = self->window;
  if (!can_deliver(w)) return;
  for (const uint64_t end = w->dealt; w->oldest < end && !w->stop; w->oldest++) {
    slot *s = slot_of(w, w->oldest);
    const bool finished = s->finished;
    w->run->share = s->share;
    uint64_t read = s->read;
    for (const uint64_t written = s->written; read < written && !w->stop; read++) {
      pass_on(w, buffer_entry(w, s, read));
      if (read % 64 == 0 && nq_workspace_stopped(self->team_workspace)) w->stop = true;
    }
    s->read = read;
    if (!finished) break;
    w->run->subtrees++;
  }
  announce(w);
}

static bool stopped(void *context) {
  worker *self = context;
  if (self->delivers) deliver(self);
  return self->window->stop || nq_workspace_stopped(self->team_workspace);
}

/* Returns false if the run stops before `ready` holds, which is asked under the lock. */
static bool await(worker *self, bool (*ready)(worker *)) {
  window *w = self->window;
  while (!stopped(self)) {
    pthread_mutex_lock(&w->lock);
    const bool is_ready = ready(self);
    if (!is_ready && !w->stop && !(self->delivers && can_deliver(w)))
      nq_wait_briefly(&w->changed, &w->lock);
    pthread_mutex_unlock(&w->lock);
    if (is_ready) return true;
  }
  return false;
}

static bool has_room(worker *self) {
  return self->slot->written - self->slot->read < self->window->capacity;
}

static bool takes_turn_to_deal(worker *self) {
  window *w = self->window;
  if (w->dealing || (!w->all_dealt && w->dealt - w->oldest == w->slot_count)) return false;
  w->dealing = true;
  return true;
}

static bool all_delivered(worker *self) {
  return self->window->oldest == self->window->dealt;
}

static nq_status emit(const uint8_t *columns, void *context) {
  worker *self = context;
  window *w = self->window;
  slot *s = self->slot;
  const uint64_t written = s->written;
  if (self->delivers && s == slot_of(w, w->oldest) && written == s->read) {
    w->run->share = s->share;
    pass_on(w, columns);
    if (w->run->solutions % 64 == 0 && stopped(self)) return NQ_STOPPED;
    return w->stop ? NQ_STOPPED : NQ_OK;
  }
  if (!has_room(self)) {
    announce(w);
    if (!await(self, has_room)) return NQ_STOPPED;
  }
  memcpy(buffer_entry(w, s, written), columns, w->listing->n);
  atomic_store_explicit(&s->written, written + 1, memory_order_release);
  return NQ_OK;
}

/* Leaves `slot` NULL if no subtree is left. */
static nq_status take_subtree(worker *self, nq_workspace *workspace, void *subtree) {
  window *w = self->window;
  self->slot = NULL;
  if (!await(self, takes_turn_to_deal)) return NQ_STOPPED;
  double share = -1;
  const nq_status status =
      w->all_dealt ? NQ_OK : w->listing->next_subtree(w->listing, workspace, subtree, &share);
  if (status != NQ_OK) return status;
  w->all_dealt = share < 0;
  if (share >= 0) {
    slot *s = self->slot = slot_of(w, w->dealt);
    s->written = s->read = 0;
    s->finished = false;
    s->share = share;
    w->dealt++;
  }
  w->dealing = false;
  announce(w);
  return NQ_OK;
}

static nq_status list_subtrees(int number, nq_workspace *team_workspace, void *context) {
  window *w = context;
  worker self = {.window = w, .delivers = number == 0, .team_workspace = team_workspace};
  nq_workspace workspace = {
      .arena = team_workspace->arena, .should_stop = stopped, .stop_context = &self};
  void *subtree = nq_arena_keep(&workspace.arena, w->listing->subtree_size);
  nq_status status = subtree ? take_subtree(&self, &workspace, subtree) : NQ_ERROR_MEMORY;
  while (status == NQ_OK && self.slot) {
    status = w->listing->list_subtree(w->listing, subtree, &workspace, emit, &self);
    if (status != NQ_OK) break;
    self.slot->finished = true;
    announce(w);
    status = take_subtree(&self, &workspace, subtree);
  }
  if (status == NQ_OK && self.delivers && !await(&self, all_delivered)) status = NQ_STOPPED;
  if (status != NQ_OK) {
    w->stop = true;
    announce(w);
  }
  return status;
}

nq_status nq_run_listing(nq_listing *listing, const nq_team *team, nq_solution_fn visit, void *user,
                         nq_listing_run *run) {
  *run = (nq_listing_run){0};
  window w = {.listing = listing,
              .visit = visit,
              .user = user,
              .run = run,
              .slot_count = (uint64_t)SLOTS_FOR_EACH_THREAD * team->threads,
              .capacity = BUFFER_BYTES / listing->n,
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .changed = PTHREAD_COND_INITIALIZER};
  w.slots = malloc(w.slot_count * sizeof *w.slots);
  const nq_status status =
      w.slots ? nq_team_run(team, list_subtrees, &w, &run->team) : NQ_ERROR_MEMORY;
  free(w.slots);
  pthread_cond_destroy(&w.changed);
  pthread_mutex_destroy(&w.lock);
  return status;
}
