#include "cli/command.h"
#include "cli/solutions/solving.h"

static nq_status list(const solving *solving, nq_solution_fn visit, void *user,
                      const nq_options *options, nq_result *result) {
  return solving->board ? nq_list_board(solving->board, visit, user, options, result)
                        : nq_list(solving->n, visit, user, options, result);
}

static int run(const arguments *arguments) {
  return stream_solutions(arguments, "list", NQ_MAX_N,
                          GIVEN(arguments, LIMIT) ? arguments->limit : UINT64_MAX, list);
}

const command list_command = {
    .name = "list",
    .summary = "print every solution",
    .usage = "N | --board FILE",
    .details =
        "Prints every solution in lexicographic order, for N up to 32, or a board's\n"
        "completions in a repeatable order. --unique keeps the least of each class.\n",
    .example = "  $ nqueens list 4\n  1 3 0 2\n  2 0 3 1\n",
    .options = SOLVING_OPTIONS | TAKES(LIMIT) | TAKES(UNIQUE),
    .formats = SOLUTION_FORMATS,
    .operands = ONE_SIZE,
    .run = run};
