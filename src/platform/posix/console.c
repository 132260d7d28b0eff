#include "platform/console.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

const char console_end_of_input[] = "Ctrl-D";
const bool console_expands_wildcards = true;

// NOLINTNEXTLINE(readability-non-const-parameter): Windows changes them
bool console_open(int *argc, char ***argv) {
  (void)argc, (void)argv;
  (void)signal(SIGXFSZ, SIG_IGN);
  return true;
}

bool console_state_folder(char *path, size_t size) {
#ifdef __APPLE__
  static const char in_home[] = "/Library/Application Support";
#else
  static const char in_home[] = "/.local/state";
#endif
  /* The XDG specification says to ignore a relative path. */
  const char *chosen = getenv("XDG_STATE_HOME");
  const bool is_chosen = chosen && *chosen == '/';
  const char *start = is_chosen ? chosen : getenv("HOME");
  return start && *start == '/' &&
         (size_t)snprintf(path, size, "%s%s", start, is_chosen ? "" : in_home) < size;
}

bool console_is_terminal(FILE *stream) {
  return isatty(fileno(stream));
}

bool console_takes_escapes(FILE *stream) {
  return console_is_terminal(stream);
}

int console_columns(void) {
  struct winsize size = {0};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

/* Atomic, since the handler may run on any thread. */
static atomic_int caught;

static void note_signal(int number) {
  caught = number;
}

void console_catch_signals(void) {
  static bool catching;
  if (catching) return;
  catching = true;
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

int console_caught_signal(void) {
  return caught;
}

static void die_of(int number) {
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

void console_die_of_caught_signal(void) {
  die_of(caught);
}

void console_die_if_unread(int error) {
  struct pollfd reader = {.fd = STDOUT_FILENO};
  if (error ? error == EPIPE : poll(&reader, 1, 0) > 0 && reader.revents & POLLERR) die_of(SIGPIPE);
}
