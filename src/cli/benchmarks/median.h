#ifndef NQ_CLI_BENCHMARKS_MEDIAN_H
#define NQ_CLI_BENCHMARKS_MEDIAN_H

#include <nqueens.h>

/* The median with a confidence interval, whose level is 95% or more from six values. Sorts them. */
nq_interval median_of(double *values, int count, double *confidence);

#endif
