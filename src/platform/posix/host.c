#include "platform/host.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "platform/files.h"

extern char **environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

void *nq_allocate_aligned(size_t alignment, size_t size) {
  void *block = NULL;
  return posix_memalign(&block, alignment, size) == 0 ? block : NULL;
}

void nq_free_aligned(void *block) {
  free(block);
}

void nq_prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
  (void)madvise(block, size, MADV_HUGEPAGE);
#else
  (void)block, (void)size;
#endif
}

uint64_t nq_machine_memory(uint64_t in_numa_nodes) {
  return in_numa_nodes;
}

bool nq_stack_is_below(size_t bytes) {
  size_t size = bytes;
#ifdef __APPLE__
  size = pthread_get_stacksize_np(pthread_self());
#elif defined(__linux__)
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
  (void)pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
#endif
  return size < bytes;
}

void nq_around_fork(void (*before)(void), void (*after)(void)) {
  (void)pthread_atfork(before, after, after);
}

bool nq_has_other_processor_groups(void) {
  return false;
}

void nq_spread_over_processor_groups(int worker, int workers) {
  (void)worker, (void)workers;
}

const char *nq_library_of(void (*function)(void)) {
  Dl_info library;
  return dladdr(__extension__(void *) function, &library) && library.dli_fname
             ? nq_base_name(library.dli_fname)
             : NULL;
}

void nq_name_cpu(char *name, size_t size) {
  (void)size;
  name[0] = '\0';
}

nq_host nq_describe_host(void) {
  nq_host host = {.process = getpid(), .variables = environ};
  struct utsname system = {0};
  (void)uname(&system);
  (void)snprintf(host.name, sizeof host.name, "%.127s", system.sysname);
  (void)snprintf(host.release, sizeof host.release, "%.127s", system.release);
  (void)snprintf(host.architecture, sizeof host.architecture, "%.127s", system.machine);
  if (getloadavg(&host.load, 1) != 1) host.load = -1;
  return host;
}
