#include "cli/counting.h"

#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

static void report_comparison(nq_status status, const nq_result *result, int n) {
  char count[NQ_DECIMAL_SIZE];
  char expected[NQ_DECIMAL_SIZE];
  nq_to_decimal(result->count, count);
  nq_to_decimal(result->expected, expected);
  static const char advice[] = "run 'nqueens selftest --seconds 60' to test this machine";
  if (result->reference == NQ_REFERENCE_REPORTED)
    complain("note: this %s the unconfirmed report of %s for n=%d",
             strcmp(count, expected) == 0 ? "agrees with" : "DIFFERS from", expected, n);
  else if (status != NQ_ERROR_MISMATCH)
    return;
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
      "{si ss? sb sb sb ss ss si sf sf sf sI sI}", "n", label.n, "count",
      result->complete ? nq_to_decimal(result->count, count) : NULL, "complete", result->complete,
      "unique", GIVEN(arguments, UNIQUE), "double_check", GIVEN(arguments, DOUBLE_CHECK), "engine",
      nq_engine_name(result->engine), "kernel", nq_kernel_name(result->kernel), "threads",
      result->threads, "seconds", result->seconds, "cpu_seconds", result->cpu_seconds,
      "busy_seconds", result->busy_seconds, "chunks", (json_int_t)result->chunks, "steals",
      (json_int_t)result->steals);
  if (!label.fields || json_object_update(object, label.fields) == 0) return object;
  json_decref(object);
  return NULL;
}

int report_count(const arguments *arguments, watch *watch, nq_status status,
                 const nq_result *result, count_label label) {
  int exit_status =
      watch_end(watch, (outcome){status, result->warnings, result->threads, result->least_memory});
  report_comparison(status, result, label.n);
  bool ran = status == NQ_OK || status == NQ_STOPPED || status == NQ_ERROR_MISMATCH;
  char count[NQ_DECIMAL_SIZE];
  if (ran && GIVEN(arguments, JSON)) {
    print_json(count_json(arguments, result, label));
  } else if (status == NQ_OK) {
    if (label.name_size) print("%d ", label.n);
    print("%s\n", nq_to_decimal(result->count, count));
  }
  json_decref(label.fields);
  if (!output_written() && status == NQ_OK) exit_status = EXIT_SYSTEM;
  if (ran && GIVEN(arguments, TIME)) (void)fprintf(stderr, "Seconds: %.3f\n", result->seconds);
  return exit_status;
}
