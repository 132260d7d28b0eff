/* Runs a plan whose sums pass 2^64 across the ranks, and prints its total. */
#include <mpi.h>
#include <stdio.h>

#include "mpi/runner.h"

static double cost_before(const nq_plan *plan, uint64_t chunk) {
  (void)plan;
  return (double)chunk;
}

static nq_status count(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  (void)plan;
  (void)workspace;
  *sum = ((nq_total)1 << 100) + ((uint64_t)1 << 63) + chunk;
  return NQ_OK;
}

static bool go_on(void *context) {
  (void)context;
  return false;
}

int main(int argc, char **argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  nq_mpi_runner mpi;
  nq_mpi_runner_open(&mpi);
  const nq_plan plan = {.chunks = 1000, .cost_before = cost_before, .count = count};
  nq_run run;
  nq_status status = mpi.runner.run(&mpi.runner, &plan, NULL, &(nq_writer){""},
                                    &(nq_team){.threads = 2, .tick = go_on}, &run);
  char total[NQ_DECIMAL_SIZE];
  if (mpi.rank == 0 && status == NQ_OK) puts(nq_to_decimal(nq_total_export(run.total.sum), total));
  MPI_Finalize();
  return status != NQ_OK;
}
