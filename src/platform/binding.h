/* Binds a thread for a while. Someone may take CPUs from the process meanwhile, as with `taskset`,
 * and then the thread does not get those back. */
#ifndef NQ_PLATFORM_BINDING_H
#define NQ_PLATFORM_BINDING_H

#include "platform/topology.h"

typedef struct nq_binding nq_binding;

/* Binds the calling thread. NULL if that fails or the thread may no longer use the CPU, and then
 * nothing has changed. `outlives_team` is true for a thread that is the caller's own. */
nq_binding *nq_bind_thread(const nq_topology *topology, int cpu, bool outlives_team);

/* NULL is allowed. */
void nq_unbind_thread(nq_binding *binding);

#endif
