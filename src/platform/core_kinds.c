#include "platform/core_kinds.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int efficiency;
  const char *type;
  double frequency, capacity; /* 0 if unknown */
} kind;

static kind describe(hwloc_topology_t hwloc, int index) {
  kind k = {.efficiency = -1, .type = ""};
  unsigned count = 0;
  struct hwloc_info_s *infos = NULL;
#if HWLOC_API_VERSION >= 0x00030000
  struct hwloc_infos_s *all = NULL;
  if (hwloc_cpukinds_get_info(hwloc, index, NULL, &k.efficiency, &all, 0) == 0 && all) {
    count = all->count;
    infos = all->array;
  }
#else
  hwloc_cpukinds_get_info(hwloc, index, NULL, &k.efficiency, &count, &infos, 0);
#endif
  for (unsigned i = 0; i < count; i++) {
    const double value = (double)strtol(infos[i].value, NULL, 10);
    if (strcmp(infos[i].name, "CoreType") == 0) k.type = infos[i].value;
    if (strcmp(infos[i].name, "FrequencyMaxMHz") == 0) k.frequency = value;
    if (strcmp(infos[i].name, "LinuxCapacity") == 0) k.capacity = value;
  }
  return k;
}

/* Favoured cores gain a few percent, and another design of core differs by a fifth or more. */
static bool are_close(double a, double b) {
  return a <= 1.1 * b && b <= 1.1 * a;
}

static bool are_alike(kind a, kind b) {
  return strcmp(a.type, b.type) == 0 && (a.frequency > 0 || a.capacity > 0) &&
         are_close(a.frequency, b.frequency) && are_close(a.capacity, b.capacity);
}

/* hwloc sorts its kinds by efficiency. */
static int merged_index(hwloc_topology_t hwloc, int index) {
  int merged = 0;
  for (int i = 1; i <= index; i++) merged += !are_alike(describe(hwloc, i - 1), describe(hwloc, i));
  return merged;
}

int nq_count_core_kinds(hwloc_topology_t hwloc) {
  return 1 + merged_index(hwloc, hwloc_cpukinds_get_nr(hwloc, 0) - 1);
}

int nq_core_kind_of(hwloc_topology_t hwloc, hwloc_obj_t object) {
  const int index = hwloc_cpukinds_get_by_cpuset(hwloc, object->cpuset, 0);
  return index >= 0 && describe(hwloc, index).efficiency >= 0 ? merged_index(hwloc, index) : -1;
}
