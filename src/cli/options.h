/* Each option's spelling, help and value. */
#ifndef NQ_CLI_OPTIONS_H
#define NQ_CLI_OPTIONS_H

#include "cli/arguments.h"

typedef struct {
  const char *name;
  const char *value; /* NULL for a switch */
  const char *help;
  char letter;
} option_form;

extern const option_form option_forms[OPTION_COUNT];

/* On failure, says why and returns false. */
bool read_option_value(option_id id, const char *text, arguments *arguments);

void print_option_help(option_set options);

#endif
