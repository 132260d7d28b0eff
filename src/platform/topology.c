#include "platform/topology.h"

#include <errno.h>
#include <hwloc.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/caches.h"
#include "platform/core_kinds.h"
#include "platform/host.h"

struct nq_topology {
  hwloc_topology_t hwloc; /* restricted to the CPUs that may be used */
  uint64_t memory;        /* of all NUMA nodes, even those with none of these CPUs; 0 if unknown */
  nq_cache_sizes caches;
};

bool nq_openmp_binds(void) {
  return omp_get_proc_bind() != omp_proc_bind_false;
}

const char *nq_openmp_runtime(void) {
  const char *name = nq_library_of((void (*)(void))omp_get_num_procs);
  return name && strstr(name, "omp") ? name : NULL;
}

/* OpenMP pins the first thread to one place, so that thread's binding would show a single CPU.
 * The places still cover what the process was started with. */
static bool openmp_cpus(hwloc_bitmap_t cpus) {
  for (int place = 0; place < omp_get_num_places(); place++) {
    int count = omp_get_place_num_procs(place);
    int *ids = malloc(count * sizeof *ids);
    if (!ids) return false;
    omp_get_place_proc_ids(place, ids);
    for (int i = 0; i < count; i++) hwloc_bitmap_set(cpus, ids[i]);
    free(ids);
  }
  return !hwloc_bitmap_iszero(cpus);
}

/* hwloc leaves out what a cpuset forbids, but not what taskset does. Where the system cannot tell a
 * binding, as on macOS, every CPU counts. False if hwloc ran out of memory, which leaves the
 * topology fit only to be destroyed. */
static bool restrict_to_affinity(hwloc_topology_t hwloc) {
  hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
  bool sound = cpus != NULL;
  if (cpus && hwloc_topology_is_thissystem(hwloc) && !nq_has_other_processor_groups() &&
      ((nq_openmp_binds() && openmp_cpus(cpus)) ||
       hwloc_get_cpubind(hwloc, cpus, HWLOC_CPUBIND_THREAD) == 0))
    sound = hwloc_topology_restrict(hwloc, cpus, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) == 0 ||
            errno != ENOMEM;
  hwloc_bitmap_free(cpus);
  return sound;
}

/* hwloc takes locks of its own to make or destroy a topology. A child that was forked meanwhile
 * would find them taken for ever, so a fork waits for this one. */
static pthread_mutex_t hwloc_lock = PTHREAD_MUTEX_INITIALIZER;

static void lock_hwloc(void) {
  pthread_mutex_lock(&hwloc_lock);
}

static void unlock_hwloc(void) {
  pthread_mutex_unlock(&hwloc_lock);
}

static void watch_for_forks(void) {
  nq_around_fork(lock_hwloc, unlock_hwloc);
}

/* Schedulers set HWLOC_XMLFILE to save each process the discovery. Left to itself, hwloc would take
 * the file for another machine's, and bind nothing. HWLOC_THISSYSTEM=0 still asks for that. */
static bool load(nq_topology *topology) {
  if (hwloc_topology_init(&topology->hwloc) != 0) return false;
  hwloc_topology_t hwloc = topology->hwloc;
  const char *file = getenv("HWLOC_XMLFILE");
  const bool from_file = file && hwloc_topology_set_xml(hwloc, file) == 0;
  unsigned long flags = from_file ? HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM : 0;
#if HWLOC_API_VERSION >= 0x00020500
  /* Otherwise discovery visits every CPU in turn, which is slow on a busy machine. */
  flags |= HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING;
#endif
  hwloc_topology_set_flags(hwloc, flags);
  bool sound = hwloc_topology_load(hwloc) == 0;
  const bool is_here = sound && hwloc_topology_is_thissystem(hwloc);
  topology->memory = is_here ? nq_machine_memory(hwloc_get_root_obj(hwloc)->total_memory) : 0;
  if (sound) topology->caches = nq_read_cache_sizes(hwloc);
  sound = sound && restrict_to_affinity(hwloc);
  /* A file that has other CPUs than this process does is of another machine after all. */
  if (sound && from_file && is_here && !nq_openmp_binds())
    sound = hwloc_get_nbobjs_by_type(hwloc, HWLOC_OBJ_PU) == omp_get_num_procs();
  if (!sound) hwloc_topology_destroy(hwloc);
  return sound;
}

