/* What `count` and `slice` share: the report of one counted number. */
#ifndef NQ_CLI_COUNTING_H
#define NQ_CLI_COUNTING_H

#include "cli/output.h"
#include "cli/watch.h"

typedef struct {
  int n;
  bool name_size; /* print n before the count */
  json_t *fields; /* more for --json, or NULL; report_count frees it */
} count_label;

/* Ends the watch, prints the result and returns the exit status. */
int report_count(const arguments *arguments, watch *watch, nq_status status,
                 const nq_result *result, count_label label);

#endif
