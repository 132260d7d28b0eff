/* What one worker keeps from chunk to chunk. Only that worker touches it. */
#ifndef NQ_PARALLEL_WORKSPACE_H
#define NQ_PARALLEL_WORKSPACE_H

#include <stdint.h>

#include "core/arena.h"
#include "parallel/activity.h"

typedef struct nq_crew nq_crew;

typedef struct {
  const void *owner; /* some part of a plan, or NULL for contents that are not to be kept */
  uint64_t number;
} nq_cache_key;

/* What an engine has prepared for some chunks, which have the same key. */
typedef struct {
  void *contents; /* inside an arena; NULL when cold */
  nq_cache_key key;
} nq_cache;

typedef struct {
  nq_arena arena;
  nq_cache cache;                     /* unless the crew has one */
  nq_crew *crew;                      /* NULL for a worker that is alone */
  double helpers_seconds;             /* CPU time of the help that it got, less what it gave */
  bool (*should_stop)(void *context); /* may be NULL */
  void *stop_context;
  nq_activity_log log;
  size_t cache_bytes; /* its share of the CPU's caches, or 0 if that is unknown */
} nq_workspace;

/* Engines call this at least every 100 ms. It costs about as much as reading the clock. */
static inline bool nq_workspace_stopped(const nq_workspace *workspace) {
  return workspace->should_stop && workspace->should_stop(workspace->stop_context);
}

/* For loops whose turns are too short to ask on each. It adds a guess at a turn's processor cycles
 * to *effort, and asks about once in a million. */
static inline bool nq_stopped_after(const nq_workspace *workspace, size_t *effort, size_t cycles) {
  *effort += cycles;
  if (*effort < (size_t)1 << 20) return false;
  *effort = 0;
  return nq_workspace_stopped(workspace);
}

/* Empties the worker's own arena, which makes it fit for another plan. */
static inline void nq_workspace_clear(nq_workspace *workspace) {
  workspace->cache.contents = NULL;
  nq_arena_clear(&workspace->arena);
}

#endif
