/* Decides how many threads a call gets, how much memory each has, and whether they are bound. */
#ifndef NQ_PARALLEL_RESOURCES_H
#define NQ_PARALLEL_RESOURCES_H

#include "parallel/plan.h"
#include "platform/topology.h"

/* The first number of OMP_NUM_THREADS, or 0 if there is none. OpenMP's own setting will not do: it
 * does not say whether the user chose it. */
int nq_omp_num_threads(void);

/* Fills in everything but the kernel and the build. `topology` may be NULL. `cgroup_root` is as
 * for nq_read_quota. */
void nq_inspect_machine(const nq_topology *topology, const char *cgroup_root, nq_info *info);

/* The processes of one job on this machine. All three counts include this one. */
typedef struct {
  int index, on_same_cpus; /* this one among those that were given the same CPUs */
  int in_same_cgroup;      /* as far as equal limits tell */
  int on_machine;
} nq_neighbours;

/* Divides a machine's limits among the processes, and its CPUs too unless each has its own. */
void nq_share_limits(nq_info *machine, nq_neighbours neighbours, bool own_cpus);

typedef struct {
  int threads;
  size_t arena; /* for each */
  int crews;    /* at most; 0 if each thread works alone */
  size_t crew_arena;
  bool bind;
  bool fewer_threads;    /* than were asked for, since the machine has no memory for more */
  uint64_t least_memory; /* the smallest limit that would do; set even on failure */
} nq_share;

/* The tightest of the option, the cgroup and the machine, or UINT64_MAX. */
uint64_t nq_memory_limit(const nq_info *machine, const nq_options *options);

/* What a process needs besides its arenas. */
uint64_t nq_memory_overhead(int threads);

/* Fits workers to the options and the machine. NQ_ERROR_MEMORY_LIMIT if they cannot fit. */
nq_status nq_share_out(const nq_info *machine, const nq_options *options, nq_memory_needs needs,
                       nq_share *share);

static inline uint64_t nq_share_bytes(const nq_share *share) {
  return nq_memory_overhead(share->threads) + (uint64_t)share->threads * share->arena +
         (uint64_t)share->crews * share->crew_arena;
}

#endif
