/* nqueens-mpi: `nqueens count` across MPI ranks. Rank 0 runs the command and does all the talking;
 * the others count whatever problem it announces. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/counting/count.h"
#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "core/failure.h"
#include "mpi/runner.h"
#include "mpi/watchdog.h"
#include "platform/console.h"

static nq_mpi_runner mpi;

/* Rank 0 announces each problem, and then one with an n of 0. */
static int announce(nq_problem *problem) {
  MPI_Bcast(problem, sizeof *problem, MPI_BYTE, 0, MPI_COMM_WORLD);
  return problem->n;
}

static bool others_are_counting;

static void announce_to_ranks(nq_problem problem) {
  others_are_counting = true;
  announce(&problem);
}

static nq_status count_together(nq_problem problem, const nq_options *options, nq_result *result) {
  others_are_counting = mpi.rank > 0;
  mpi.runner.announce = announce_to_ranks;
  const nq_status status = nq_count_problem(problem, &mpi.runner, options, result);
  if (others_are_counting) nq_mpi_runner_end_count(&mpi, status);
  return status;
}

static nq_status lead(int n, const nq_board *board, const nq_options *options, nq_result *result) {
  *result = (nq_result){.n = n};
  nq_status status = board ? nq_check_board_options(board, options, result->message) : NQ_OK;
  if (status != NQ_OK) return status;
  status = count_together(nq_problem_of(n, board), options, result);
  if (status == NQ_ERROR_MISMATCH && !*result->message && !result->reference)
    nq_fail(result->message, status, "another rank failed a check of its own");
  return status;
}

/* The sums go to rank 0, so this rank has nothing to tell but a failed check. */
static void follow(nq_options options) {
  options.checkpoint = NULL;
  options.chunk_ranges = 0;
  options.shard = options.shards = 0;
  options.time_limit = 0;
  for (nq_problem next = {0}; announce(&next) > 0;) {
    nq_result result;
    char host[256] = "";
    if (count_together(next, &options, &result) != NQ_ERROR_MISMATCH || !*result.message) continue;
    (void)gethostname(host, sizeof host - 1);
    (void)fprintf(stderr, "nqueens: rank %d on %s: %s\n", mpi.rank, host, result.message);
  }
}

static int run(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--version") == 0) {
    print("nqueens-mpi %s\n", nq_version());
    return EXIT_SUCCESS;
  }
  int skipped = argc > 1 && strcmp(argv[1], count_command.name) == 0;
  arguments arguments;
  int exit_status = EXIT_SUCCESS;
  const bool ready =
      prepare_command(&count_command, argc - skipped, argv + skipped, &arguments, &exit_status);
  int all_ready = ready;
  MPI_Allreduce(MPI_IN_PLACE, &all_ready, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  if (!ready) return exit_status;
  if (!all_ready) {
    complain("another rank refused these options; its CPU may lack the kernel");
    return EXIT_USAGE;
  }
  if (GIVEN(&arguments, SCHEDULE) || GIVEN(&arguments, TIMELINE)) {
    complain("--schedule and --timeline are for the threads of one process");
    return EXIT_USAGE;
  }
  if (GIVEN(&arguments, TIME_LIMIT) && !start_watchdog(arguments.library.time_limit, mpi.rank))
    complain("warning: a frozen rank could hold this job past its time limit");
  if (mpi.rank > 0) {
    follow(arguments.library);
    return EXIT_SUCCESS;
  }
  exit_status = run_count(&arguments, lead);
  announce(&(nq_problem){0});
  return exit_status;
}

int main(int argc, char **argv) {
  if (!console_open(&argc, &argv)) return out_of_memory();
  int provided = MPI_THREAD_SINGLE;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  nq_mpi_runner_open(&mpi);
  if (mpi.rank > 0) fall_silent();
  int exit_status = EXIT_SYSTEM;
  if (provided == MPI_THREAD_MULTIPLE)
    exit_status = run(argc, argv);
  else
    complain("this MPI library lacks MPI_THREAD_MULTIPLE; use --shard instead");
  /* Once any rank ends with a failure, mpirun may kill the rest. */
  if (!output_written() && exit_status == EXIT_SUCCESS) exit_status = EXIT_SYSTEM;
  MPI_Finalize();
  return mpi.rank == 0 ? finish(exit_status) : EXIT_SUCCESS;
}
