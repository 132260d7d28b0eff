#include "cli/output/print.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/output/messages.h"
#include "platform/console.h"

static int first_error;
static FILE *diverted;

void print_to(FILE *file) {
  diverted = file;
}

/* A reader such as `head` that has had enough is no failure, even where SIGPIPE is ignored. */
void note_output_error(int error) {
  console_die_if_unread(error);
  if (!first_error) first_error = error;
}

void print(const char *format, ...) {
  if (is_silent()) return;
  va_list values;
  va_start(values, format);
  if (vfprintf(diverted ? diverted : stdout, format, values) < 0 && !diverted)
    note_output_error(errno);
  va_end(values);
}

void print_csv_number(double value) {
  print(",");
  if (isfinite(value)) print("%.9g", value);
}

int print_bytes(const char *bytes, size_t size) {
  if (fwrite(bytes, 1, size, stdout) != size) note_output_error(errno);
  return first_error;
}

bool output_failed(void) {
  return first_error != 0;
}

bool keep_output_moving(void) {
  if (fflush(stdout) != 0) note_output_error(errno);
  console_die_if_unread(0);
  return !first_error;
}

bool output_written(void) {
  static bool told;
  if (fflush(stdout) != 0) note_output_error(errno);
  if (first_error && !told) complain("cannot write the result: %s", strerror(first_error));
  told = first_error != 0;
  return !first_error;
}
