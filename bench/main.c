#include "nqueens.h"
#include "suites.h"

int main(int argc, char **argv) {
  nq_info info;
  if (nq_get_info(&info) != NQ_OK) return 1;
  bench_describe("nqueens_version", nq_version());
  bench_describe("nqueens_commit", info.commit ? info.commit : "unknown");
  bench_describe("nqueens_compiler", info.compiler);
  bench_describe("nqueens_kernel", nq_kernel_name(info.kernel));
  register_join_benchmarks();
  register_step_benchmarks();
  register_ladder_benchmarks();
  register_scheduler_benchmarks(info.threads);
  register_count_benchmarks(info.threads);
  return bench_run(argc, argv);
}
