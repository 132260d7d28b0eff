#include "cli/benchmarks/median.h"

#include <math.h>
#include <stdlib.h>

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* How many samples to drop from each end, for an interval that holds the median with 95% odds
 * whatever their distribution. Under six samples, even the whole range falls short of that. */
static int samples_outside(int count, double *confidence) {
  double term = ldexp(1, -count);
  *confidence = 1 - 2 * term;
  for (int dropped = 0;; dropped++) {
    term *= (double)(count - dropped) / (dropped + 1);
    if (*confidence - 2 * term < 0.95) return dropped;
    *confidence -= 2 * term;
  }
}

nq_interval median_of(double *values, int count, double *confidence) {
  qsort(values, count, sizeof *values, compare_doubles);
  const int dropped = samples_outside(count, confidence);
  return (nq_interval){(values[(count - 1) / 2] + values[count / 2]) / 2, values[dropped],
                       values[count - 1 - dropped]};
}
