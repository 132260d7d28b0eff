/* Simulates a count on more workers than the machine has, under each schedule.
 *
 * Chunks are timed on one thread, cold and then warm. Simulated crews then take chunks from the
 * real queues, and prepare each tile that they come to. A crew of k needs (work - span) / k + span
 * for that, where the span is the longest chain of tasks that must wait for each other. It shares
 * the counting evenly, but for the last batch of each tile.
 *
 * With a stride K, only a part of every K-th chunk is timed. It stands for the chunks up to the
 * next, in proportion to their guessed cost.
 */
#include <stdio.h>
#include <string.h>

#include "api/counting/published.h"
#include "arguments.h"
#include "engines/engines.h"
#include "engines/join/chunk.h"
#include "engines/join/join.h"
#include "engines/join/model.h"
#include "engines/targets.h"
#include "parallel/crew.h"
#include "parallel/crew_choice.h"
#include "parallel/queues.h"
#include "parallel/resources.h"

typedef struct {
  double work, span; /* seconds */
} effort;

/* The work so far that is off the longest chain. The linker sends the kernel's tasks here. */
static double beside_the_chain;

typedef struct {
  nq_task task;
  void *context;
  double spans, longest;
} timed_tasks;

static nq_status time_task(void *context, size_t index, nq_workspace *workspace) {
  timed_tasks *t = context;
  const double start = nq_cpu_seconds() - beside_the_chain;
  const nq_status status = t->task(t->context, index, workspace);
  const double span = nq_cpu_seconds() - beside_the_chain - start;
  t->spans += span;
  t->longest = NQ_MAX(t->longest, span);
  return status;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(nq_run_tasks) __real_nq_run_tasks, __wrap_nq_run_tasks;

nq_status __wrap_nq_run_tasks(nq_workspace *workspace, size_t count, nq_task task, void *context) {
  timed_tasks t = {task, context, 0, 0};
  const nq_status status = __real_nq_run_tasks(workspace, count, time_task, &t);
  beside_the_chain += t.spans - t.longest;
  return status;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
  effort preparing, counting;
  uint64_t tile; /* its first chunk */
} timed_chunk;

typedef struct {
  double clock, last_batch;
  uint64_t tile;
  uint64_t next, end; /* of a static loop */
  int size;           /* 0 once it has finished, or for a worker that leads no crew */
} crew;

typedef struct {
  nq_plan *plan;
  nq_tiling tiling;
  const nq_join_kernel *kernel;
  nq_workspace workspace;
  uint64_t stride;
  timed_chunk *chunks;
  nq_total total;
  nq_schedule schedule;
  uint64_t next; /* of a dynamic loop */
  int workers, steals;
  int leaders[NQ_MAX_THREADS];
  crew crews[NQ_MAX_THREADS]; /* by leader */
  bool failed;
} replay;

static effort time_chunk(replay *r, const nq_chunk *chunk, nq_total *sum) {
  const double start = nq_cpu_seconds();
  beside_the_chain = 0;
  r->failed |= nq_count_cached(r->kernel, chunk, &r->workspace, sum) != NQ_OK;
  const double work = nq_cpu_seconds() - start;
  return (effort){work, work - beside_the_chain};
}

static void time_stride(replay *r, uint64_t first) {
  enum { TIMED_ROWS = 4 };
  nq_chunk timed = nq_tiling_chunk(&r->tiling, first);
  nq_sets *rows = &timed.tile.lists[NQ_B];
  const int all_rows = rows->count;
  if (r->stride > 1) *rows = nq_sublist(*rows, TIMED_ROWS, 0);
  nq_total sum = 0;
  nq_workspace_clear(&r->workspace);
  const effort cold = time_chunk(r, &timed, &sum);
  const effort warm = time_chunk(r, &timed, &sum);
  r->total += sum;
  for (uint64_t number = first; number < NQ_MIN(first + r->stride, r->plan->chunks); number++) {
    const nq_chunk chunk = nq_tiling_chunk(&r->tiling, number);
    const double counting = chunk.strip->chunk_cost / timed.strip->chunk_cost;
    const double preparing =
        nq_model_prepare_seconds(&chunk.tile) / nq_model_prepare_seconds(&timed.tile);
    r->chunks[number] =
        (timed_chunk){{preparing * NQ_MAX(cold.work - warm.work, 0),
                       preparing * NQ_MAX(cold.span - warm.span, 0)},
                      {counting * warm.work * all_rows / rows->count, counting * warm.span},
                      chunk.first_sibling};
  }
}

/* A search prepares nothing. */
static void time_search(replay *r, uint64_t number) {
  nq_total sum = 0;
  const double start = nq_cpu_seconds();
  r->failed |= r->plan->count(r->plan, number, &r->workspace, &sum) != NQ_OK;
  r->chunks[number].counting.work = nq_cpu_seconds() - start;
  r->total += sum;
}

static nq_taken take(replay *r, nq_queues *queues, crew *c, uint64_t *number) {
  if (r->schedule == NQ_SCHEDULE_STEAL) return nq_queues_take(queues, (int)(c - r->crews), number);
  const bool is_static = r->schedule == NQ_SCHEDULE_STATIC;
  *number = is_static ? c->next++ : r->next++;
  return *number < (is_static ? c->end : r->plan->chunks) ? NQ_OWN_CHUNK : NQ_NONE_LEFT;
}

static crew *next_free(replay *r) {
  crew *next = NULL;
  for (crew *c = r->crews; c < r->crews + r->workers; c++)
    if (c->size > 0 && (!next || c->clock < next->clock)) next = c;
  return next;
}

static void end_tile(crew *c) {
  c->clock += c->last_batch * (c->size - 1) / c->size;
  c->last_batch = 0;
}

/* Each member takes a chunk, so that no thief can have those. False if there was none. */
static bool take_chunks(replay *r, nq_queues *queues, crew *c) {
  for (int member = 0; member < c->size; member++) {
    uint64_t number = 0;
    const nq_taken taken = take(r, queues, c, &number);
    if (taken == NQ_NONE_LEFT) return member > 0;
    r->steals += taken == NQ_STOLEN_CHUNK;
    const timed_chunk *chunk = &r->chunks[number];
    if (chunk->tile != c->tile) {
      end_tile(c);
      c->clock += (chunk->preparing.work + chunk->preparing.span * (c->size - 1)) / c->size;
      c->tile = chunk->tile;
    }
    c->clock += chunk->counting.work / c->size;
    c->last_batch = chunk->counting.span;
  }
  return true;
}

/* Returns the time at which the last crew ends, or 0 if memory is short. */
static double simulate(replay *r, nq_schedule schedule) {
  r->schedule = schedule;
  memset(r->crews, 0, sizeof r->crews);
  const nq_info machine = {.numa_nodes = 1, .threads = r->workers};
  nq_share share;
  nq_share_out(&machine, &(nq_options){0}, r->plan->needs, &share);
  if (schedule == NQ_SCHEDULE_STATIC) share.crews = 0;
  if (!nq_choose_crews(NULL, r->workers, share.crews ? share.crews : r->workers, r->leaders))
    return 0;
  for (int w = 0; w < r->workers; w++) {
    r->crews[r->leaders[w]].size++;
    r->crews[w].tile = UINT64_MAX;
    r->crews[w].next = r->plan->chunks * w / r->workers;
    r->crews[w].end = r->plan->chunks * (w + 1) / r->workers;
  }
  nq_queues *queues = nq_queues_open(r->plan, r->workers, NULL, r->leaders);
  if (!queues) return 0;
  double end = 0;
  for (crew *c = next_free(r); c; c = next_free(r)) {
    if (take_chunks(r, queues, c)) continue;
    end_tile(c);
    end = NQ_MAX(end, c->clock);
    c->size = 0;
  }
  nq_queues_close(queues);
  return end;
}

static bool report(replay *r, int n) {
  double serial = 0;
  double longest = 0;
  for (uint64_t number = 0; number < r->plan->chunks; number++) {
    if (!nq_tiling_of(r->plan))
      time_search(r, number);
    else if (number % r->stride == 0)
      time_stride(r, number);
    const timed_chunk *chunk = &r->chunks[number];
    serial += chunk->counting.work + (chunk->tile == number ? chunk->preparing.work : 0);
    longest = NQ_MAX(longest, chunk->counting.work);
  }
  nq_total expected = 0;
  nq_published_count(n, false, &expected);
  const double parallel = simulate(r, NQ_SCHEDULE_STEAL);
  const double by_static = simulate(r, NQ_SCHEDULE_STATIC);
  const double by_dynamic = simulate(r, NQ_SCHEDULE_DYNAMIC);
  return !r->failed && parallel * by_static * by_dynamic > 0 &&
         (r->total == expected || r->stride > 1) &&
         printf(
             "{\"n\":%d,\"one_worker_seconds\":%g,\"longest_chunk_seconds\":%g,\"workers\":%d,"
             "\"simulated_seconds\":%g,\"steals\":%d,\"efficiency\":%g,"
             "\"static_efficiency\":%g,\"dynamic_efficiency\":%g}\n",
             n, serial, longest, r->workers, parallel, r->steals, serial / (parallel * r->workers),
             serial / (by_static * r->workers), serial / (by_dynamic * r->workers)) > 0;
}

int main(int argc, char **argv) {
  static replay r;
  const int n = argc >= 3 && argc <= 5 ? number_argument(argv[1], 8, 27) : 0;
  r.workers = n ? number_argument(argv[2], 1, NQ_MAX_THREADS) : 0;
  r.stride = argc >= 4 ? number_argument(argv[3], 1, 1000000) : 1;
  const bool searches = argc == 5;
  if (!r.workers || !r.stride ||
      (searches && (strcmp(argv[4], "backtrack") != 0 || r.stride > 1))) {
    (void)fputs("usage: replay N WORKERS [STRIDE | 1 backtrack], with N from 8 to 27\n", stderr);
    return 2;
  }
  nq_target target;
  nq_find_target(NQ_KERNEL_AUTO, &target);
  r.kernel = target.join;
  const nq_problem problem = nq_empty_board(n, searches ? NQ_ENGINE_BACKTRACK : NQ_ENGINE_JOIN, 0);
  r.plan = nq_make_plan(&problem, &target);
  r.chunks = r.plan ? calloc(r.plan->chunks, sizeof *r.chunks) : NULL;
  const bool done = r.chunks && nq_tiling_split(&r.tiling, n, problem.split) &&
                    nq_arena_open(&r.workspace.arena, r.plan->needs.wanted) && report(&r, n);
  if (!done) (void)fputs("replay: out of memory, or a wrong count\n", stderr);
  nq_arena_close(&r.workspace.arena);
  nq_tiling_free(&r.tiling);
  free(r.chunks);
  nq_plan_free(r.plan);
  return !done;
}
