/* Prints a count and its details from an nq_result, for all the commands that end in one
 * number. */
#ifndef NQ_CLI_RESULTS_H
#define NQ_CLI_RESULTS_H

#include <jansson.h>

#include "cli/watch.h"

typedef struct {
  bool name_size; /* print n before the count */
  json_t *fields; /* more for --json, or NULL; report_count frees it */
} count_label;

/* Ends the watch, explains any failure or notable comparison, and returns the exit status. */
int explain_result(watch *watch, nq_status status, const nq_result *result);

/* Does what --time asks. */
void report_time(const arguments *arguments, const nq_result *result);

/* As explain_result, but it also prints the result. */
int report_count(const arguments *arguments, watch *watch, nq_status status,
                 const nq_result *result, count_label label);

#endif
