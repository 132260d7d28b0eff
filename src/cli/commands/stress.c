#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/results.h"

static void log_second(double seconds, double rate, void *user) {
  const arguments *arguments = user;
  if (GIVEN(arguments, JSON))
    print_json(json_pack("{ss sf sf}", "kind", "second", "seconds", seconds, "solutions_per_second",
                         rate));
  else if (GIVEN(arguments, CSV))
    print("second,%.2f,,,%.6g\r\n", seconds, rate);
  else
    print("%6.0f s %12.1f million solutions a second\n", seconds, rate / 1e6);
  keep_output_moving();
}

static json_t *summary_json(const nq_result *result, const nq_thread_rate *threads, double rate,
                            nq_status status) {
  json_t *cores = json_array();
  for (int i = 0; i < result->threads; i++)
    cores = json_append(
        cores, json_pack("{si so sI sf}", "thread", i, "cpu",
                         threads[i].cpu < 0 ? json_null() : json_integer(threads[i].cpu), "counts",
                         (json_int_t)threads[i].counts, "solutions_per_second",
                         threads[i].solutions_per_second));
  return json_pack("{ss sb sb si ss ss si sf sf sf so}", "kind", "total", "passed",
                   status != NQ_ERROR_MISMATCH, "complete", status == NQ_OK, "n", result->n,
                   "engine", nq_engine_name(result->engine), "kernel",
                   nq_kernel_name(result->kernel), "threads", result->threads, "seconds",
                   result->seconds, "busy_seconds", result->busy_seconds, "solutions_per_second",
                   rate, "cores", cores);
}

static void print_summary(const nq_result *result, const nq_thread_rate *threads, double rate,
                          bool as_csv) {
  uint64_t counts = 0;
  if (!as_csv) print("\nThread   CPU    Counts  Million solutions a second  Against the mean\n");
  for (int i = 0; i < result->threads; i++) {
    const double own = threads[i].solutions_per_second;
    counts += threads[i].counts;
    if (as_csv)
      print("thread,%.2f,%d,%d,%.6g\r\n", result->seconds, i, threads[i].cpu, own);
    else
      print("%6d %5d %9" PRIu64 " %27.1f %16.0f%%\n", i, threads[i].cpu, threads[i].counts,
            own / 1e6, rate > 0 ? 100 * own * result->threads / rate : 0);
  }
  if (as_csv)
    print("total,%.2f,,,%.6g\r\n", result->seconds, rate);
  else
    print("\n%" PRIu64
          " right counts of n=%d (%s, %s) in %.1f seconds: %.1f million solutions a second\n",
          counts, result->n, nq_engine_name(result->engine), nq_kernel_name(result->kernel),
          result->seconds, rate / 1e6);
}

static int run(const arguments *arguments) {
  static nq_thread_rate threads[NQ_MAX_THREADS];
  watch watch;
  watch_begin(&watch, arguments, 0);
  watch.style = SHOW_NOTHING;
  watch.if_stopped = "this is the result until then";
  const nq_rate_options options = {.seconds = GIVEN(arguments, SECONDS) ? arguments->seconds : 60,
                                   .each_second = log_second,
                                   .user = (void *)arguments,
                                   .threads = threads};
  if (GIVEN(arguments, CSV)) print("kind,seconds,thread,cpu,solutions_per_second\r\n");
  nq_result result;
  double rate = 0;
  /* Each takes a fraction of a second, so that every second has some. */
  const int n = watch.options.engine == NQ_ENGINE_BACKTRACK ? 15 : 17;
  const nq_status status = nq_measure_rate(n, &options, &watch.options, &result, &rate);
  const int exit_status = explain_result(&watch, status, &result);
  if (status != NQ_OK && status != NQ_STOPPED && status != NQ_ERROR_MISMATCH) return exit_status;
  if (GIVEN(arguments, JSON))
    print_json(summary_json(&result, threads, rate, status));
  else
    print_summary(&result, threads, rate, GIVEN(arguments, CSV));
  return exit_status;
}

const command stress_command = {
    .name = "stress",
    .summary = "load every core with checked work, and log its speed",
    .usage = "",
    .details =
        "Keeps every thread counting for 60 seconds by default, and checks each count. It logs\n"
        "the throughput once a second, and at the end that of each core. A wrong count is status "
        "5.\n",
    .example = "  $ nqueens stress --seconds 30m --csv > throughput.csv\n",
    .options = TAKES(THREADS) | TAKES(BIND) | TAKES(MEMORY) | TAKES(JSON) | TAKES(CSV) |
               TAKES(ENGINE) | TAKES(KERNEL) | TAKES(SECONDS),
    .run = run};
