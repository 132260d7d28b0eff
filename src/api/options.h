/* The rules for options. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "nqueens.h"

/* The options that only some functions take. */
enum {
  NQ_TAKES_ENGINE = 1,
  NQ_TAKES_KERNEL = 2,
  NQ_TAKES_UNIQUE = 4,
  NQ_TAKES_DOUBLE_CHECK = 8,
  NQ_TAKES_CHECKPOINT = 16,
  NQ_TAKES_SPLIT = 32,
  NQ_TAKES_CORES = 64,
  NQ_TAKES_SCHEDULE = 128,
  NQ_TAKES_TIMELINE = 256,
  NQ_TAKES_PLAN = NQ_TAKES_ENGINE | NQ_TAKES_KERNEL | NQ_TAKES_SPLIT
};

/* As nq_check_options, for a function that takes only those. */
nq_status nq_check_options_of(const nq_options *options, unsigned takes, char *message);

nq_status nq_check_size(int n, int largest, char *message);

#endif
