#include "parallel/resources.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "platform/bits.h"
#include "platform/host.h"

/* The variable's first number, or 0 if it has none above zero. */
static uint64_t number_in(const char *variable, uint64_t most) {
  const char *text = getenv(variable);
  if (!text) return 0;
  char *end = NULL;
  const long long number = strtoll(text, &end, 10);
  end += strspn(end, " \t");
  return number > 0 && (*end == '\0' || *end == ',') ? NQ_MIN((uint64_t)number, most) : 0;
}

int nq_omp_num_threads(void) {
  return (int)number_in("OMP_NUM_THREADS", NQ_MAX_THREADS);
}

static int slurm_cpus_on_node(void) {
  return (int)number_in("SLURM_CPUS_ON_NODE", NQ_MAX_THREADS);
}

/* Not every cluster confines its jobs, but each tells them what they were granted. */
static void keep_to_slurm_grant(nq_info *info) {
  const int of_task = (int)number_in("SLURM_CPUS_PER_TASK", NQ_MAX_THREADS);
  const int cpus = of_task ? of_task : slurm_cpus_on_node();
  if (cpus && cpus < info->threads) {
    info->threads = cpus;
    info->threads_reason = "the CPUs that Slurm granted";
  }
  const uint64_t of_node = number_in("SLURM_MEM_PER_NODE", INT32_MAX);
  const uint64_t bytes =
      NQ_MIB *
      (of_node ? of_node : number_in("SLURM_MEM_PER_CPU", INT32_MAX) * slurm_cpus_on_node());
  if (bytes && (!info->memory_limit || bytes < info->memory_limit)) info->memory_limit = bytes;
}

void nq_inspect_machine(const nq_topology *topology, const char *cgroup_root, nq_info *info) {
  *info = (nq_info){.packages = 1, .numa_nodes = 1, .core_kinds = 1};
  if (topology)
    nq_topology_describe(topology, info);
  else
    info->cores = info->cpus = omp_get_num_procs();
  nq_quota quota = nq_read_quota(cgroup_root);
  info->cpu_quota = quota.cpus;
  info->memory_limit = quota.memory;
  info->address_limit = nq_address_limit();

  info->threads = NQ_MIN(info->cpus, NQ_MAX_THREADS);
  info->threads_reason = "the CPUs that this process may use";
  if (quota.cpus > 0 && ceil(quota.cpus) < info->threads) {
    info->threads = (int)ceil(quota.cpus);
    info->threads_reason = "the cgroup's CPU quota";
  }
  keep_to_slurm_grant(info);
  if (nq_omp_num_threads() > 0) {
    info->threads = nq_omp_num_threads();
    info->threads_reason = "OMP_NUM_THREADS";
  }
}

void nq_share_limits(nq_info *machine, nq_neighbours neighbours, bool own_cpus) {
  machine->cpu_quota /= neighbours.in_same_cgroup;
  machine->memory_limit /= neighbours.in_same_cgroup;
  machine->memory /= neighbours.on_machine;
  if (nq_omp_num_threads()) return;
  int cpus = own_cpus ? machine->cpus : machine->cpus / neighbours.on_same_cpus;
  if (slurm_cpus_on_node()) cpus = NQ_MIN(cpus, slurm_cpus_on_node() / neighbours.on_machine);
  machine->threads = NQ_MIN(machine->threads, NQ_MAX(cpus, 1));
  if (machine->cpu_quota > 0)
    machine->threads = NQ_MIN(machine->threads, (int)ceil(machine->cpu_quota));
}

/* The program and its libraries, the plan, and each thread's stack. */
uint64_t nq_memory_overhead(int threads) {
  return 10 * NQ_MIB + (uint64_t)threads * (NQ_MIB / 4);
}

/* The cgroup and the machine also have page cache and other processes to hold. */
static uint64_t usable_part(uint64_t bytes) {
  return bytes ? bytes / 10 * 9 : UINT64_MAX;
}

uint64_t nq_memory_limit(const nq_info *machine, const nq_options *options) {
  const uint64_t there = NQ_MIN(usable_part(machine->memory_limit), usable_part(machine->memory));
  return options->memory ? NQ_MIN(options->memory, there) : there;
}

