/* The CPUs that this process may use, and where threads go on them. */
#ifndef NQ_PLATFORM_TOPOLOGY_H
#define NQ_PLATFORM_TOPOLOGY_H

#include <stdbool.h>

#include "nqueens.h"

typedef struct nq_topology nq_topology;

/* NULL if hwloc fails. */
nq_topology *nq_topology_open(void);
/* NULL is allowed. */
void nq_topology_close(nq_topology *topology);

/* Sets the CPU's name, the memory, and the numbers of packages, NUMA nodes, cores, CPUs, core kinds
 * and fast cores. */
void nq_topology_describe(const nq_topology *topology, nq_info *info);

/* The bytes of cache that each of so many threads can count on, or 0 if that is unknown. */
size_t nq_topology_cache_share(const nq_topology *topology, int threads);

/* Equal for processes of one machine that may use the same CPUs. */
uint64_t nq_topology_fingerprint(const nq_topology *topology);

/* Keeps only one of `shares` ranges of neighbouring cores. False if there are too few cores. */
bool nq_topology_keep_share(nq_topology *topology, int share, int shares);

/* Whether OpenMP binds threads itself, as it does under OMP_PROC_BIND or OMP_PLACES. */
bool nq_openmp_binds(void);

/* The name of the library that provides OpenMP, or NULL if that cannot be told. */
const char *nq_openmp_runtime(void);

enum { NQ_NUMA_LEVEL = 3, NQ_DOMAIN_LEVELS = 5 };

typedef struct {
  int cpu; /* the system's number */
  /* Its core, L2, L3, NUMA node and package. Two places are near if an early entry is equal. */
  int domain[NQ_DOMAIN_LEVELS];
  int tier; /* equal for the first CPUs of cores of one kind; -1 for their SMT siblings */
} nq_place;

/* One place for each thread: a CPU of each fast core, then of each slow one, then the SMT siblings,
 * and round again. `bind` is compact or spread. False if memory is short. */
bool nq_topology_place(const nq_topology *topology, nq_bind bind, int threads, nq_place *places);

/* False on macOS, and for the description of another machine. */
bool nq_topology_can_bind(const nq_topology *topology);

struct hwloc_topology *nq_topology_hwloc(const nq_topology *topology);

/* Where the calling thread last ran, or -1 if the system does not say. */
int nq_topology_current_cpu(const nq_topology *topology);

#endif
