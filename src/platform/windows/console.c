#include "platform/console.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "platform/windows/screen.h"

const char console_end_of_input[] = "Ctrl-Z and Enter";
const bool console_expands_wildcards = false;

static HANDLE handle_of(FILE *stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps handles as integers
  return (HANDLE)_get_osfhandle(_fileno(stream));
}

static screen_claim screen;

static void finish_output(void) {
  (void)fflush(NULL);
  release_screen(&screen);
}

static void prepare_output(FILE *stream) {
  (void)_setmode(_fileno(stream), _O_BINARY);
  claim_screen(&screen, handle_of(stream));
}

static atomic_bool catching;
static atomic_int caught;

/* It runs on a thread of its own. */
static BOOL WINAPI note_event(DWORD event) {
  if (!catching) {
    release_screen(&screen);
    return FALSE;
  }
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  caught = is_key ? SIGINT : SIGTERM;
  /* A closing console ends the process once this returns, or after five seconds. */
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

/* Those of `main` are in the user's code page, which has lost what it cannot spell. */
static bool take_arguments(int *argc, char ***argv) {
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
  bool whole = wide && (*argv = calloc(*argc + 1, sizeof **argv));
  for (int i = 0; whole && i < *argc; i++) whole = ((*argv)[i] = nq_from_wide(wide[i])) != NULL;
  LocalFree(wide);
  return whole;
}

bool console_open(int *argc, char ***argv) {
  prepare_output(stdout);
  prepare_output(stderr);
  return atexit(finish_output) == 0 && SetConsoleCtrlHandler(note_event, TRUE) &&
         take_arguments(argc, argv);
}

bool console_state_folder(char *path, size_t size) {
  const wchar_t *chosen = _wgetenv(L"XDG_STATE_HOME");
  const wchar_t *folder = chosen && *chosen ? chosen : _wgetenv(L"LOCALAPPDATA");
  return folder && *folder &&
         WideCharToMultiByte(CP_UTF8, 0, folder, -1, path, (int)size, NULL, NULL);
}

/* isatty would count NUL as one. */
bool console_is_terminal(FILE *stream) {
  return GetConsoleMode(handle_of(stream), &(DWORD){0});
}

bool console_takes_escapes(FILE *stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

int console_columns(void) {
  CONSOLE_SCREEN_BUFFER_INFO about;
  return GetConsoleScreenBufferInfo(handle_of(stderr), &about)
             ? about.srWindow.Right - about.srWindow.Left + 1
             : 0;
}

void console_catch_signals(void) {
  catching = true;
}

int console_caught_signal(void) {
  return caught;
}

/* Here the exit status says it all. */
void console_die_of_caught_signal(void) {}

/* A pipe shows that its reader has gone only when a write fails, and mostly with EINVAL. */
void console_die_if_unread(int error) {
  enum { AS_OF_SIGPIPE = 128 + 13 };
  if ((error != EPIPE && error != EINVAL) || GetFileType(handle_of(stdout)) != FILE_TYPE_PIPE)
    return;
  release_screen(&screen);
  _Exit(AS_OF_SIGPIPE);
}
