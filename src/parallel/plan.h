/* A plan is a count cut into numbered chunks. It is all that code outside src/engines knows of an
 * engine. Chunks and their sums depend on the problem alone, never on the machine or kernel.
 *
 * A plan is read-only once made, so any number of workers may share it.
 */
#ifndef NQ_PARALLEL_PLAN_H
#define NQ_PARALLEL_PLAN_H

#include "core/random.h"
#include "core/total.h"
#include "parallel/workspace.h"

/* What a probe estimates of a chunk. Its sum shows in far smaller parts than its time does. */
typedef enum { NQ_PROBE_SUM, NQ_PROBE_CPU_SECONDS } nq_probe_goal;

/* Sizes of arenas. */
typedef struct {
  size_t least, wanted; /* for a worker that is alone: what works, and what runs at full speed */
  size_t shared;        /* the part of `wanted` that is the cache, if a crew should share that */
  int crew_size;        /* workers, where memory is plenty */
} nq_memory_needs;

static inline nq_memory_needs nq_own_memory(size_t least, size_t wanted) {
  return (nq_memory_needs){.least = least, .wanted = wanted};
}

/* For workers that do both jobs, one after the other. At most one of those shares a cache. */
static inline nq_memory_needs nq_memory_for_both(nq_memory_needs a, nq_memory_needs b) {
  const size_t shared = NQ_MAX(a.shared, b.shared);
  return (nq_memory_needs){NQ_MAX(a.least, b.least),
                           NQ_MAX(a.wanted - a.shared, b.wanted - b.shared) + shared, shared,
                           NQ_MAX(a.crew_size, b.crew_size)};
}

typedef struct nq_plan nq_plan;
struct nq_plan {
  uint64_t chunks;
  int split; /* of its problem, or 0 if it has none */
  /* About how many chunks a warm worker counts while a cold one gets ready. */
  uint64_t warm_up_chunks;
  nq_memory_needs needs;

  /* A guess at the seconds that chunks 0 to chunk - 1 take with the avx2 kernel, for
   * chunk <= chunks. It never falls, and steers only order, odds and progress. */
  double (*cost_before)(const nq_plan *plan, uint64_t chunk);
  /* Sets *sum, unless it fails or is stopped. Neighbouring chunks reuse the workspace's cache. */
  nq_status (*count)(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace, nq_total *sum);
  /* Counts a random part of a chunk, and scales it up without bias. It may stand for the mean of
   * neighbouring chunks that have the same cost. NULL in plans that are never estimated. */
  nq_status (*probe)(const nq_plan *plan, uint64_t chunk, nq_probe_goal goal, nq_random *random,
                     nq_workspace *workspace, double *estimate);
  /* The first of the neighbouring chunks that share this one's cache. NULL if no chunks do. */
  uint64_t (*first_sibling)(const nq_plan *plan, uint64_t chunk);
  /* The queens of the heavier colour in a chunk's solutions. In every split, the chunks of such a
   * layer add up to the same total. NULL if chunks have no layers. */
  int (*layer)(const nq_plan *plan, uint64_t chunk);
  void (*destroy)(nq_plan *plan);
};

static inline double nq_plan_cost(const nq_plan *plan, uint64_t begin, uint64_t end) {
  return plan->cost_before(plan, end) - plan->cost_before(plan, begin);
}

static inline bool nq_are_siblings(const nq_plan *plan, uint64_t a, uint64_t b) {
  return plan->first_sibling && plan->first_sibling(plan, a) == plan->first_sibling(plan, b);
}

/* The chunk in [begin, end) within which the running cost reaches `cost`. Needs begin < end. */
static inline uint64_t nq_plan_chunk_at(const nq_plan *plan, uint64_t begin, uint64_t end,
                                        double cost) {
  while (end - begin > 1) {
    uint64_t middle = begin + (end - begin) / 2;
    if (plan->cost_before(plan, middle) <= cost)
      begin = middle;
    else
      end = middle;
  }
  return begin;
}

/* Counts every chunk in order, from a cold workspace. */
static inline nq_status nq_sum_plan(const nq_plan *plan, nq_workspace *workspace, nq_total *total) {
  nq_workspace_clear(workspace);
  *total = 0;
  nq_status status = nq_workspace_stopped(workspace) ? NQ_STOPPED : NQ_OK;
  for (uint64_t chunk = 0; status == NQ_OK && chunk < plan->chunks; chunk++) {
    nq_total sum = 0;
    status =
        nq_workspace_stopped(workspace) ? NQ_STOPPED : plan->count(plan, chunk, workspace, &sum);
    *total += sum;
  }
  return status;
}

/* NULL is allowed. */
static inline void nq_plan_free(nq_plan *plan) {
  if (plan) plan->destroy(plan);
}

#endif
