/* Standard error, which gets all but the results. */
#ifndef NQ_CLI_OUTPUT_MESSAGES_H
#define NQ_CLI_OUTPUT_MESSAGES_H

#include <nqueens.h>
#include <stdbool.h>

#include "platform/printf.h"

/* One line on standard error, after the program's name. */
NQ_PRINTF_LIKE(1) void complain(const char *format, ...);

/* The same for a message of the library, whose `double_check` becomes --double-check. */
void relay(const char *prefix, const char *message);

/* Says so, and returns the exit status. */
int out_of_memory(void);

/* Turns off `print` and `complain`, in a process that another speaks for. */
void fall_silent(void);
bool is_silent(void);

#endif
