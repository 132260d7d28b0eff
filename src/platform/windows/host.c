#include "platform/host.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

void *nq_allocate_aligned(size_t alignment, size_t size) {
  return _aligned_malloc(size, alignment);
}

void nq_free_aligned(void *block) {
  _aligned_free(block);
}

/* Windows has them only for accounts with a special right. */
void nq_prefer_huge_pages(void *block, size_t size) {
  (void)block, (void)size;
}

/* For each of several nodes hwloc gives only the free memory, which leaves out the file cache. */
uint64_t nq_machine_memory(uint64_t in_numa_nodes) {
  MEMORYSTATUSEX status = {.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : in_numa_nodes;
}

bool nq_stack_is_below(size_t bytes) {
  ULONG_PTR low = 0;
  ULONG_PTR high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return high - low < bytes;
}

uint64_t nq_address_limit(void) {
  return 0;
}

uint64_t nq_address_space_left(void) {
  return 0;
}

nq_quota nq_read_quota(const char *root) {
  (void)root;
  return (nq_quota){0};
}

void nq_around_fork(void (*before)(void), void (*after)(void)) {
  (void)before, (void)after;
}

static KAFFINITY whole_group(WORD group) {
  const DWORD cpus = GetActiveProcessorCount(group);
  return cpus < 64 ? ((KAFFINITY)1 << cpus) - 1 : ~(KAFFINITY)0;
}

static bool has_other_groups(GROUP_AFFINITY *own) {
  return GetActiveProcessorGroupCount() > 1 && GetThreadGroupAffinity(GetCurrentThread(), own) &&
         own->Mask == whole_group(own->Group);
}

bool nq_has_other_processor_groups(void) {
  return has_other_groups(&(GROUP_AFFINITY){0});
}

/* A new thread starts in the group of its maker. Each group gets workers in proportion to its CPUs,
 * from that one on. Half of a group's CPUs may be SMT siblings, so fewer workers need not move. */
void nq_spread_over_processor_groups(int worker, int workers) {
  GROUP_AFFINITY own;
  if (worker == 0 || !has_other_groups(&own) ||
      2 * (DWORD)workers <= GetActiveProcessorCount(own.Group))
    return;
  DWORD cpu = worker * GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) / workers;
  WORD group = own.Group;
  for (; cpu >= GetActiveProcessorCount(group);
       group = (group + 1) % GetActiveProcessorGroupCount())
    cpu -= GetActiveProcessorCount(group);
  SetThreadGroupAffinity(GetCurrentThread(),
                         &(GROUP_AFFINITY){.Mask = whole_group(group), .Group = group}, NULL);
}

const char *nq_library_of(void (*function)(void)) {
  (void)function;
  return NULL;
}

static void read_registry(const char *key, const char *name, char *text, size_t size) {
  if (RegGetValueA(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, NULL, text, &(DWORD){size}) !=
      ERROR_SUCCESS)
    text[0] = '\0';
  for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';) text[--length] = '\0';
}

void nq_name_cpu(char *name, size_t size) {
  read_registry("HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0", "ProcessorNameString", name,
                size);
}

nq_host nq_describe_host(void) {
  nq_host host = {"Windows", .architecture = "x86_64", .load = -1, .process = GetCurrentProcessId(),
                  .variables = _environ};
  read_registry("SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion", "CurrentBuildNumber",
                host.release, sizeof host.release);
  return host;
}
