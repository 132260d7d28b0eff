/* The samples of a scaling measurement, and what follows from them. */
#ifndef NQ_CLI_BENCHMARKS_SCALE_SERIES_H
#define NQ_CLI_BENCHMARKS_SCALE_SERIES_H

#include "cli/benchmarks/conditions.h"
#include "cli/benchmarks/scale/loss.h"

typedef struct {
  double seconds, cpu_seconds, busy_seconds, preparing_seconds;
  uint64_t steals;
} sample;

/* One thread count. */
typedef struct {
  int threads;
  sample *samples;
  int sample_count; /* which is below the series' `repeat` only after a stop */
  uint64_t cpus[sizeof(((nq_timing *)NULL)->cpus) / sizeof(uint64_t)];
  nq_interval median;
  double speedup, efficiency;
  double serial_fraction; /* NAN where it has no meaning */
  double steals, idle_share;
  thread_time time;
  loss loss;
} scaling_point;

enum { WORKLOAD_ID_SIZE = 48 };

typedef struct {
  char workload[WORKLOAD_ID_SIZE];
  bool weak;
  nq_bind bind;
  nq_kernel kernel; /* as it was asked for */
  nq_schedule schedule;
  char name[WORKLOAD_ID_SIZE]; /* what tells it from the other series, if there are any */
  bool is_incomplete;
  nq_result last; /* with the engine, kernel and count of every point */
  int repeat, point_count;
  scaling_point *points; /* by rising thread count */
  double confidence;     /* of each median's interval */
  nq_scaling marks;      /* where sockets and kinds of core end */
  run_conditions conditions;
  warning_list warnings;
} scaling_series;

/* What the i-th thread count of `marks` fills, or NULL. */
const char *mark_name(const scaling_series *series, int i);

/* Drops the points that have no sample, and sets the figures of the rest, and the warnings. False
 * if memory is short. */
bool summarise_series(scaling_series *series, const nq_info *machine);

#endif
