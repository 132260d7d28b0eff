/* Finds the records that are most likely to be wrong. */
#ifndef NQ_API_LONG_RUNS_SUSPECTS_H
#define NQ_API_LONG_RUNS_SUSPECTS_H

#include "api/call.h"

/* For a whole journal whose total is wrong: names the records that lie furthest from their expected
 * sums. It takes a few seconds at most. */
void nq_name_suspects(nq_call *call, const nq_records *records, char *message);

/* NQ_ERROR_MISMATCH, with a message, if some record has more solutions than the whole count can. */
nq_status nq_check_plausible(const nq_records *records, char *message);

#endif