nq_topology *nq_topology_open(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_for_forks);
  nq_topology *topology = malloc(sizeof *topology);
  lock_hwloc();
  const bool loaded = topology && load(topology);
  unlock_hwloc();
  if (loaded) return topology;
  free(topology);
  return NULL;
}

void nq_topology_close(nq_topology *topology) {
  if (!topology) return;
  lock_hwloc();
  hwloc_topology_destroy(topology->hwloc);
  unlock_hwloc();
  free(topology);
}

static int count_of(const nq_topology *topology, hwloc_obj_type_t type, int if_none) {
  int count = hwloc_get_nbobjs_by_type(topology->hwloc, type);
  return count > 0 ? count : if_none;
}

static int count_fast_cores(hwloc_topology_t hwloc, int kinds) {
  const int depth = hwloc_get_type_or_below_depth(hwloc, HWLOC_OBJ_CORE);
  int count = 0;
  for (hwloc_obj_t core = NULL; (core = hwloc_get_next_obj_by_depth(hwloc, depth, core));)
    count += kinds == 1 || nq_core_kind_of(hwloc, core) == kinds - 1;
  return count;
}

void nq_topology_describe(const nq_topology *topology, nq_info *info) {
  info->cpus = count_of(topology, HWLOC_OBJ_PU, 1);
  info->cores = count_of(topology, HWLOC_OBJ_CORE, info->cpus);
  info->packages = count_of(topology, HWLOC_OBJ_PACKAGE, 1);
  info->numa_nodes = count_of(topology, HWLOC_OBJ_NUMANODE, 1);
  info->core_kinds = nq_count_core_kinds(topology->hwloc);
  info->fast_cores = count_fast_cores(topology->hwloc, info->core_kinds);
  info->memory = topology->memory;
  const char *model = NULL;
  for (hwloc_obj_t at = hwloc_get_obj_by_type(topology->hwloc, HWLOC_OBJ_PU, 0); at && !model;
       at = at->parent)
    model = hwloc_obj_get_info_by_name(at, "CPUModel");
  if (model)
    (void)snprintf(info->cpu, sizeof info->cpu, "%s", model);
  else
    nq_name_cpu(info->cpu, sizeof info->cpu);
  /* A hypervisor or an XML file may have chosen the name. */
  nq_make_printable(info->cpu);
}

size_t nq_topology_cache_share(const nq_topology *topology, int threads) {
  return nq_cache_share(topology->caches, count_of(topology, HWLOC_OBJ_PU, 1), threads);
}

uint64_t nq_topology_fingerprint(const nq_topology *topology) {
  hwloc_const_cpuset_t cpus = hwloc_topology_get_topology_cpuset(topology->hwloc);
  /* FNV-1a */
  uint64_t fingerprint = 0xcbf29ce484222325U;
  for (int cpu = hwloc_bitmap_first(cpus); cpu >= 0; cpu = hwloc_bitmap_next(cpus, cpu))
    fingerprint = (fingerprint ^ (uint64_t)cpu) * 0x100000001b3U;
  return fingerprint;
}

bool nq_topology_keep_share(nq_topology *topology, int share, int shares) {
  const int depth = hwloc_get_type_or_below_depth(topology->hwloc, HWLOC_OBJ_CORE);
  const int cores = (int)hwloc_get_nbobjs_by_depth(topology->hwloc, depth);
  hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
  bool kept = cpus && shares <= cores;
  for (int i = cores * share / shares; kept && i < cores * (share + 1) / shares; i++)
    kept =
        hwloc_bitmap_or(cpus, cpus, hwloc_get_obj_by_depth(topology->hwloc, depth, i)->cpuset) == 0;
  /* A restriction that fails may empty its topology, so it is tried on a copy. */
  hwloc_topology_t copy = NULL;
  lock_hwloc();
  kept = kept && hwloc_topology_dup(&copy, topology->hwloc) == 0;
  if (kept) {
    kept = hwloc_topology_restrict(copy, cpus, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS) == 0;
    hwloc_topology_destroy(kept ? topology->hwloc : copy);
    if (kept) topology->hwloc = copy;
  }
  unlock_hwloc();
  hwloc_bitmap_free(cpus);
  return kept;
}

