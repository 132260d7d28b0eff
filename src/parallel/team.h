/* A team of workers in one OpenMP parallel region. The calling thread is worker 0. */
#ifndef NQ_PARALLEL_TEAM_H
#define NQ_PARALLEL_TEAM_H

#include "parallel/workspace.h"
#include "platform/topology.h"

typedef struct {
  int threads;
  size_t memory;              /* each worker's arena */
  size_t cache_bytes;         /* each worker's share of the CPU's caches, or 0 if unknown */
  const int *leaders;         /* by worker, the first of its crew; NULL if each works alone */
  size_t crew_memory;         /* each crew's arena */
  const nq_place *places;     /* one for each thread, or NULL if all are equally near */
  const nq_topology *bind_in; /* binds each thread to its place; NULL leaves them alone */
  /* Called on the calling thread at the start and then every 100 ms. True stops the team. May be
   * NULL. */
  bool (*tick)(void *context);
  void *tick_context;
  nq_schedule schedule; /* for a plan */
  nq_track *tracks;     /* one for each thread, or NULL */
} nq_team;

typedef struct {
  int threads; /* that ran, which may be fewer than were asked for */
  unsigned warnings;
  double cpu_seconds;
  double seconds[NQ_ACTIVITIES]; /* of all workers together */
} nq_team_report;

/* Any status but NQ_OK stops the other workers. */
typedef nq_status (*nq_work)(int worker, nq_workspace *workspace, void *context);

/* Runs `work` once on each thread that starts, and returns the first status that is not NQ_OK. */
nq_status nq_team_run(const nq_team *team, nq_work work, void *context, nq_team_report *report);

#endif
