/* Runs each plan of a count across MPI ranks.
 *
 * Every rank makes the same plans. Rank 0 alone has the journal and the queues, and a thread of its
 * own serves them: each worker of any rank hands in its last chunk and gets the next.
 */
#ifndef NQ_MPI_RUNNER_H
#define NQ_MPI_RUNNER_H

#include "api/counting/plan_list.h"

typedef struct {
  nq_runner runner;
  int rank;
  nq_status failure; /* of a rank that never reached a plan, once the others know */
} nq_mpi_runner;

/* All ranks call each of these together. MPI must allow calls from any thread. */
void nq_mpi_runner_open(nq_mpi_runner *mpi);

/* Ends a count that gave `status` on this rank. It releases ranks that wait for a plan that this
 * one never reached. */
void nq_mpi_runner_end_count(nq_mpi_runner *mpi, nq_status status);

#endif
