/* The part of an audit that has to count. It compares both engines on random cells, and
 * recounts random chunks. */
#ifndef NQ_API_LONG_RUNS_AUDIT_SAMPLES_H
#define NQ_API_LONG_RUNS_AUDIT_SAMPLES_H

#include "api/call.h"

/* It follows the result's seed, and adds what it checked to the result. */
nq_status nq_audit_samples(nq_call *call, const nq_records *records,
                           const nq_audit_options *options, nq_audit_result *result);

#endif
