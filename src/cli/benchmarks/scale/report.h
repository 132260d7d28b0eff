/* Prints a summarised series. */
#ifndef NQ_CLI_BENCHMARKS_SCALE_REPORT_H
#define NQ_CLI_BENCHMARKS_SCALE_REPORT_H

#include <jansson.h>

#include "cli/benchmarks/scale/series.h"

void print_table(const scaling_series *series);

/* NULL if memory is short. */
json_t *series_json(const scaling_series *series, json_t *environment);

/* One row for each sample of series_json, with all else that it holds. */
void print_csv(json_t *series, bool with_header);

#endif
