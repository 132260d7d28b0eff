#include "platform/binding.h"

#include <hwloc.h>
#include <pthread.h>
#include <stdlib.h>

#include "platform/host.h"

/* A thread that is bound to CPU 0 cannot tell that the process was since confined to CPU 0. So an
 * idle thread keeps the earlier binding, and what it has at the end is what may be used. */
struct nq_binding {
  hwloc_topology_t hwloc;
  hwloc_const_cpuset_t target;
  hwloc_bitmap_t allowed, current;
  bool has_witness;
  pthread_t witness;
  pthread_mutex_t gate; /* held until the end, when the witness updates `allowed` */
};

static bool get_binding(const nq_binding *b, hwloc_bitmap_t cpus) {
  return hwloc_get_cpubind(b->hwloc, cpus, HWLOC_CPUBIND_THREAD) == 0;
}

static void *witness(void *binding) {
  nq_binding *b = binding;
  pthread_mutex_lock(&b->gate);
  pthread_mutex_unlock(&b->gate);
  if (get_binding(b, b->current)) hwloc_bitmap_copy(b->allowed, b->current);
  return NULL;
}

static void hear_witness(nq_binding *b) {
  pthread_mutex_unlock(&b->gate);
  if (b->has_witness) pthread_join(b->witness, NULL);
  pthread_mutex_destroy(&b->gate);
}

static void free_binding(nq_binding *b) {
  hwloc_bitmap_free(b->allowed);
  hwloc_bitmap_free(b->current);
  free(b);
}

/* Under OpenMP's own binding or in processor groups, a thread's CPUs are not all that it may use.
 */
static bool is_allowed(const nq_binding *b) {
  return hwloc_bitmap_isincluded(b->target, b->allowed) || nq_openmp_binds() ||
         nq_has_other_processor_groups();
}

nq_binding *nq_bind_thread(const nq_topology *topology, int cpu, bool outlives_team) {
  hwloc_topology_t hwloc = nq_topology_hwloc(topology);
  hwloc_obj_t target = hwloc_get_pu_obj_by_os_index(hwloc, cpu);
  nq_binding *b = target ? malloc(sizeof *b) : NULL;
  if (!b) return NULL;
  *b = (nq_binding){hwloc, target->cpuset, hwloc_bitmap_alloc(), hwloc_bitmap_alloc(),
                    .gate = PTHREAD_MUTEX_INITIALIZER};
  if (b->allowed && b->current && get_binding(b, b->allowed) && is_allowed(b)) {
    pthread_mutex_lock(&b->gate);
#ifdef __linux__ /* where a new thread has the binding of its maker */
    b->has_witness = outlives_team && nq_start_thread(&b->witness, 1 << 18, witness, b);
#else
    (void)outlives_team, (void)witness;
#endif
    if (hwloc_set_cpubind(hwloc, b->target, HWLOC_CPUBIND_THREAD) == 0) return b;
    hear_witness(b);
  }
  free_binding(b);
  return NULL;
}

void nq_unbind_thread(nq_binding *binding) {
  if (!binding) return;
  hear_witness(binding);
  if (!get_binding(binding, binding->current) ||
      hwloc_bitmap_isequal(binding->current, binding->target))
    hwloc_set_cpubind(binding->hwloc, binding->allowed, HWLOC_CPUBIND_THREAD);
  free_binding(binding);
}
