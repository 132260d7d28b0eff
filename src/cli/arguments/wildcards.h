#ifndef NQ_CLI_ARGUMENTS_WILDCARDS_H
#define NQ_CLI_ARGUMENTS_WILDCARDS_H

#include "cli/arguments/arguments.h"

/* Does to the operands what a Unix shell would have: a pattern becomes the files that it names, or
 * else stays. The new list lasts as long as the process. False if memory is short. */
bool expand_wildcards(arguments *arguments);

#endif
