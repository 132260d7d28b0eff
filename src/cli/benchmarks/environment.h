/* All that may explain a timing. What cannot be read is null. */
#ifndef NQ_CLI_BENCHMARKS_ENVIRONMENT_H
#define NQ_CLI_BENCHMARKS_ENVIRONMENT_H

#include <jansson.h>
#include <nqueens.h>

/* NULL if memory is short. */
json_t *environment_json(const nq_info *info);

/* How often the CPUs have been slowed for heat since the start, or 0 if the system does not say. */
uint64_t thermal_throttles(void);

/* The mean clock speed of the CPUs, and their highest temperature. NAN if the system does not say.
 */
double cpu_megahertz(void);
double cpu_celsius(void);

#endif
