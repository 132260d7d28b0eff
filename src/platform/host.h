/* What differs from one system to another in memory, threads and the machine's description. */
#ifndef NQ_PLATFORM_HOST_H
#define NQ_PLATFORM_HOST_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The alignment is a power of two, from 16. NULL if memory is short. */
void *nq_allocate_aligned(size_t alignment, size_t size);
void nq_free_aligned(void *block);

/* Only a hint, which saves page faults and TLB misses. */
void nq_prefer_huge_pages(void *block, size_t size);

/* The machine's memory in bytes, given what hwloc found in its NUMA nodes. */
uint64_t nq_machine_memory(uint64_t in_numa_nodes);

/* As pthread_create, with a stack of this size. */
static inline bool nq_start_thread(pthread_t *thread, size_t stack_bytes, void *(*run)(void *),
                                   void *context) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  const bool started = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                       pthread_create(thread, &attributes, run, context) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

/* Whether the calling thread's stack is known to have less than this many bytes. */
bool nq_stack_is_below(size_t bytes);

/* The tighter of `ulimit -v` and `ulimit -d` in bytes, or 0 if there is none. */
uint64_t nq_address_limit(void);

/* What the process may still map under both: at least 1, or 0 if there is no limit. */
uint64_t nq_address_space_left(void);

/* Zero means that there is no limit, or none that can be read. */
typedef struct {
  double cpus;
  uint64_t memory;
} nq_quota;

/* The tightest limits of the process's Linux control groups, v1 or v2, and their ancestors. `root`
 * goes before every path: it is "" but for tests. */
nq_quota nq_read_quota(const char *root);

/* As pthread_atfork, with one function for the parent and the child. */
void nq_around_fork(void (*before)(void), void (*after)(void));

/* Windows divides over 64 CPUs into processor groups, and a thread's affinity names just one. True
 * if the calling thread has all of its group, so that the other groups are free to use too. */
bool nq_has_other_processor_groups(void);

/* Moves a worker that is not bound to the group that is its due. Worker 0 stays where it is. */
void nq_spread_over_processor_groups(int worker, int workers);

/* The file name of the shared library that holds a function, or NULL. */
const char *nq_library_of(void (*function)(void));

/* For where hwloc finds no name. It may be empty too. */
void nq_name_cpu(char *name, size_t size);

typedef struct {
  char name[128], release[128], architecture[128];
  double load; /* negative if it is unknown */
  uint64_t process;
  char **variables; /* as `environ` */
} nq_host;

nq_host nq_describe_host(void);

#endif
