#include "cli/results.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"

static void report_comparison(nq_status status, const nq_result *result) {
  const int n = result->n;
  char count[NQ_DECIMAL_SIZE];
  char expected[NQ_DECIMAL_SIZE];
  nq_to_decimal(result->count, count);
  nq_to_decimal(result->expected, expected);
  static const char advice[] = "run 'nqueens selftest --seconds 60' to test this machine";
  if (result->reference == NQ_REFERENCE_REPORTED)
    complain("note: this %s the unconfirmed report of %s for n=%d",
             strcmp(count, expected) == 0 ? "agrees with" : "DIFFERS from", expected, n);
  else if (status != NQ_ERROR_MISMATCH || !result->reference || strcmp(count, expected) == 0)
    return;
  else if (result->reference == NQ_REFERENCE_ESTIMATE)
    complain("n=%d: the total is %s, but a sample puts it near %.3g; %s", n, count,
             strtod(expected, NULL), "some records are wrong, and 'nqueens audit' may find them");
  else if (result->reference == NQ_REFERENCE_OTHER_ENGINE)
    complain("n=%d: join counted %s but backtrack counted %s; %s", n, count, expected, advice);
  else if (result->reference == NQ_REFERENCE_MULTIPLE_OF_8)
    complain("n=%d: the symmetries fix %s solutions in all, not a multiple of 8 like %s; %s", n,
             count, expected, advice);
  else
    complain("n=%d: counted %s but the published value is %s; %s", n, count, expected, advice);
}

static json_t *count_json(const arguments *arguments, const nq_result *result, count_label label) {
  char count[NQ_DECIMAL_SIZE];
  json_t *object = json_pack(
      "{si ss? sb sb sb ss sI ss? si sf sf sf sI sI sb}", "n", result->n, "count",
      result->complete ? nq_to_decimal(result->count, count) : NULL, "complete", result->complete,
      "unique", GIVEN(arguments, UNIQUE), "double_check", GIVEN(arguments, DOUBLE_CHECK), "engine",
      nq_engine_name(result->engine), "split", (json_int_t)result->split, "kernel",
      result->kernel ? nq_kernel_name(result->kernel) : NULL, "threads", result->threads, "seconds",
      result->seconds, "cpu_seconds", result->cpu_seconds, "busy_seconds", result->busy_seconds,
      "chunks", (json_int_t)result->chunks, "steals", (json_int_t)result->steals, "resumed",
      result->chunks_resumed > 0);
  json_t *journal =
      !result->chunks_needed || label.fields
          ? json_object()
          : json_pack("{sI sI sI sf}", "chunks_added", (json_int_t)result->chunks_added,
                      "chunks_recorded", (json_int_t)result->chunks_recorded, "chunks_needed",
                      (json_int_t)result->chunks_needed, "recorded_seconds",
                      result->recorded_seconds);
  bool whole = json_object_update(object, journal) == 0 &&
               (!label.fields || json_object_update(object, label.fields) == 0);
  json_decref(journal);
  if (whole) return object;
  json_decref(object);
  return NULL;
}

static void report_checkpoint(const char *path, nq_status status, const nq_result *result) {
  char took[QUANTITY_SIZE];
  char total[QUANTITY_SIZE];
  duration_text(result->recorded_seconds, total);
  if (status == NQ_OK && result->chunks_added == 0) {
    complain("%s was already finished, so nothing was recounted; its chunks took %s in all", path,
             total);
    return;
  }
  complain("%s: added %" PRIu64 " chunk%s in %s, and has %" PRIu64 " of %" PRIu64
           "; the journal's chunks took %s in all",
           path, result->chunks_added, plural(result->chunks_added),
           duration_text(result->seconds, took), result->chunks_recorded, result->chunks_needed,
           total);
  if (status == NQ_STOPPED && result->chunks_added == 0)
    complain(
        "warning: this run was too short to finish a chunk, so repeating it makes no progress");
}

int explain_result(watch *watch, nq_status status, const nq_result *result) {
  int exit_status = watch_end(watch, (outcome){status, result->warnings, result->threads,
                                               result->least_memory, result->message});
  report_comparison(status, result);
  return exit_status;
}

void report_time(const arguments *arguments, const nq_result *result) {
  if (!GIVEN(arguments, TIME)) return;
  (void)fprintf(stderr, "Seconds: %.3f\n", result->seconds);
  if (result->chunks_resumed)
    (void)fprintf(stderr, "Resumed: that time leaves out %" PRIu64 " chunk%s of earlier runs\n",
                  result->chunks_resumed, plural(result->chunks_resumed));
}

int report_count(const arguments *arguments, watch *watch, nq_status status,
                 const nq_result *result, count_label label) {
  int exit_status = explain_result(watch, status, result);
  bool ran = status == NQ_OK || status == NQ_STOPPED || status == NQ_ERROR_MISMATCH ||
             status == NQ_INCOMPLETE;
  if (ran && watch->options.checkpoint && result->chunks_needed)
    report_checkpoint(watch->options.checkpoint, status, result);
  char count[NQ_DECIMAL_SIZE];
  if (ran && GIVEN(arguments, JSON)) {
    print_json(count_json(arguments, result, label));
  } else if (result->complete) {
    if (label.name_size) print("%d ", result->n);
    print("%s\n", nq_to_decimal(result->count, count));
  }
  json_decref(label.fields);
  if (!output_written() && status == NQ_OK) exit_status = EXIT_SYSTEM;
  if (ran) report_time(arguments, result);
  return exit_status;
}
