/* Each option's spelling, help and value. */
#ifndef NQ_CLI_ARGUMENTS_OPTIONS_H
#define NQ_CLI_ARGUMENTS_OPTIONS_H

#include "cli/arguments/arguments.h"

typedef struct option_form {
  const char *name, *help;
  char letter;
  const char *value; /* as --help shows it; NULL for a switch */
  /* Stores the value. On failure, says why and returns false. */
  bool (*read)(const struct option_form *form, const char *text, arguments *all);
  /* For the readers that serve several options */
  size_t offset; /* of the field in `arguments` */
  uint64_t least, most;
  const char *(*choices)(int);
} option_form;

extern const option_form option_forms[OPTION_COUNT];

void print_option_help(option_set options);

#endif
