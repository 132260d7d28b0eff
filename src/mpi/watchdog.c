#include "mpi/watchdog.h"

#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/exit_status.h"
#include "platform/clock.h"

static double deadline;

static void *abort_when_overdue(void *unused) {
  while (nq_wall_seconds() < deadline) sleep(1);
  (void)fputs("nqueens: the time limit passed, and some rank does not answer; ending the job\n",
              stderr);
  int finalized = 0;
  MPI_Finalized(&finalized);
  if (!finalized) MPI_Abort(MPI_COMM_WORLD, EXIT_INCOMPLETE);
  _exit(EXIT_INCOMPLETE);
  return unused;
}

bool start_watchdog(double time_limit, int rank) {
  /* The others wait longer, in case rank 0 is the frozen one. */
  deadline = nq_wall_seconds() + time_limit + (rank == 0 ? 5 : 10);
  pthread_t thread;
  return pthread_create(&thread, NULL, abort_when_overdue, NULL) == 0 &&
         pthread_detach(thread) == 0;
}
