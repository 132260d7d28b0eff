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

/* The length of `double_check` and the like, with its backquotes, or 0. A file's name may have
 * backquotes too, so the word must stand alone and be the name of an option. */
static size_t option_at(const char *at, const char *message, const char **name) {
  static const char *const names[] = {
#define OPTION(id, spelling, ...) spelling,
#include "cli/arguments/option_list.h"
#undef OPTION
  };
  if (*at != '`' || (at > message && at[-1] != ' ')) return 0;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    const char *spelling = names[i] + 2;
    size_t length = 0;
    while (spelling[length] && at[1 + length] == (spelling[length] == '-' ? '_' : spelling[length]))
      length++;
    if (spelling[length] || at[1 + length] != '`' || !strchr(" ,;", at[2 + length])) continue;
    *name = names[i];
    return length + 2;
  }
  return 0;
}

void relay(const char *prefix, const char *message) {
  char text[NQ_MESSAGE_SIZE];
  (void)snprintf(text, sizeof text, "%s", message);
  for (char *at = text; *at; at++) {
    const char *name = NULL;
    const size_t length = option_at(at, text, &name);
    if (length) memcpy(at, name, length);
  }
  complain("%s%s", prefix, text);
}

int out_of_memory(void) {
  complain("%s", nq_status_text(NQ_ERROR_MEMORY));
  return EXIT_SYSTEM;
}
