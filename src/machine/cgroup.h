/* The limits that Linux control groups, v1 or v2, put on this process. */
#ifndef NQ_MACHINE_CGROUP_H
#define NQ_MACHINE_CGROUP_H

#include <stdint.h>

/* Zero means that there is no limit, or none that can be read, as on other systems. */
typedef struct {
  double cpus;
  uint64_t memory;
} nq_quota;

/* The tightest limits of the process's groups and their ancestors. `root` goes before every path:
 * it is "" but for tests. */
nq_quota nq_read_quota(const char *root);

#endif
