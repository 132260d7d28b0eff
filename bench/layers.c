/* What each layer of a count costs on one core, by the estimator's own probes. */
#include <stdio.h>

#include "arguments.h"
#include "engines/join/join.h"
#include "engines/targets.h"
#include "parallel/sampling.h"

/* Some neighbouring chunks of a plan. */
typedef struct {
  nq_plan plan;
  const nq_plan *whole;
  uint64_t first;
} layer;

static double cost_before(const nq_plan *plan, uint64_t chunk) {
  const layer *l = (const layer *)plan;
  return nq_plan_cost(l->whole, l->first, l->first + chunk);
}

static nq_status probe(const nq_plan *plan, uint64_t chunk, nq_probe_goal goal, nq_random *random,
                       nq_workspace *workspace, double *estimate) {
  const layer *l = (const layer *)plan;
  return l->whole->probe(l->whole, l->first + chunk, goal, random, workspace, estimate);
}

static int queens_of(const nq_plan *plan, uint64_t chunk) {
  const nq_tile tile = nq_tiling_tile(nq_tiling_of(plan), chunk);
  return nq_tile_queens(&tile, NQ_A) + nq_tile_queens(&tile, NQ_B);
}

static bool report(const nq_plan *whole, int n, int samples) {
  const nq_team team = {.threads = 1, .memory = whole->needs.wanted};
  for (uint64_t first = 0, end = 0; first < whole->chunks; first = end) {
    const int queens = queens_of(whole, first);
    while (end < whole->chunks && queens_of(whole, end) == queens) end++;
    const layer l = {
        {.chunks = end - first, .cost_before = cost_before, .probe = probe}, whole, first};
    const nq_sampling sampling = {NQ_PROBE_CPU_SECONDS, 1, 1e9, samples};
    nq_sample_report r;
    if (nq_sample_plan(&l.plan, &team, sampling, &r) != NQ_OK ||
        printf("{\"n\":%d,\"layer\":%d,\"core_seconds\":%.4g,\"low\":%.4g,\"high\":%.4g,"
               "\"model_seconds\":%.4g}\n",
               n, queens, r.interval.value, r.interval.low, r.interval.high,
               nq_plan_cost(whole, first, end)) < 0 ||
        fflush(stdout) != 0)
      return false;
  }
  return true;
}

int main(int argc, char **argv) {
  const int n = argc == 2 || argc == 3 ? number_argument(argv[1], 8, NQ_MAX_N) : 0;
  const int samples = argc == 3 ? number_argument(argv[2], 1, 100000) : 8;
  if (!n || !samples) {
    (void)fputs("usage: layers N [SAMPLES], with N from 8 to 32\n", stderr);
    return 2;
  }
  nq_target target;
  nq_find_target(NQ_KERNEL_AUTO, &target);
  const nq_problem problem = nq_empty_board(n, NQ_ENGINE_JOIN, 0);
  nq_plan *plan = nq_join_plan(&problem, target.join);
  const bool done = plan && report(plan, n, samples);
  if (!done) (void)fputs("layers: out of memory, or cannot write\n", stderr);
  nq_plan_free(plan);
  return !done;
}
