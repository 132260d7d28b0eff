#include "parallel/scheduler.h"

#include <stdlib.h>

#include "parallel/queues.h"
#include "platform/clock.h"

typedef struct {
  const nq_plan *plan;
  nq_queues *queues;
  nq_run *run;
  nq_tally *tallies;
} job;

void nq_run_reset(nq_run *run) {
  run->done = 0;
  run->fingerprint = 0;
  run->total = (nq_tally){0};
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

static nq_status count_chunks(int worker, nq_workspace *workspace, void *context) {
  const job *job = context;
  const nq_plan *plan = job->plan;
  nq_tally tally = {0};
  nq_status status = NQ_OK;
  while (status == NQ_OK) {
    uint64_t chunk = 0;
    nq_taken taken = nq_queues_take(job->queues, worker, &chunk);
    if (taken == NQ_NONE_LEFT) break;
    tally.steals += taken == NQ_STOLEN_CHUNK;
    double start = nq_wall_seconds();
    nq_total sum = 0;
    status =
        nq_workspace_stopped(workspace) ? NQ_STOPPED : plan->count(plan, chunk, workspace, &sum);
    tally.busy_seconds += nq_wall_seconds() - start;
    if (status != NQ_OK) break;
    tally.sum += sum;
    tally.chunks++;
    nq_run_advance(job->run, plan, chunk);
  }
  job->tallies[worker] = tally;
  return status;
}

nq_status nq_run_plan(const nq_plan *plan, const nq_team *team, nq_run *run, nq_tally *by_worker) {
  nq_run_reset(run);
  job job = {.plan = plan,
             .queues = nq_queues_open(plan, team->threads, team->places, team->leaders),
             .run = run,
             .tallies = calloc(team->threads, sizeof(nq_tally))};
  nq_status status = job.queues && job.tallies ? nq_team_run(team, count_chunks, &job, &run->team)
                                               : NQ_ERROR_MEMORY;
  for (int i = 0; job.tallies && i < team->threads; i++) {
    run->total.sum += job.tallies[i].sum;
    run->total.chunks += job.tallies[i].chunks;
    run->total.steals += job.tallies[i].steals;
    run->total.busy_seconds += job.tallies[i].busy_seconds;
    if (by_worker) by_worker[i] = job.tallies[i];
  }
  if (job.queues) nq_queues_close(job.queues);
  free(job.tallies);
  return status;
}
