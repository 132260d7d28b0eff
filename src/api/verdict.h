/* Turns the sums of a count's plans into its result, and checks it. */
#ifndef NQ_API_VERDICT_H
#define NQ_API_VERDICT_H

#include <stdbool.h>

#include "core/total.h"

typedef struct {
  int n; /* 0 for a board, slice or cell, which has no published value */
  nq_total count;
  bool double_checked, unique;
  nq_total second_count;            /* by the other engine, if double_checked */
  nq_total half_turn, quarter_turn; /* if unique */
} nq_sums;

/* Sets the count, `complete` and what it was compared with. NQ_OK or NQ_ERROR_MISMATCH. */
nq_status nq_give_verdict(const nq_sums *sums, nq_result *result);

/* The same for the number of solutions, or of classes, that a listing visited. */
nq_status nq_give_listing_verdict(int n, bool unique, nq_total count, nq_result *result);

#endif
