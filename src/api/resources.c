#include "api/resources.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "core/bits.h"
#include "machine/cgroup.h"

int nq_omp_num_threads(void) {
  const char *text = getenv("OMP_NUM_THREADS");
  if (!text) return 0;
  char *end = NULL;
  long threads = strtol(text, &end, 10);
  end += strspn(end, " \t");
  return threads > 0 && (*end == '\0' || *end == ',') ? (int)NQ_MIN(threads, NQ_MAX_THREADS) : 0;
}

void nq_survey_machine(const nq_topology *topology, const char *cgroup_root, nq_info *info) {
  *info = (nq_info){.packages = 1, .numa_nodes = 1, .core_kinds = 1};
  if (topology)
    nq_topology_describe(topology, info);
  else
    info->cores = info->cpus = omp_get_num_procs();
  nq_quota quota = nq_read_quota(cgroup_root);
  info->cpu_quota = quota.cpus;
  info->memory_limit = quota.memory;

  info->threads = NQ_MIN(info->cpus, NQ_MAX_THREADS);
  info->threads_reason = "the CPUs that this process may use";
  if (quota.cpus > 0 && ceil(quota.cpus) < info->threads) {
    info->threads = (int)ceil(quota.cpus);
    info->threads_reason = "the cgroup's CPU quota";
  }
  if (nq_omp_num_threads() > 0) {
    info->threads = nq_omp_num_threads();
    info->threads_reason = "OMP_NUM_THREADS";
  }
}

void nq_share_limits(nq_info *machine, int parts, bool own_cpus) {
  machine->cpu_quota /= parts;
  machine->memory_limit /= parts;
  if (nq_omp_num_threads()) return;
  if (!own_cpus) machine->threads = NQ_MAX(1, machine->threads / parts);
  if (machine->cpu_quota > 0)
    machine->threads = NQ_MIN(machine->threads, (int)ceil(machine->cpu_quota));
}

/* The program and its libraries, the plan, and each thread's stack. */
uint64_t nq_memory_overhead(int threads) {
  return 10 * NQ_MIB + (uint64_t)threads * (NQ_MIB / 4);
}

static uint64_t arena_within(uint64_t limit, int threads) {
  uint64_t overhead = nq_memory_overhead(threads);
  return limit > overhead ? (limit - overhead) / NQ_MAX(threads, 1) : 0;
}

/* Binding a part of the machine would pile independent runs on the same first cores. */
static bool should_bind(const nq_info *machine, nq_bind bind, int threads) {
  if (bind != NQ_BIND_AUTO) return bind != NQ_BIND_NONE;
  return !nq_openmp_binds() && threads > 1 && threads >= machine->cores && threads <= machine->cpus;
}

nq_status nq_share_out(const nq_info *machine, const nq_options *options, size_t least,
                       size_t wanted, nq_share *share) {
  uint64_t limit = options->memory ? options->memory : UINT64_MAX;
  /* The cgroup also counts page cache and other processes. */
  if (machine->memory_limit) limit = NQ_MIN(limit, machine->memory_limit / 10 * 9);

  int threads = options->threads ? options->threads : machine->threads;
  if (!options->threads && !nq_omp_num_threads()) {
    /* Half the arena costs about a tenth of the speed, which is less than a thread adds. */
    while (threads > 1 && arena_within(limit, threads) < least) threads--;
  }
  uint64_t arena = NQ_MIN(arena_within(limit, threads), wanted);
  *share = (nq_share){.threads = threads,
                      .arena = arena,
                      .bind = should_bind(machine, options->bind, threads),
                      .least_memory = nq_memory_overhead(threads) + (uint64_t)least * threads};
  return share->least_memory <= limit ? NQ_OK : NQ_ERROR_MEMORY_LIMIT;
}
