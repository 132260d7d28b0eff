/* All that may explain a timing. What cannot be read is null. */
#ifndef NQ_CLI_ENVIRONMENT_H
#define NQ_CLI_ENVIRONMENT_H

#include <jansson.h>
#include <nqueens.h>

/* Both return NULL if memory is short. */
json_t *environment_json(const nq_info *info);
/* Null for NULL or empty text. Bytes that are not UTF-8 become '?'. */
json_t *text_json(const char *text);

/* How often the CPUs have been slowed for heat since the start, or 0 if the system does not say. */
uint64_t thermal_throttles(void);

#endif
