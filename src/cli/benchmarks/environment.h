/* Describes the machine and the build, as far as they may explain a timing. What cannot be
 * read is null. */
#ifndef NQ_CLI_BENCHMARKS_ENVIRONMENT_H
#define NQ_CLI_BENCHMARKS_ENVIRONMENT_H

#include <jansson.h>
#include <nqueens.h>

/* NULL if memory is short. */
json_t *environment_json(const nq_info *info);

#endif
