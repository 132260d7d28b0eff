/* A crew is a few workers that share something which an engine has prepared, such as a tile of
 * the join. The crew keeps it in a cache, which has an arena of its own.
 *
 * A key says what the cache holds, and it holds one thing at a time. A worker that needs
 * another key must wait, and meanwhile helps the others with their tasks. So the whole crew
 * fills the cache together, and finishes the last chunk that needs it together.
 *
 * Each function here also serves a worker that has no crew, from that worker's own arena.
 */
#ifndef NQ_PARALLEL_CREW_H
#define NQ_PARALLEL_CREW_H

#include "nqueens.h"
#include "parallel/workspace.h"
#include "platform/clock.h"

/* NULL if memory is short. */
nq_crew *nq_crew_open(size_t shared_bytes);
/* NULL is allowed. */
void nq_crew_close(nq_crew *crew);

/* A worker's first and last acts. Leaving helps the others until they leave too, or it is stopped.
 */
void nq_crew_join(nq_crew *crew, nq_workspace *workspace);
void nq_crew_leave(nq_workspace *workspace);

/* `workspace` is that of whoever runs the task. What the task takes from its arena is freed after.
 */
typedef nq_status (*nq_task)(void *context, size_t index, nq_workspace *workspace);

/* Runs tasks 0 to count - 1, on this worker and any of its crew that are waiting. After a failure
 * it starts no more. None is running when it returns. */
nq_status nq_run_tasks(nq_workspace *workspace, size_t count, nq_task task, void *context);

/* A clock of the CPU time that this worker's tasks take, whoever runs them. */
static inline double nq_workspace_seconds(const nq_workspace *workspace) {
  return nq_cpu_seconds() + workspace->helpers_seconds;
}

typedef struct {
  void *contents;  /* if NULL, the holder has the arena to itself, and it is empty */
  nq_arena *arena; /* of the cache */
} nq_hold;

/* Waits until the cache has this key's contents, or is free. Release it after NQ_OK. */
nq_status nq_cache_hold(nq_workspace *workspace, nq_cache_key key, nq_hold *hold);
/* Lets others have what was put in the arena. It may not change from then on. */
void nq_cache_publish(nq_workspace *workspace, void *contents);
void nq_cache_release(nq_workspace *workspace);

#endif
