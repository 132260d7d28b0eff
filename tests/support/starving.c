#include "starving.h"

#include <errno.h>
#include <hwloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "core/arena.h"

static atomic_long countdown = -1;
static atomic_bool failed;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *live[4096];
static int live_count;

void starve_allocation(long number) {
  countdown = number;
  failed = false;
}

bool allocation_failed(void) {
  return failed;
}

int live_allocations(void) {
  return live_count;
}

static bool fails(void) {
  if (countdown-- != 0) return false;
  errno = ENOMEM;
  failed = true;
  return true;
}

/* Either may be NULL. Returns `born`. */
static void *track(void *born, const void *dead) {
  pthread_mutex_lock(&lock);
  for (int i = 0; i < live_count; i++)
    if (live[i] == dead) live[i] = live[--live_count];
  if (born && live_count < (int)(sizeof live / sizeof *live)) live[live_count++] = born;
  pthread_mutex_unlock(&lock);
  return born;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
#define WRAP(type, name, parameters) \
  type __real_##name parameters;     \
  type __wrap_##name parameters;     \
  type __wrap_##name parameters
#define WRAP_BLOCK(name, parameters, arguments)                   \
  WRAP(void *, name, parameters) {                                \
    return fails() ? NULL : track(__real_##name arguments, NULL); \
  }
#define WRAP_OTHER(type, name, parameters, arguments, failure) \
  WRAP(type, name, parameters) {                               \
    return fails() ? failure : __real_##name arguments;        \
  }

WRAP_BLOCK(malloc, (size_t size), (size))
WRAP_BLOCK(calloc, (size_t count, size_t size), (count, size))
WRAP_BLOCK(strdup, (const char *text), (text))
WRAP_BLOCK(strndup, (const char *text, size_t size), (text, size))
WRAP_OTHER(FILE *, fdopen, (int descriptor, const char *mode), (descriptor, mode), NULL)
WRAP_OTHER(hwloc_bitmap_t, hwloc_bitmap_alloc, (void), (), NULL)
WRAP_OTHER(int, hwloc_topology_init, (hwloc_topology_t * topology), (topology), -1)
WRAP_OTHER(int, hwloc_topology_load, (hwloc_topology_t topology), (topology), -1)
WRAP_OTHER(void *, nq_arena_keep, (nq_arena * arena, size_t bytes), (arena, bytes), NULL)
WRAP_OTHER(void *, nq_arena_scratch, (nq_arena * arena, size_t bytes), (arena, bytes), NULL)

WRAP(int, posix_memalign, (void **block, size_t alignment, size_t size)) {
  const int error = fails() ? ENOMEM : __real_posix_memalign(block, alignment, size);
  if (!error) track(*block, NULL);
  return error;
}

WRAP(void *, realloc, (void *block, size_t size)) {
  if (fails()) return NULL;
  track(NULL, block);
  return track(__real_realloc(block, size), NULL);
}

WRAP(void, free, (void *block)) {
  track(NULL, block);
  __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
