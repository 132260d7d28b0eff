/* Turns the sums of a count's plans into its result, and checks it. */
#ifndef NQ_API_COUNTING_VERIFY_H
#define NQ_API_COUNTING_VERIFY_H

#include <stdbool.h>

#include "api/call.h"

/* The least arena for the estimate that checks a total. */
#define NQ_VERIFY_MEMORY NQ_MIB

typedef struct {
  int n; /* 0 for a board, slice or cell, which has no published value */
  nq_total count;
  bool double_checked, unique;
  nq_total second_count;            /* by the other engine, if double_checked */
  nq_total half_turn, quarter_turn; /* if unique */
} nq_sums;

/* Sets the count, `complete` and what it was compared with. NQ_OK or NQ_ERROR_MISMATCH. */
nq_status nq_verify_count(const nq_sums *sums, nq_result *result);

/* NQ_ERROR_MISMATCH if no published value can check a count, and a short estimate
 * rules it out. */
nq_status nq_verify_by_estimate(nq_call *call, const nq_problem *problem, nq_total count,
                                nq_result *result);

/* As nq_verify_count, for the number of solutions, or of classes, that a listing visited. */
nq_status nq_verify_listing(int n, bool unique, nq_total count, nq_result *result);

#endif
