/* Tells fast cores from slow ones. hwloc's kinds are too fine for that: cores of one design fall
 * into several when their highest frequencies differ a little. */
#ifndef NQ_PLATFORM_CORE_KINDS_H
#define NQ_PLATFORM_CORE_KINDS_H

#include <hwloc.h>

/* At least 1. */
int nq_count_core_kinds(hwloc_topology_t hwloc);

/* From 0 for the slowest kind, or -1 if hwloc cannot rank the kinds. */
int nq_core_kind_of(hwloc_topology_t hwloc, hwloc_obj_t object);

#endif
