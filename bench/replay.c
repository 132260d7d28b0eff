/* Simulates a join on more workers than the machine has.
 *
 * Every chunk is timed in order on one thread. Simulated workers then take chunks from the real
 * queues. A worker's first chunk, and its first after each steal, is counted again from cold.
 *
 * With a stride K, only every K-th chunk is timed, cold and then warm. It stands for the chunks up
 * to the next, in proportion to their guessed cost.
 */
#include <stdio.h>
#include <stdlib.h>

#include "api/published.h"
#include "api/targets.h"
#include "core/clock.h"
#include "join/join.h"
#include "run/queues.h"

typedef struct {
  double clock;
  bool warm, finished;
} worker;

typedef struct {
  nq_plan *plan;
  nq_workspace workspace;
  uint64_t stride;
  double *seconds;   /* by chunk */
  double *preparing; /* the same, with a stride: what a cold start adds */
  worker *workers;
  int worker_count;
  bool failed;
} replay;

static double time_chunk(replay *r, uint64_t chunk, nq_total *total) {
  nq_total sum = 0;
  double start = nq_cpu_seconds();
  r->failed |= r->plan->count(r->plan, chunk, &r->workspace, &sum) != NQ_OK;
  *total += sum;
  return nq_cpu_seconds() - start;
}

static worker *next_free(const replay *r) {
  worker *next = NULL;
  for (worker *w = r->workers; w < r->workers + r->worker_count; w++)
    if (!w->finished && (!next || w->clock < next->clock)) next = w;
  return next;
}

/* Returns the time at which the last worker ends. */
static double simulate(replay *r, nq_queues *queues, int *steals) {
  /* A chunk that the bound rules out takes less, and prepares nothing. */
  const double real_work = 1e-4;
  double end = 0;
  for (worker *w = next_free(r); w; w = next_free(r)) {
    uint64_t chunk = 0;
    nq_taken taken = nq_queues_take(queues, (int)(w - r->workers), &chunk);
    end = w->clock;
    w->finished = taken == NQ_NONE_LEFT;
    if (w->finished) continue;
    *steals += taken == NQ_STOLEN_CHUNK;
    if (taken == NQ_STOLEN_CHUNK) w->warm = false;
    nq_total ignored = 0;
    nq_workspace_clear(&r->workspace);
    if (r->stride > 1)
      w->clock += r->seconds[chunk] + (w->warm ? 0 : r->preparing[chunk]);
    else
      w->clock += w->warm ? r->seconds[chunk] : time_chunk(r, chunk, &ignored);
    w->warm |= r->seconds[chunk] > real_work;
  }
  return end;
}

static void time_for_stride(replay *r, uint64_t first) {
  nq_total ignored = 0;
  nq_workspace_clear(&r->workspace);
  const double cold = time_chunk(r, first, &ignored);
  const double warm = time_chunk(r, first, &ignored);
  for (uint64_t chunk = first; chunk < NQ_MIN(first + r->stride, r->plan->chunks); chunk++) {
    r->seconds[chunk] =
        warm * nq_plan_cost(r->plan, chunk, chunk + 1) / nq_plan_cost(r->plan, first, first + 1);
    r->preparing[chunk] = NQ_MAX(cold - warm, 0);
  }
}

static bool report(replay *r, int n) {
  nq_total total = 0;
  double serial = 0;
  double longest = 0;
  for (uint64_t chunk = 0; chunk < r->plan->chunks; chunk++) {
    if (r->stride == 1)
      r->seconds[chunk] = time_chunk(r, chunk, &total);
    else if (chunk % r->stride == 0)
      time_for_stride(r, chunk);
    serial += r->seconds[chunk];
    longest = NQ_MAX(longest, r->seconds[chunk]);
  }
  nq_total expected = 0;
  nq_published_count(n, false, &expected);
  nq_queues *queues = nq_queues_open(r->plan, r->worker_count, NULL);
  if (!queues) return false;
  int steals = 0;
  double parallel = simulate(r, queues, &steals);
  nq_queues_close(queues);
  return !r->failed && (total == expected || r->stride > 1) &&
         printf(
             "{\"n\":%d,\"one_worker_seconds\":%g,\"longest_chunk_seconds\":%g,\"workers\":%d,"
             "\"simulated_seconds\":%g,\"steals\":%d,\"efficiency\":%g}\n",
             n, serial, longest, r->worker_count, parallel, steals,
             serial / (parallel * r->worker_count)) > 0;
}

static int argument(const char *text, int least, int most) {
  char *end = NULL;
  long value = strtol(text, &end, 10);
  return *end == '\0' && value >= least && value <= most ? (int)value : 0;
}

int main(int argc, char **argv) {
  int n = argc == 3 || argc == 4 ? argument(argv[1], 8, 27) : 0;
  replay r = {.worker_count = n ? argument(argv[2], 1, NQ_MAX_THREADS) : 0,
              .stride = argc == 4 ? argument(argv[3], 1, 1000000) : 1};
  if (!r.worker_count || !r.stride) {
    (void)fputs("usage: replay N WORKERS [STRIDE], with N from 8 to 27\n", stderr);
    return 2;
  }
  nq_target target;
  nq_find_target(NQ_KERNEL_AUTO, &target);
  const nq_problem problem = nq_empty_board(n, NQ_ENGINE_JOIN, 0);
  r.plan = nq_join_plan(&problem, target.join);
  r.seconds = r.plan ? calloc(2 * r.plan->chunks, sizeof *r.seconds) : NULL;
  if (r.seconds) r.preparing = r.seconds + r.plan->chunks;
  r.workers = calloc(r.worker_count, sizeof *r.workers);
  bool done =
      r.seconds && r.workers && nq_arena_open(&r.workspace.arena, r.plan->memory) && report(&r, n);
  if (!done) (void)fputs("replay: out of memory, or a wrong count\n", stderr);
  nq_arena_close(&r.workspace.arena);
  free(r.workers);
  free(r.seconds);
  nq_plan_free(r.plan);
  return !done;
}
