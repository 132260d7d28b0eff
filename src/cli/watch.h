/* Watches one call of the library: shows progress, stops it on a signal, and explains how it ended.
 */
#ifndef NQ_CLI_WATCH_H
#define NQ_CLI_WATCH_H

#include "cli/arguments/arguments.h"

/* A count that is forecast to take longer keeps a journal by default. */
enum { LONG_COUNT_SECONDS = 300 };

typedef struct watch {
  nq_options options; /* for the call; they point back to this struct */
  enum { SHOW_NOTHING, SHOW_LINES, SHOW_BAR } style;
  int n; /* the size that progress names, or 0 */
  bool warn_if_long, is_part;
  bool is_plain_count;         /* of the empty board, so there is advice to go with that warning */
  const char *if_stopped;      /* what a stop means, if not "there is no result" */
  bool streams;                /* results are printed as they come, and there is nothing to save */
  bool stops_if_long, is_long; /* the first asks to stop a long count, and the second tells of it */
  bool bar_drawn;
  double next_shown, fraction;
  /* For several calls under one watch. Shares are of all their work. */
  double call_share, earlier_share, earlier_seconds;
} watch;

/* From the first report of progress, SIGINT and SIGTERM stop the library instead of the process.
 * Until then there is nothing to save, and a read that blocks must not hold them up. */
void watch_begin(watch *watch, const arguments *arguments, int n);

/* Between two calls: waits for the progress to be shown and clears the bar, so that a message can
 * follow. */
void watch_pause(watch *watch);

typedef struct {
  nq_status status;
  unsigned warnings;
  int threads;
  uint64_t least_memory; /* 0 if unknown */
  const char *message;   /* may be NULL or empty */
} outcome;

/* Clears the bar, reports warnings and any failure but a mismatch that has no message, and returns
 * the exit status. */
int watch_end(watch *watch, outcome outcome);

#endif
