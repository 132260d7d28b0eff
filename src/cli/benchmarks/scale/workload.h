/* The fixed work that `scale` times, and its name. */
#ifndef NQ_CLI_BENCHMARKS_SCALE_WORKLOAD_H
#define NQ_CLI_BENCHMARKS_SCALE_WORKLOAD_H

#include "cli/benchmarks/scale/series.h"

typedef struct {
  int n;
  nq_engine engine;
  bool weak;
  int split;
} workload;

static inline bool is_parts(workload w) {
  return w.n == NQ_PARTS_WORKLOAD_N;
}

void name_workload(workload w, char id[WORKLOAD_ID_SIZE]);

/* Leaves n at 0 if the machine is to choose. On failure, says why and returns false. */
bool choose_workload(const arguments *arguments, workload *w);

#endif
