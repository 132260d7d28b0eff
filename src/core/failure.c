#include "core/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "platform/text.h"

nq_status nq_fail(char *message, nq_status status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)vsnprintf(message, NQ_MESSAGE_SIZE, format, values);
  va_end(values);
  return status;
}

nq_status nq_fail_io(char *message, const char *action, const char *path) {
  char reason[128] = "unknown error";
  nq_error_text(errno, reason, sizeof reason);
  return nq_fail(message, NQ_ERROR_IO, "cannot %s %s: %s", action, path, reason);
}

nq_status nq_fail_file(char *message, nq_status bad_input, const char *action, const char *path) {
  int error = errno;
  nq_fail_io(message, action, path);
  return error == ENOENT || error == ENOTDIR || error == EISDIR ? bad_input : NQ_ERROR_IO;
}
