#include "cli/output/messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "cli/exit_status.h"

static bool silent;

void fall_silent(void) {
  silent = true;
}

bool is_silent(void) {
  return silent;
}

void complain(const char *format, ...) {
  if (silent) return;
  char line[NQ_MESSAGE_SIZE + 256];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(line, sizeof line, format, values);
  va_end(values);
  /* A quoted argument may hold anything, and must not break the line or drive the terminal. */
  (void)fprintf(stderr, "nqueens: %s\n", nq_make_printable(line));
}

void relay(const char *prefix, const char *message) {
  char text[2 * NQ_MESSAGE_SIZE];
  char *to = text;
  while (*message) {
    const size_t length = *message == '`' ? strspn(message + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
    if (length == 0 || message[1 + length] != '`') {
      *to++ = *message++;
      continue;
    }
    *to++ = '-';
    *to++ = '-';
    for (size_t i = 1; i <= length; i++) *to++ = (char)(message[i] == '_' ? '-' : message[i]);
    message += length + 2;
  }
  *to = '\0';
  complain("%s%s", prefix, text);
}

int out_of_memory(void) {
  complain("%s", nq_status_text(NQ_ERROR_MEMORY));
  return EXIT_SYSTEM;
}
