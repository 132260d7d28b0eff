#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/arguments/values.h"
#include "cli/command.h"
#include "cli/estimates/report.h"
#include "cli/given_boards.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"
#include "cli/watch.h"

static void warn_if_unreliable(const estimate *e, bool is_one_of_many) {
  if (e->result.reliable) return;
  char size[QUANTITY_SIZE] = "";
  if (is_one_of_many) (void)snprintf(size, sizeof size, " for n=%d", e->n);
  if (e->result.count.value == 0)
    complain(
        "warning: no sample%s found a solution, so there may be few or none; raise --seconds%s",
        size, e->of_board ? ", or count them" : "");
  else
    complain("warning: the sample%s%s is too small to trust; try --seconds %.0f",
             e->result.count_reliable ? " of the time" : "", size, ceil(e->result.seconds_needed));
}

/* Prints what it finds, even after a stop. Returns the exit status. */
static int estimate_one(const arguments *arguments, const nq_board *board, bool is_one_of_many,
                        estimate *e) {
  watch watch;
  watch_begin(&watch, arguments, e->n);
  nq_estimate_result *result = &e->result;
  const double seconds = GIVEN(arguments, SECONDS) ? arguments->seconds : 10;
  char message[NQ_MESSAGE_SIZE] = "";
  nq_status status = board ? nq_check_board_options(board, &watch.options, message) : NQ_OK;
  if (status == NQ_OK)
    status = board ? nq_estimate_board(board, seconds, arguments->seed, &watch.options, result)
                   : nq_estimate(e->n, seconds, arguments->seed, &watch.options, result);
  if (result->count_samples > 0) watch.if_stopped = "this is from fewer samples";
  const int exit_status = watch_end(
      &watch, (outcome){status, result->warnings, result->threads, result->least_memory, message});
  if (status != NQ_OK && (status != NQ_STOPPED || result->count_samples == 0)) return exit_status;
  warn_if_unreliable(e, is_one_of_many);
  if (GIVEN(arguments, JSON))
    print_json(estimate_json(e));
  else if (GIVEN(arguments, CSV))
    print_estimate_csv(e);
  else if (is_one_of_many)
    print_estimate_row(e);
  else
    print_estimate(e);
  return output_written() || exit_status ? exit_status : EXIT_SYSTEM;
}

static int estimate_board(const arguments *arguments) {
  given_board given;
  if (GIVEN(arguments, PLOT)) {
    complain("--plot shows Q(n) against n, so it does not apply to a board");
    return EXIT_USAGE;
  }
  const int exit_status = take_one_board(arguments, "estimate", &given);
  if (exit_status != EXIT_SUCCESS) return exit_status;
  note_attack(arguments, &given);
  if (GIVEN(arguments, CSV)) print_estimate_csv(NULL);
  return estimate_one(arguments, &given.board, false, &(estimate){given.board.n, .of_board = true});
}

static int run(const arguments *arguments) {
  if (has_board(arguments)) return estimate_board(arguments);
  static bool listed[NQ_MAX_ESTIMATE_N + 1];
  const char *sizes = arguments->operands[0];
  if (!parse_number_list("the sizes", sizes, NQ_MAX_ESTIMATE_N, listed)) return EXIT_USAGE;
  size_t count = 0;
  bool has_small = false;
  for (int n = 1; n <= NQ_MAX_ESTIMATE_N; n++) {
    count += listed[n];
    has_small |= listed[n] && n <= NQ_MAX_N;
  }
  if (!has_small && arguments->given & (TAKES(ENGINE) | TAKES(SPLIT) | TAKES(CORES))) {
    complain("there is no count to plan above n=%d, so --engine, --split and --cores do not apply",
             NQ_MAX_N);
    return EXIT_USAGE;
  }
  estimate *estimates = calloc(count + 1, sizeof *estimates);
  if (!estimates) return out_of_memory();
  const bool is_list = strpbrk(sizes, ",.") != NULL;
  if (GIVEN(arguments, CSV))
    print_estimate_csv(NULL);
  else if (is_list && !GIVEN(arguments, JSON))
    print_estimate_row(NULL);
  int exit_status = EXIT_SUCCESS;
  for (int n = 1, done = 0; n <= NQ_MAX_ESTIMATE_N && exit_status == EXIT_SUCCESS; n++) {
    if (!listed[n]) continue;
    estimates[done].n = n;
    exit_status = estimate_one(arguments, NULL, is_list, &estimates[done++]);
  }
  if (exit_status == EXIT_SUCCESS && arguments->report &&
      !write_estimate_plot(arguments->report, estimates, count))
    exit_status = EXIT_SYSTEM;
  free(estimates);
  return exit_status;
}

const command estimate_command = {
    .name = "estimate",
    .summary = "estimate Q(n) up to n=10000, and what a count would cost",
    .usage = "N | LIST | --board FILE",
    .details =
        "Estimates the count by sampling, for 10 seconds a size by default. A list is such as\n"
        "20..32,100. Up to n=32, and for a board, it also times a random sample of the real\n"
        "work. It ends within twice that time, at worst with only a rough guess at the cost.\n"
        "If the whole count fits the time, it counts exactly.\n",
    .example =
        "  $ nqueens estimate 24 --seconds 60\n  $ nqueens estimate 40,100,1000 --plot q.svg\n",
    .options = WORKER_OPTIONS | TAKES(ENGINE) | TAKES(KERNEL) | TAKES(SPLIT) | TAKES(SECONDS) |
               TAKES(SEED) | TAKES(CORES) | TAKES(CSV) | TAKES(PLOT) | BOARD_OPTIONS,
    .operands = ONE_SIZE,
    .run = run};
