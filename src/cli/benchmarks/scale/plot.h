#ifndef NQ_CLI_BENCHMARKS_SCALE_PLOT_H
#define NQ_CLI_BENCHMARKS_SCALE_PLOT_H

#include "cli/benchmarks/scale/series.h"

/* Writes the speedup, efficiency and losses of some series as SVG.
 * On failure, says why and returns false. */
bool write_scaling_plot(const char *path, const scaling_series *series, int count,
                        const nq_info *machine);

#endif