enum { ORDER_KEYS = 16 };

typedef struct {
  nq_place place;
  int key[ORDER_KEYS];
} ranked_cpu;

static int compare_cpus(const void *a, const void *b) {
  const ranked_cpu *x = a;
  const ranked_cpu *y = b;
  for (int i = 0; i < ORDER_KEYS; i++)
    if (x->key[i] != y->key[i]) return x->key[i] < y->key[i] ? -1 : 1;
  return 0;
}

/* Where a level is missing, a CPU shares it with no other. */
static int domain_of(hwloc_topology_t hwloc, hwloc_obj_t cpu, hwloc_obj_type_t type) {
  hwloc_obj_t domain = hwloc_get_next_obj_covering_cpuset_by_type(hwloc, cpu->cpuset, type, NULL);
  return domain ? (int)domain->logical_index : -1 - (int)cpu->logical_index;
}

static ranked_cpu rank_cpu(hwloc_topology_t hwloc, hwloc_obj_t cpu, nq_bind bind) {
  static const hwloc_obj_type_t levels[NQ_DOMAIN_LEVELS] = {
      HWLOC_OBJ_CORE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_NUMANODE, HWLOC_OBJ_PACKAGE};
  ranked_cpu ranked = {.place.cpu = (int)cpu->os_index};
  for (int level = 0; level < NQ_DOMAIN_LEVELS; level++)
    ranked.place.domain[level] = domain_of(hwloc, cpu, levels[level]);

  hwloc_obj_t core = cpu->parent->type == HWLOC_OBJ_CORE ? cpu->parent : cpu;
  int keys = 0;
  ranked.key[keys++] = core == cpu ? 0 : (int)cpu->sibling_rank;
  ranked.key[keys++] = -nq_core_kind_of(hwloc, cpu);
  ranked.place.tier = ranked.key[0] > 0 ? -1 : 1 - ranked.key[1];
  /* Comparing from the leaves up makes the outermost level change fastest. */
  for (hwloc_obj_t at = core; bind == NQ_BIND_SPREAD && at && keys < ORDER_KEYS - 1;
       at = at->parent)
    ranked.key[keys++] = (int)at->sibling_rank;
  ranked.key[ORDER_KEYS - 1] = (int)cpu->logical_index;
  return ranked;
}

bool nq_topology_place(const nq_topology *topology, nq_bind bind, int threads, nq_place *places) {
  int count = count_of(topology, HWLOC_OBJ_PU, 1);
  ranked_cpu *cpus = malloc(count * sizeof *cpus);
  if (!cpus) return false;
  for (int i = 0; i < count; i++)
    cpus[i] =
        rank_cpu(topology->hwloc, hwloc_get_obj_by_type(topology->hwloc, HWLOC_OBJ_PU, i), bind);
  qsort(cpus, count, sizeof *cpus, compare_cpus);
  for (int i = 0; i < threads; i++) places[i] = cpus[i % count].place;
  free(cpus);
  return true;
}

bool nq_topology_can_bind(const nq_topology *topology) {
  return hwloc_topology_is_thissystem(topology->hwloc) &&
         hwloc_topology_get_support(topology->hwloc)->cpubind->set_thisthread_cpubind;
}

struct hwloc_topology *nq_topology_hwloc(const nq_topology *topology) {
  return topology->hwloc;
}

int nq_topology_current_cpu(const nq_topology *topology) {
  hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
  bool known = cpus && hwloc_topology_is_thissystem(topology->hwloc) &&
               hwloc_get_last_cpu_location(topology->hwloc, cpus, HWLOC_CPUBIND_THREAD) == 0;
  int cpu = known ? hwloc_bitmap_first(cpus) : -1;
  hwloc_bitmap_free(cpus);
  return cpu;
}
