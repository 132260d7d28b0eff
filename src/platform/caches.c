#include "platform/caches.h"

#include <hwloc.h>

#include "platform/bits.h"

static nq_cache_sizes caches_above(hwloc_obj_t cpu) {
  nq_cache_sizes sizes = {0};
  for (hwloc_obj_t at = cpu; at; at = at->parent) {
    if (!hwloc_obj_type_is_dcache(at->type) || at->attr->cache.depth < 2) continue;
    /* An inclusive cache has a copy of all that the nearer ones hold. */
    const char *inclusive = hwloc_obj_get_info_by_name(at, "Inclusive");
    if (inclusive && inclusive[0] == '1') sizes = (nq_cache_sizes){0};
    sizes.alone += at->attr->cache.size;
    sizes.shared += at->attr->cache.size / NQ_MAX(hwloc_bitmap_weight(at->complete_cpuset), 1);
  }
  return sizes;
}

nq_cache_sizes nq_read_cache_sizes(hwloc_topology_t hwloc) {
  nq_cache_sizes least = {0};
  for (hwloc_obj_t cpu = NULL; (cpu = hwloc_get_next_obj_by_type(hwloc, HWLOC_OBJ_PU, cpu));) {
    const nq_cache_sizes own = caches_above(cpu);
    if (cpu->logical_index == 0 || own.shared < least.shared) least = own;
  }
  return least;
}

size_t nq_cache_share(nq_cache_sizes sizes, int cpus, int threads) {
  return NQ_MIN(sizes.alone, sizes.shared * cpus / NQ_MIN(threads, cpus));
}
