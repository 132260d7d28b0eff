#ifndef NQ_BENCH_SUITES_H
#define NQ_BENCH_SUITES_H

#include "harness.h"

void register_join_benchmarks(void);
void register_step_benchmarks(void);
void register_ladder_benchmarks(void);
void register_scheduler_benchmarks(int threads);
void register_count_benchmarks(int threads);

#endif
