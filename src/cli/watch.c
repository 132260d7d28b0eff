#include "cli/watch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output/background.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/terminal.h"
#include "cli/output/wording.h"
#include "platform/console.h"

static void clear_bar(watch *watch) {
  if (watch->bar_drawn) (void)fputs("\r\033[K", stderr);
  watch->bar_drawn = false;
}

/* A line that wraps could not be drawn over, so the bar gives way on a narrow terminal. */
static void draw_bar(watch *watch, double fraction, const char *status) {
  enum { WIDTH = 30 };
  const int columns = console_columns() ? console_columns() : 80;
  if (columns > WIDTH + 3 + (int)strlen(status)) {
    char bar[WIDTH + 1] = "";
    for (int i = 0; i < WIDTH; i++) bar[i] = i < (int)(fraction * WIDTH) ? '#' : '-';
    (void)fprintf(stderr, "\r[%s] %s\033[K", bar, status);
  } else {
    (void)fprintf(stderr, "\r%.*s\033[K", columns - 1, status);
  }
  watch->bar_drawn = true;
}

/* What the background thread gets. Only that thread touches the bar until the watch ends. */
typedef struct {
  watch *watch;
  nq_progress progress;
} report;

static void show(const void *message) {
  watch *watch = ((const report *)message)->watch;
  const nq_progress *progress = &((const report *)message)->progress;
  char status[96] = "";
  char left[QUANTITY_SIZE];
  int length = watch->n ? snprintf(status, sizeof status, "n=%d: ", watch->n) : 0;
  length += snprintf(status + length, sizeof status - length, "%.1f%%", 100 * progress->fraction);
  if (progress->seconds_left >= 0)
    (void)snprintf(status + length, sizeof status - length, ", %s left",
                   duration_text(progress->seconds_left, left));
  if (watch->style == SHOW_BAR)
    draw_bar(watch, progress->fraction, status);
  else
    (void)fprintf(stderr, "%s\n", status);
}

static void advise_on_long_count(const watch *watch) {
  nq_uint128 known;
  char count[NQ_DECIMAL_SIZE];
  const nq_reference reference = nq_known_count(watch->n, watch->options.unique, &known);
  complain("'nqueens estimate %d' gives the count roughly, and a better time", watch->n);
  if (reference)
    complain("the %s value is %s", reference == NQ_REFERENCE_REPORTED ? "reported" : "published",
             nq_to_decimal(known, count));
}

static void warn_of_long_run(const void *message) {
  watch *watch = ((const report *)message)->watch;
  const nq_progress *progress = &((const report *)message)->progress;
  char left[QUANTITY_SIZE];
  char part[64] = "";
  if (watch->options.shards)
    (void)snprintf(part, sizeof part, "shard %u/%u of ", watch->options.shard,
                   watch->options.shards);
  clear_bar(watch);
  complain("%s%s%sn=%d will take roughly %s here; Ctrl-C stops it",
           progress->fraction > 0.01 ? "the rest of " : "", part,
           watch->options.chunk_ranges || watch->is_part ? "this part of " : "", watch->n,
           duration_text(progress->seconds_left, left));
  if (watch->is_plain_count) advise_on_long_count(watch);
}

/* To start again costs the time so far, so that must be a small part of what a journal saves. */
static bool deserves_journal(const nq_progress *progress) {
  const double left = progress->seconds_left;
  return progress->seconds + left > LONG_COUNT_SECONDS &&
         (left > LONG_COUNT_SECONDS || progress->seconds < left / 10);
}

static int on_progress(const nq_progress *of_call, void *user) {
  watch *watch = user;
  nq_progress whole = *of_call;
  if (watch->call_share > 0) {
    whole.fraction = watch->earlier_share + watch->call_share * of_call->fraction;
    whole.seconds += watch->earlier_seconds;
    whole.seconds_left = watch->earlier_share > 0 ? whole.seconds * (1 / whole.fraction - 1)
                                                  : of_call->seconds_left / watch->call_share;
  }
  const nq_progress *progress = &whole;
  if (!watch->streams) console_catch_signals();
  if (watch->streams && !keep_output_moving()) return 1;
  watch->fraction = progress->fraction;
  if (watch->stops_if_long && deserves_journal(progress)) return watch->is_long = true;
  const report posted = {watch, whole};
  if (watch->warn_if_long && progress->seconds_left >= 3600) {
    post_job(warn_of_long_run, &posted, sizeof posted);
    watch->warn_if_long = false;
  }
  if (watch->style != SHOW_NOTHING && progress->seconds >= watch->next_shown &&
      jobs_waiting() < 4) {
    post_job(show, &posted, sizeof posted);
    /* Lines grow rarer, so that a log of days stays small. */
    if (watch->style == SHOW_LINES)
      watch->next_shown = progress->seconds + fmin(fmax(progress->seconds / 10, 1), 600);
  }
  return console_caught_signal();
}

