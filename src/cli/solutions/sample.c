#include <inttypes.h>
#include <time.h>

#include "cli/command.h"
#include "cli/output/messages.h"
#include "cli/solutions/solving.h"
#include "platform/console.h"
#include "platform/host.h"

static uint64_t fresh_seed(void) {
  struct timespec now = {0};
  (void)timespec_get(&now, TIME_UTC);
  const uint64_t seed =
      ((uint64_t)now.tv_sec * 1000000000 + now.tv_nsec) ^ nq_describe_host().process << 40;
  if (console_is_terminal(stderr)) complain("note: --seed %" PRIu64 " repeats this draw", seed);
  return seed;
}

static uint64_t samples_of(const arguments *arguments) {
  return GIVEN(arguments, SAMPLES) ? arguments->samples : 1;
}

static nq_status draw(const solving *solving, nq_solution_fn visit, void *user,
                      const nq_options *options, nq_result *result) {
  const arguments *arguments = solving->arguments;
  const uint64_t samples = samples_of(arguments);
  const uint64_t seed = GIVEN(arguments, SEED) ? arguments->seed : fresh_seed();
  return solving->board
             ? nq_sample_board(solving->board, samples, seed, visit, user, options, result)
             : nq_sample(solving->n, samples, seed, visit, user, options, result);
}

static int run(const arguments *arguments) {
  return stream_solutions(arguments, "sample", NQ_MAX_ESTIMATE_N, samples_of(arguments), draw);
}

const command sample_command = {
    .name = "sample",
    .summary = "print random solutions",
    .usage = "N | --board FILE",
    .details =
        "Draws one solution, or --samples of them, for N up to 10000 or for a board. All are\n"
        "equally likely, or nearly so where they are too many to list, and they may repeat.\n"
        "With --seed the draw repeats. If there is no solution, the status is 1.\n",
    .example = "  $ nqueens sample 100 --samples 5 --seed 7\n",
    .options = SOLVING_OPTIONS | TAKES(SAMPLES) | TAKES(SEED),
    .formats = SOLUTION_FORMATS,
    .operands = ONE_SIZE,
    .run = run};
