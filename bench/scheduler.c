/* The scheduler's own cost, on chunks that do nothing. */
#include "parallel/scheduler.h"

#include "suites.h"

enum { CHUNKS = 100000 };

/* The guess is far off, so that workers must steal. */
static double cost_before(const nq_plan *plan, uint64_t chunk) {
  (void)plan;
  return (double)chunk * (double)chunk;
}

static nq_status count(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  (void)plan;
  (void)workspace;
  *sum = chunk;
  return NQ_OK;
}

static void schedule(bench_state *state, bench_case which) {
  const nq_plan plan = {.chunks = CHUNKS, .cost_before = cost_before, .count = count};
  const nq_team team = {.threads = which.threads};
  while (bench_next(state)) {
    nq_run run;
    nq_status status = nq_run_plan(&plan, &team, &run, NULL);
    bench_check(state, status == NQ_OK && run.total.sum == (nq_total)CHUNKS * (CHUNKS - 1) / 2,
                "wrong sum");
  }
  bench_rate(state, "chunks", CHUNKS);
}

void register_scheduler_benchmarks(int threads) {
  bench_register(schedule, (bench_case){.threads = 1}, "scheduler/threads:1");
  if (threads > 1)
    bench_register(schedule, (bench_case){.threads = threads}, "scheduler/threads:%d", threads);
}
