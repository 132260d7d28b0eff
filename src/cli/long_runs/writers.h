/* How `status` and `audit` credit the writers of journals. */
#ifndef NQ_CLI_LONG_RUNS_WRITERS_H
#define NQ_CLI_LONG_RUNS_WRITERS_H

#include <jansson.h>
#include <nqueens.h>

/* For NULL, the table's heading. */
void print_writer(const char *indent, const nq_status_row *writer);

/* These return NULL if memory is short. A date of 0 is null. */
json_t *writer_json(const nq_status_row *writer);
json_t *date_json(uint64_t date);

#endif
