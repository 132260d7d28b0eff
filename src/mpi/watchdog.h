/* A frozen rank never answers a request to stop, so something else must end the job. */
#ifndef NQ_MPI_WATCHDOG_H
#define NQ_MPI_WATCHDOG_H

#include <stdbool.h>

/* Aborts all ranks, some seconds after the time limit. A journal loses nothing by that, since each
 * record reaches the system at once. False if the thread could not start. */
bool start_watchdog(double time_limit, int rank);

#endif
