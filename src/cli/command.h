/* The program's commands. They use the library through its public header alone. */
#ifndef NQ_CLI_COMMAND_H
#define NQ_CLI_COMMAND_H

#include "cli/arguments/arguments.h"
#include "cli/exit_status.h"

typedef struct {
  const char *name;
  const char *summary;
  const char *usage;   /* what follows the name */
  const char *details; /* whole lines */
  const char *example; /* whole lines */
  option_set options;
  unsigned formats; /* bit f is set if --format takes format f */
  enum { NO_OPERAND, ONE_SIZE, OPTIONAL_ONE, SIZE_AND_NUMBER, SOME_FILES } operands;
  int (*run)(const arguments *arguments); /* returns the exit status */
} command;

/* Parses the arguments, and returns true if the command should run. Otherwise sets *exit_status. */
bool prepare_command(const command *command, int argc, char **argv, arguments *arguments,
                     int *exit_status);

int print_help(const command *command);

/* Flushes the output, and dies of the signal that stopped the run, if one did. */
int finish(int exit_status);

/* `board` is NULL for the empty one. */
typedef nq_status (*count_function)(int n, const nq_board *board, const nq_options *options,
                                    nq_result *result);
int run_count(const arguments *arguments, count_function count);

extern const command count_command, list_command, first_command, sample_command, check_command,
    safe_command, draw_command, squares_command, slice_command, chunk_command, status_command,
    todo_command, stress_command, score_command, merge_command, audit_command, estimate_command,
    scale_command, selftest_command, info_command;

#endif
