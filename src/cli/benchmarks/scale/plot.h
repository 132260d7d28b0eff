#ifndef NQ_CLI_BENCHMARKS_SCALE_PLOT_H
#define NQ_CLI_BENCHMARKS_SCALE_PLOT_H

#include "cli/benchmarks/scale/series.h"

/* Writes speedup and efficiency against threads as SVG. On failure, says why and returns false. */
bool write_scaling_plot(const char *path, const scaling_series *series, const nq_info *machine);

#endif
