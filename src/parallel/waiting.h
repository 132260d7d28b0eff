#ifndef NQ_PARALLEL_WAITING_H
#define NQ_PARALLEL_WAITING_H

#include <pthread.h>

#include "platform/clock.h"

/* Waits for a signal, but returns in time for the waiter to poll or tick. */
static inline void nq_wait_briefly(pthread_cond_t *condition, pthread_mutex_t *lock) {
  const double wake = nq_read_clock(CLOCK_REALTIME) + 0.02;
  struct timespec until = {.tv_sec = (time_t)wake};
  until.tv_nsec = (long)((wake - (double)until.tv_sec) * 1e9);
  pthread_cond_timedwait(condition, lock, &until);
}

#endif