/* A binding by srun or mpirun can leave most of an allocation idle. */
static void warn_of_idle_grant(void) {
  static bool checked;
  const char *granted = getenv("SLURM_CPUS_PER_TASK");
  const char *tasks = getenv("SLURM_NTASKS");
  if (!granted && (!tasks || strcmp(tasks, "1") == 0)) granted = getenv("SLURM_CPUS_ON_NODE");
  nq_info info;
  if (!checked && granted && nq_get_info(&info) == NQ_OK && strtol(granted, NULL, 10) > info.cpus)
    complain("warning: Slurm grants %ld CPUs, but this process may use only %d; check the binding",
             strtol(granted, NULL, 10), info.cpus);
  checked = true;
}

void watch_begin(watch *watch, const arguments *arguments, int n) {
  warn_of_idle_grant();
  *watch = (struct watch){.options = arguments->library, .n = n};
  watch->options.time_limit = seconds_left_of(arguments);
  watch->options.progress = on_progress;
  watch->options.user = watch;
  watch->next_shown = GIVEN(arguments, PROGRESS) ? 0 : 1;
  if (GIVEN(arguments, PROGRESS) || (console_is_terminal(stderr) && !GIVEN(arguments, NO_PROGRESS)))
    watch->style = takes_escapes(stderr) ? SHOW_BAR : SHOW_LINES;
}

static void report_warnings(outcome outcome) {
  /* A range would repeat them for every size. */
  static unsigned told;
  unsigned fresh = outcome.warnings & ~told;
  told |= fresh;
  if (fresh & NQ_WARNING_FEWER_THREADS)
    complain("warning: fewer threads started than were asked for (%d); the result is not affected",
             outcome.threads);
  if (fresh & NQ_WARNING_NOT_BOUND)
    complain("warning: threads could not be bound to CPUs; the result is not affected");
  if (outcome.warnings & NQ_WARNING_JOURNAL_FAILED)
    complain("warning: the count went on without its journal: %s", outcome.message);
}

static void report_memory_limit(const watch *watch, uint64_t least_memory) {
  char needed[QUANTITY_SIZE] = "more memory";
  if (least_memory) bytes_text((double)least_memory, needed);
  bool own_limit = watch->options.memory && (!least_memory || least_memory > watch->options.memory);
  complain("this job needs %s, which %s does not allow; raise it or use fewer threads", needed,
           own_limit ? "--memory" : "the memory of the machine or its cgroup");
}

void watch_pause(watch *watch) {
  finish_jobs();
  clear_bar(watch);
}

int watch_end(watch *watch, outcome outcome) {
  watch_pause(watch);
  report_warnings(outcome);
  const char *message = outcome.message && *outcome.message ? outcome.message : NULL;
  switch (outcome.status) {
    case NQ_OK:
      return EXIT_SUCCESS;
    case NQ_ERROR_MISMATCH:
      if (message) relay("", message);
      return EXIT_MISMATCH;
    case NQ_STOPPED:
      complain("%s at %.1f%%, so %s%s",
               console_caught_signal() ? "interrupted" : "the time limit passed",
               100 * watch->fraction,
               watch->if_stopped ? watch->if_stopped
               : watch->streams  ? "the list is incomplete"
                                 : "there is no result",
               watch->options.checkpoint ? " yet; the same command resumes" : "");
      return console_caught_signal() ? EXIT_SIGNAL + console_caught_signal() : EXIT_INCOMPLETE;
    case NQ_ERROR_MEMORY_LIMIT:
      report_memory_limit(watch, outcome.least_memory);
      return EXIT_USAGE;
    case NQ_ERROR_MEMORY:
      complain("out of memory; try fewer threads, or --memory with what is really free");
      return EXIT_SYSTEM;
    case NQ_ERROR_ARGUMENT:
      relay("", message ? message : nq_status_text(outcome.status));
      return EXIT_USAGE;
    default:
      relay("", message ? message : nq_status_text(outcome.status));
      if (outcome.status == NQ_NO_SOLUTION) return EXIT_NO;
      if (outcome.status == NQ_INCOMPLETE) return EXIT_INCOMPLETE;
      return outcome.status == NQ_ERROR_IO ? EXIT_SYSTEM : EXIT_USAGE;
  }
}
