/* The terminal, the arguments and the signals. Only the programs link this, and not the library. */
#ifndef NQ_PLATFORM_CONSOLE_H
#define NQ_PLATFORM_CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

/* What people type to end their input, such as "Ctrl-D". */
extern const char console_end_of_input[];

/* False where a program has to expand *.journal itself. */
extern const bool console_expands_wildcards;

/* Comes first. Afterwards the arguments and the output are UTF-8, and a limit on the size of files
 * fails a write as a full disk does. False if memory is short. */
bool console_open(int *argc, char ***argv);

/* The folder in which programs keep their state for this user: $XDG_STATE_HOME, or else the
 * system's usual place. False if there is none, or its name does not fit. */
bool console_state_folder(char *path, size_t size);

bool console_is_terminal(FILE *stream);
bool console_takes_escapes(FILE *stream);

/* Of standard error's terminal, or 0 if that is unknown. */
int console_columns(void);

/* From now on, Ctrl-C and a request to end are only noted, as SIGINT and SIGTERM. */
void console_catch_signals(void);
/* 0 until one comes. */
int console_caught_signal(void);

/* Ends the process as that signal would have, where a parent can tell the difference. */
void console_die_of_caught_signal(void);

/* Ends the process as SIGPIPE does, if the reader of standard output has gone. `error` is the errno
 * of a failed write, or else 0. */
void console_die_if_unread(int error);

#endif
