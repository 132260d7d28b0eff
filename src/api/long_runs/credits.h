/* Who counted what, and how much was counted twice. */
#ifndef NQ_API_LONG_RUNS_CREDITS_H
#define NQ_API_LONG_RUNS_CREDITS_H

#include "journal/records.h"
#include "parallel/plan.h"

typedef struct {
  nq_status_row *writers; /* the caller frees them */
  uint64_t writer_count;
  double fraction, twice, by_two_kernels; /* shares of the plan's cost */
} nq_credits;

/* The records must have their details. False if memory is short. */
bool nq_give_credit(const nq_records *records, const nq_plan *plan, nq_credits *credits);

double nq_share_of_chunk(const nq_plan *plan, uint64_t chunk);

void nq_add_to_row(nq_status_row *row, const nq_record *record, double fraction, bool twice);

#endif
