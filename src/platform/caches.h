/* How much of the CPU's caches a thread can count on. */
#ifndef NQ_PLATFORM_CACHES_H
#define NQ_PLATFORM_CACHES_H

#include <stddef.h>

struct hwloc_topology;

/* The bytes of level 2 and beyond, for the CPU that has the least. Both are 0 if unknown. */
typedef struct {
  size_t alone;  /* while all other CPUs are idle */
  size_t shared; /* while all are busy */
} nq_cache_sizes;

/* The topology must not have been restricted yet, since other programs may use the other CPUs. */
nq_cache_sizes nq_read_cache_sizes(struct hwloc_topology *hwloc);

/* For each of `threads` threads that have `cpus` CPUs to themselves. */
size_t nq_cache_share(nq_cache_sizes sizes, int cpus, int threads);

#endif
