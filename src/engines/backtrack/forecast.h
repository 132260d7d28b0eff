/* Guesses the size of a search tree from random paths through it, after Knuth. A guess steers
 * speed and progress, and never a chunk's shape or the order of solutions. */
#ifndef NQ_ENGINES_BACKTRACK_FORECAST_H
#define NQ_ENGINES_BACKTRACK_FORECAST_H

#include "engines/backtrack/partial.h"

typedef struct {
  double nodes[NQ_MAX_ROWS + 1]; /* by the number of empty rows */
  double total;
} nq_forecast;

/* By rows, it is the tree of a search that looks only a few rows ahead. */
nq_forecast nq_forecast_tree(const nq_partial *start, nq_order order);

#endif