static uint64_t arena_within(uint64_t limit, int threads) {
  uint64_t overhead = nq_memory_overhead(threads);
  return limit > overhead ? (limit - overhead) / NQ_MAX(threads, 1) : 0;
}

/* What is left of the address space also goes to the plan, and for each further thread to a stack
 * and to the heap that glibc reserves. That is a guess, so it sizes a job but never refuses one. */
static uint64_t arena_in_address_space(const nq_info *machine, int threads) {
  if (!machine->address_limit) return UINT64_MAX;
  const uint64_t overhead =
      (24 + 80 * (uint64_t)(threads - 1)) * NQ_MIB + machine->address_limit / 16;
  return machine->address_limit > overhead
             ? (machine->address_limit - overhead) / NQ_MAX(threads, 1)
             : 0;
}

/* Binding a part of the machine would pile independent runs on the same first cores. */
static bool should_bind(const nq_info *machine, nq_bind bind, int threads) {
  if (bind != NQ_BIND_AUTO) return bind != NQ_BIND_NONE;
  return !nq_openmp_binds() && threads > 1 && threads >= machine->cores && threads <= machine->cpus;
}

static int threads_within(uint64_t limit, size_t arena) {
  const uint64_t each = arena + nq_memory_overhead(1) - nq_memory_overhead(0);
  const uint64_t room = NQ_MAX(limit, nq_memory_overhead(0)) - nq_memory_overhead(0);
  return (int)NQ_MAX(NQ_MIN(room / each, NQ_MAX_CORES), 1);
}

/* Gives part of each thread's `allowed` bytes to crews, unless that would leave them smaller tiles.
 * Halving a tile costs more than a larger crew does, so a tight limit first makes fewer crews. */
static void form_crews(const nq_info *machine, nq_memory_needs needs, uint64_t allowed,
                       nq_share *share) {
  const uint64_t threads = share->threads;
  if (needs.shared == 0 || threads == 1 || allowed <= needs.least) return;
  allowed = NQ_MIN(allowed, needs.wanted);
  const uint64_t own = NQ_MAX(needs.least, NQ_MIN(needs.wanted - needs.shared, allowed / 3));
  const uint64_t left = threads * (allowed - own);
  const uint64_t nodes = share->bind ? NQ_MIN((uint64_t)machine->numa_nodes, threads) : 1;
  const uint64_t crews =
      NQ_MAX(NQ_MIN(NQ_MAX(threads / needs.crew_size, nodes), left / needs.shared), 1);
  const uint64_t crew_arena = NQ_MIN(needs.shared, left / crews);
  if (crew_arena < needs.least) return;
  share->arena =
      NQ_MIN(needs.wanted - needs.shared, allowed - nq_divide_up(crews * crew_arena, threads));
  share->crews = (int)crews;
  share->crew_arena = crew_arena;
}

nq_status nq_share_out(const nq_info *machine, const nq_options *options, nq_memory_needs needs,
                       nq_share *share) {
  const uint64_t limit = nq_memory_limit(machine, options);
  const int asked = options->threads ? options->threads : machine->threads;
  const bool chosen = options->threads || nq_omp_num_threads();
  /* Half the arena costs about a tenth of the speed, which is less than a thread adds. */
  int threads =
      NQ_MIN(asked, threads_within(chosen ? usable_part(machine->memory) : limit, needs.least));
  while (!chosen && threads > 1 && arena_in_address_space(machine, threads) < needs.least)
    threads--;
  const uint64_t allowed = NQ_MIN(arena_within(limit, threads),
                                  NQ_MAX(arena_in_address_space(machine, threads), needs.least));
  *share =
      (nq_share){.threads = threads,
                 .arena = NQ_MIN(allowed, needs.wanted),
                 .bind = should_bind(machine, options->bind, threads),
                 .fewer_threads = chosen && threads < asked,
                 .least_memory = nq_memory_overhead(threads) + (uint64_t)needs.least * threads};
  form_crews(machine, needs, allowed, share);
  return share->least_memory <= limit ? NQ_OK : NQ_ERROR_MEMORY_LIMIT;
}
