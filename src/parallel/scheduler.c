#include "parallel/scheduler.h"

#include <omp.h>
#include <stdlib.h>

#include "parallel/queues.h"

typedef struct {
  const nq_plan *plan;
  nq_queues *queues;
  nq_run *run;
  nq_tally *tallies;
  nq_schedule schedule;
} job;

void nq_run_reset(nq_run *run) {
  run->done = 0;
  run->fingerprint = 0;
  run->total = (nq_tally){0};
  run->busy_seconds = 0;
  run->team = (nq_team_report){0};
}

static uint64_t hash_of(uint64_t chunk) {
  return nq_random_stream(1, chunk).state;
}

bool nq_run_covers(const nq_run *run, const nq_plan *plan) {
  uint64_t expected = 0;
  for (uint64_t chunk = 0; chunk < plan->chunks; chunk++) expected += hash_of(chunk);
  return run->total.chunks == plan->chunks && run->fingerprint == expected;
}

void nq_run_advance(nq_run *run, const nq_plan *plan, uint64_t chunk) {
  run->fingerprint += hash_of(chunk);
  double cost = nq_plan_cost(plan, chunk, chunk + 1);
  double whole = nq_plan_cost(plan, 0, plan->chunks);
  if (cost > 0 && whole >= cost) run->done += (uint64_t)(cost / whole * 0x1p62);
}

static nq_status count_chunk(const job *job, uint64_t chunk, bool is_stolen,
                             nq_workspace *workspace, nq_tally *tally) {
  if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
  nq_begin_activity(&workspace->log, NQ_ACTIVITY_COUNTING);
  workspace->log.chunk = (int64_t)chunk;
  workspace->log.steals = is_stolen;
  tally->steals += is_stolen;
  nq_total sum = 0;
  const nq_status status = job->plan->count(job->plan, chunk, workspace, &sum);
  nq_begin_activity(&workspace->log, NQ_ACTIVITY_WAITING);
  if (status != NQ_OK) return status;
  tally->sum += sum;
  tally->chunks++;
  nq_run_advance(job->run, job->plan, chunk);
  return NQ_OK;
}

static nq_status steal_chunks(int worker, nq_workspace *workspace, void *context) {
  const job *job = context;
  nq_tally tally = {0};
  nq_status status = NQ_OK;
  for (uint64_t chunk = 0; status == NQ_OK;) {
    const nq_taken taken = nq_queues_take(job->queues, worker, &chunk);
    if (taken == NQ_NONE_LEFT) break;
    status = count_chunk(job, chunk, taken == NQ_STOLEN_CHUNK, workspace, &tally);
  }
  job->tallies[worker] = tally;
  return status;
}

/* A loop of OpenMP cannot be left, so after a failure its further turns are empty. */
static nq_status loop_over_chunks(int worker, nq_workspace *workspace, void *context) {
  const job *job = context;
  const uint64_t chunks = job->plan->chunks;
  /* A thread that stands in for one with a small stack is in no team, and would get every turn. */
  if (omp_get_level() == 0) return NQ_ERROR_ARGUMENT;
  nq_tally tally = {0};
  nq_status status = NQ_OK;
  if (job->schedule == NQ_SCHEDULE_STATIC) {  // NOLINT(bugprone-branch-clone): the pragmas differ
#pragma omp for schedule(static) nowait
    for (uint64_t chunk = 0; chunk < chunks; chunk++)
      if (status == NQ_OK) status = count_chunk(job, chunk, false, workspace, &tally);
  } else {
#pragma omp for schedule(dynamic) nowait
    for (uint64_t chunk = 0; chunk < chunks; chunk++)
      if (status == NQ_OK) status = count_chunk(job, chunk, false, workspace, &tally);
  }
  job->tallies[worker] = tally;
  return status;
}

nq_status nq_run_plan(const nq_plan *plan, const nq_team *team, nq_run *run, nq_tally *by_worker) {
  nq_run_reset(run);
  job job = {.plan = plan,
             .queues = nq_queues_open(plan, team->threads, team->places, team->leaders),
             .run = run,
             .tallies = calloc(team->threads, sizeof(nq_tally)),
             .schedule = team->schedule};
  const nq_work work = team->schedule == NQ_SCHEDULE_STEAL ? steal_chunks : loop_over_chunks;
  nq_status status =
      job.queues && job.tallies ? nq_team_run(team, work, &job, &run->team) : NQ_ERROR_MEMORY;
  for (int i = 0; job.tallies && i < team->threads; i++) {
    run->total.sum += job.tallies[i].sum;
    run->total.chunks += job.tallies[i].chunks;
    run->total.steals += job.tallies[i].steals;
    if (by_worker) by_worker[i] = job.tallies[i];
  }
  run->busy_seconds = nq_busy_seconds(run->team.seconds);
  if (job.queues) nq_queues_close(job.queues);
  free(job.tallies);
  return status;
}
