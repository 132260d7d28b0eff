/* Writes the message that explains a failure to the caller. */
#ifndef NQ_CORE_FAILURE_H
#define NQ_CORE_FAILURE_H

#include "nqueens.h"
#include "platform/printf.h"

/* Both write up to NQ_MESSAGE_SIZE bytes, and return the status. */
NQ_PRINTF_LIKE(3) nq_status nq_fail(char *message, nq_status status, const char *format, ...);

/* "cannot ACTION PATH: what errno says", with NQ_ERROR_IO. */
nq_status nq_fail_io(char *message, const char *action, const char *path);

/* The same for opening or reading a file, where a wrong name is `bad_input` and no failure of the
 * system. */
nq_status nq_fail_file(char *message, nq_status bad_input, const char *action, const char *path);

#endif
