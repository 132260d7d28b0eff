/* The program's commands. It is a client of the public header alone. */
#ifndef NQ_CLI_CLI_H
#define NQ_CLI_CLI_H

#include "cli/arguments.h"

enum {
  EXIT_USAGE = 2,
  EXIT_INCOMPLETE = 3,
  EXIT_SYSTEM = 4,
  EXIT_MISMATCH = 5,
  EXIT_SIGNAL = 128 /* plus the signal's number */
};

typedef struct {
  const char *name;
  const char *summary;
  const char *usage;   /* what follows the name */
  const char *details; /* whole lines */
  const char *example; /* whole lines */
  option_set options;
  bool takes_size;
  int (*run)(const arguments *arguments); /* returns the exit status */
} command;

extern const command count_command, slice_command, estimate_command, selftest_command, info_command;

#endif
