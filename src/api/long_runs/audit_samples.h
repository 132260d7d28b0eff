/* The checks of an audit that count: random cells by both engines, and recounts of random chunks.
 */
#ifndef NQ_API_LONG_RUNS_AUDIT_SAMPLES_H
#define NQ_API_LONG_RUNS_AUDIT_SAMPLES_H

#include "api/call.h"

/* It follows the result's seed, and adds what it checked to the result. */
nq_status nq_audit_samples(nq_call *call, const nq_records *records,
                           const nq_audit_options *options, nq_audit_result *result);

#endif
