/* What `list`, `first` and `sample` share: one problem, and an output on standard output for its
 * solutions. */
#ifndef NQ_CLI_SOLUTIONS_SOLVING_H
#define NQ_CLI_SOLUTIONS_SOLVING_H

#include "cli/given_boards.h"

#define SOLVING_OPTIONS                                                                  \
  ((WORKER_OPTIONS & ~TAKES(JSON)) | BOARD_OPTIONS | TAKES(FORMAT) | TAKES(TIME_LIMIT) | \
   TAKES(TIME))

enum { SOLUTION_FORMATS = (2U << NQ_FORMAT_SVG) - 1 };

typedef struct solving {
  const arguments *arguments;
  int n;
  const nq_board *board; /* NULL for the empty one */
  nq_sheet *output;
  given_board given;
} solving;

/* Returns the exit status. Call solving_end only after a success. */
int solving_begin(solving *solving, const arguments *arguments, const char *command, int largest_n);

/* Explains a failure of an output, and returns the exit status. */
int explain_drawing(nq_status status, bool is_picture);

/* Ends the output, or drops it with nothing more written unless `keep`. Returns the exit status. */
int solving_end(solving *solving, bool keep);

typedef nq_status (*solution_source)(const solving *solving, nq_solution_fn visit, void *user,
                                     const nq_options *options, nq_result *result);

/* All of the above, for up to `most` solutions that are printed as they come. */
int stream_solutions(const arguments *arguments, const char *command, int largest_n, uint64_t most,
                     solution_source source);

#endif
