/* Whole counts through the public interface, which checks each against its published value. */
#include "nqueens.h"
#include "suites.h"

static void count(bench_state *state, bench_case which) {
  nq_options options = {.threads = which.threads, .engine = which.engine, .kernel = which.kernel};
  while (bench_next(state)) {
    nq_result result;
    nq_status status = nq_count(which.n, &options, &result);
    bench_check(state, status == NQ_OK && result.reference == NQ_REFERENCE_PUBLISHED,
                nq_status_text(status));
  }
}

static void register_count(nq_engine engine, nq_kernel kernel, int n, int threads) {
  bench_register(
      count, (bench_case){.n = n, .threads = threads, .engine = engine, .kernel = kernel},
      "count/%s/%s/n:%d/threads:%d", nq_engine_name(engine), nq_kernel_name(kernel), n, threads);
}

void register_count_benchmarks(int threads) {
  for (nq_engine engine = NQ_ENGINE_JOIN; nq_engine_name(engine); engine++) {
    int n = engine == NQ_ENGINE_JOIN ? 18 : 16;
    for (nq_kernel kernel = NQ_KERNEL_PORTABLE; nq_kernel_name(kernel); kernel++) {
      if (!nq_kernel_usable(kernel)) continue;
      register_count(engine, kernel, n, 1);
      register_count(engine, kernel, n + 1, 1);
    }
    if (threads > 1) register_count(engine, NQ_KERNEL_AUTO, n + 1, threads);
  }
}
