#include "harness.h"

#include <benchmark/benchmark.h>

#include <cstdarg>
#include <cstdio>

struct bench_state {
  benchmark::State &state;
};

static bool any_failed = false;

void bench_register(bench_function function, bench_case which, const char *name_format, ...) {
  char name[128];
  va_list values;
  va_start(values, name_format);
  (void)std::vsnprintf(name, sizeof name, name_format, values);
  va_end(values);
  auto *registered = benchmark::RegisterBenchmark(name, [=](benchmark::State &state) {
    bench_state wrapped{state};
    function(&wrapped, which);
  });
  registered->Unit(benchmark::kMillisecond);
  if (which.threads > 1) registered->UseRealTime()->MeasureProcessCPUTime();
}

bool bench_next(bench_state *state) {
  return state->state.KeepRunning();
}

void bench_rate(bench_state *state, const char *name, double per_iteration) {
  state->state.counters[name] =
      benchmark::Counter(per_iteration, benchmark::Counter::kIsIterationInvariantRate);
}

bool bench_check(bench_state *state, bool passed, const char *error) {
  if (!passed) state->state.SkipWithError(error);
  any_failed |= !passed;
  return passed;
}

void bench_describe(const char *key, const char *value) {
  benchmark::AddCustomContext(key, value);
}

int bench_run(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return any_failed ? 1 : 0;
}
