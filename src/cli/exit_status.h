/* The program's exit statuses, other than EXIT_SUCCESS. docs/commands.md says what each means. */
#ifndef NQ_CLI_EXIT_STATUS_H
#define NQ_CLI_EXIT_STATUS_H

enum {
  EXIT_NO = 1,
  EXIT_USAGE = 2,
  EXIT_INCOMPLETE = 3,
  EXIT_SYSTEM = 4,
  EXIT_MISMATCH = 5,
  EXIT_SIGNAL = 128 /* plus the signal's number */
};

#endif
