/* Shows what an audit found: as text, as JSON, or as a page to publish. */
#ifndef NQ_CLI_LONG_RUNS_AUDIT_REPORT_H
#define NQ_CLI_LONG_RUNS_AUDIT_REPORT_H

#include <jansson.h>
#include <nqueens.h>
#include <stdbool.h>

typedef struct {
  nq_audit_result result; /* its n is 0 if there is no such split */
  json_t *sampled;        /* NULL if memory ran short */
  nq_status_row *writers;
  size_t writer_count, writer_capacity;
} audited_split;

typedef struct {
  int queens;
  nq_uint128 totals[2];
} compared_layer;

typedef struct {
  audited_split splits[2];
  compared_layer layers[NQ_MAX_N + 1];
  int layer_count;
  nq_status status;
  char sha256[65]; /* empty unless the journals were read to their ends */
  nq_info build;
} audit_report;

void print_audit(const audit_report *report, const char *indent);

/* NULL if memory is short. */
json_t *audit_json(const audit_report *report);

/* On failure, says why and returns false. */
bool write_audit_page(const char *path, uint64_t samples, const audit_report *report);

#endif
