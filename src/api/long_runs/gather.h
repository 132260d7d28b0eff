/* Reads the journals of one problem, for merging, auditing and reporting on them. */
#ifndef NQ_API_LONG_RUNS_GATHER_H
#define NQ_API_LONG_RUNS_GATHER_H

#include "api/call.h"
#include "journal/reader.h"

typedef struct {
  const char *const *paths;
  size_t count;
  bool salvage;
  struct sha256_ctx *hash; /* may be NULL */
  bool recounts;           /* the call goes on to count chunks, or parts of them */
  /* A file whose lock the call holds, or NULL. If it is an input too, it is read through this,
   * since on some systems closing a file drops the locks that the process has on it. */
  FILE *locked;
  bool locked_was_read;
} nq_inputs;

/* Adds the inputs to the records, within the call's memory limit, and describes all in `result`. */
nq_status nq_gather(nq_call *call, nq_inputs *inputs, nq_records *records, nq_result *result);

void nq_describe_records(const nq_records *records, nq_result *result);

/* NQ_INCOMPLETE, or else the records' total as a count gives it. */
nq_status nq_total_up(nq_call *call, const nq_records *records, nq_result *result);

#endif
