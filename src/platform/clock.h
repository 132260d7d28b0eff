#ifndef NQ_PLATFORM_CLOCK_H
#define NQ_PLATFORM_CLOCK_H

#include <time.h>

static inline double nq_read_clock(clockid_t clock) {
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline double nq_wall_seconds(void) {
  return nq_read_clock(CLOCK_MONOTONIC);
}

/* CPU time of the calling thread. */
static inline double nq_cpu_seconds(void) {
  return nq_read_clock(CLOCK_THREAD_CPUTIME_ID);
}

#endif
