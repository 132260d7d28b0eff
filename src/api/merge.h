/* What merging and auditing share. */
#ifndef NQ_API_MERGE_H
#define NQ_API_MERGE_H

#include "api/call.h"
#include "journal/ledger.h"

/* Reads and settles journals, checks their header against its plan, and describes them in `result`.
 */
nq_status nq_gather(const nq_call *call, const char *const *paths, size_t count,
                    const nq_merge_options *merge, nq_ledger *ledger, nq_result *result);

/* Gives the verdict on a ledger: NQ_INCOMPLETE, or as for a count. */
nq_status nq_total_up(nq_call *call, const nq_ledger *ledger, bool unique, nq_result *result);

#endif
