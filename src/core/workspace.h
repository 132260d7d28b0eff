/* What one worker keeps from chunk to chunk. Only that worker touches it. */
#ifndef NQ_CORE_WORKSPACE_H
#define NQ_CORE_WORKSPACE_H

#include "core/arena.h"

typedef struct {
  nq_arena arena;
  void *cache; /* the engine's, inside the arena; NULL when cold. It serves one plan. */
  bool (*should_stop)(void *context); /* may be NULL */
  void *stop_context;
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

/* Makes the workspace cold, and so fit for another plan. */
static inline void nq_workspace_clear(nq_workspace *workspace) {
  workspace->cache = NULL;
  nq_arena_free_kept(&workspace->arena, 0);
  nq_arena_free_scratch(&workspace->arena, 0);
}

#endif
