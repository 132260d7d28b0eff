/* Reads the CPUs' clock speeds and temperatures from Linux. `root` goes before every path: it
 * is empty, except in tests. Reading a clock speed may sleep, so no worker should do it. */
#ifndef NQ_CLI_BENCHMARKS_SENSORS_H
#define NQ_CLI_BENCHMARKS_SENSORS_H

#include <stdint.h>

#define SYSTEM_CPUS "/sys/devices/system/cpu/"

enum { LINE_SIZE = 64 };

/* The file's first line, or "". */
const char *read_first_line(const char *path, char line[LINE_SIZE]);

/* How often the CPUs have been slowed for heat since the start, or 0 if the system does not say. */
uint64_t thermal_throttles(const char *root);

/* The mean clock speed of the CPUs, and their highest temperature. NAN if the system does not say.
 */
double cpu_megahertz(const char *root);
double cpu_celsius(const char *root);

#endif
