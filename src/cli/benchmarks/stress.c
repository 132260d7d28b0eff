#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cli/benchmarks/conditions.h"
#include "cli/benchmarks/sensors.h"
#include "cli/command.h"
#include "cli/output/background.h"
#include "cli/output/chart.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/warning_list.h"
#include "cli/output/wording.h"
#include "cli/results.h"

enum { MOST_POINTS = 512 };

/* For the plot, each point is the mean of `span` seconds. That doubles whenever they run out. */
typedef struct {
  const arguments *arguments;
  struct {
    double seconds, rate, count;
  } sums[MOST_POINTS];
  size_t logged, span;
} speed_log;

static void keep_second(speed_log *log, double seconds, double rate) {
  if (log->logged == log->span * MOST_POINTS) {
    for (size_t i = 1; i < MOST_POINTS; i++) {
      log->sums[i / 2].seconds += log->sums[i].seconds;
      log->sums[i / 2].rate += log->sums[i].rate;
      log->sums[i / 2].count += log->sums[i].count;
      log->sums[i].seconds = log->sums[i].rate = log->sums[i].count = 0;
    }
    log->span *= 2;
  }
  const size_t point = log->logged++ / log->span;
  log->sums[point].seconds += seconds;
  log->sums[point].rate += rate / 1e6;
  log->sums[point].count++;
}

typedef struct {
  const speed_log *log;
  double seconds, rate;
  uint64_t date;
} second;

static void print_second(const void *message) {
  const second *s = message;
  const speed_log *log = s->log;
  const double seconds = s->seconds;
  const double rate = s->rate;
  char now[QUANTITY_SIZE];
  date_text(s->date, now);
  /* Once this has fallen behind, the sensors would tell of another second. */
  const double megahertz = jobs_waiting() > 1 ? NAN : cpu_megahertz("");
  const double celsius = jobs_waiting() > 1 ? NAN : cpu_celsius("");
  if (GIVEN(log->arguments, JSON)) {
    print_json(json_pack("{ss sf sf ss so so}", "kind", "second", "seconds", seconds,
                         "solutions_per_second", rate, "time", now, "megahertz",
                         real_json(megahertz), "celsius", real_json(celsius)));
  } else if (GIVEN(log->arguments, CSV)) {
    print("second,%.2f,,,%.6g,%s", seconds, rate, now);
    print_csv_number(megahertz);
    print_csv_number(celsius);
    print("\r\n");
  } else {
    print("%6.0f s %12.1f million solutions a second  %s", seconds, rate / 1e6, now);
    if (isfinite(megahertz)) print("  %.0f MHz", megahertz);
    if (isfinite(celsius)) print("  %.0f C", celsius);
    print("\n");
  }
  keep_output_moving();
}

static void log_second(double seconds, double rate, void *log) {
  keep_second(log, seconds, rate);
  post_job(print_second, &(second){log, seconds, rate, time(NULL)}, sizeof(second));
}

static bool write_plot(const speed_log *log, const nq_result *result, const nq_info *machine,
                       const warning_list *warnings) {
  char subtitle[256];
  char caption[64];
  (void)snprintf(subtitle, sizeof subtitle, "%s; nqueens %s, %s on %d thread%s, kernel %s",
                 *machine->cpu ? machine->cpu : "An unknown CPU", nq_version(),
                 nq_engine_name(result->engine), result->threads, plural(result->threads),
                 nq_kernel_name(result->kernel));
  (void)snprintf(caption, sizeof caption, "Measured: each point is the mean of %zu s", log->span);
  const size_t points = (log->logged + log->span - 1) / log->span;
  chart_panel panel = {{"Seconds", 0, fmax(result->seconds, 1), .log_base = 0},
                       {"Million solutions a second", 0, 1, .log_base = 0},
                       0,
                       1};
  for (size_t i = 0; i < points; i++)
    panel.y.most = fmax(panel.y.most, 1.1 * log->sums[i].rate / log->sums[i].count);
  const char *path = log->arguments->report;
  if (!begin_chart(
          path, (chart_texts){"Throughput against time", subtitle, caption, .warnings = warnings}))
    return false;
  draw_axes(&panel);
  double last_x = 0;
  double last_y = 0;
  for (size_t i = 0; i < points; i++) {
    const double x = log->sums[i].seconds / log->sums[i].count;
    const double y = log->sums[i].rate / log->sums[i].count;
    if (i > 0) draw_line(&panel, last_x, last_y, x, y, BLUE, false);
    if (points <= 60) draw_point(&panel, x, (nq_interval){y, y, y}, BLUE);
    last_x = x;
    last_y = y;
  }
  return end_chart(path);
}

static json_t *summary_json(const nq_result *result, const nq_thread_rate *threads, double rate,
                            nq_status status, const warning_list *warnings) {
  json_t *cores = json_array();
  for (int i = 0; i < result->threads; i++)
    cores = json_append(
        cores, json_pack("{si so sI sf}", "thread", i, "cpu",
                         threads[i].cpu < 0 ? json_null() : json_integer(threads[i].cpu), "counts",
                         (json_int_t)threads[i].counts, "solutions_per_second",
                         threads[i].solutions_per_second));
  return json_pack("{ss sb sb si ss ss si sf sf sf so so}", "kind", "total", "passed",
                   status != NQ_ERROR_MISMATCH && rate > 0, "complete", status == NQ_OK, "n",
                   result->n, "engine", nq_engine_name(result->engine), "kernel",
                   nq_kernel_name(result->kernel), "threads", result->threads, "seconds",
                   result->seconds, "busy_seconds", result->busy_seconds, "solutions_per_second",
                   rate, "cores", cores, "warnings", warnings_json(warnings));
}

static void print_summary(const nq_result *result, const nq_thread_rate *threads, double rate,
                          bool as_csv) {
  uint64_t counts = 0;
  if (!as_csv) print("\nThread   CPU    Counts  Million solutions a second  Against the mean\n");
  for (int i = 0; i < result->threads; i++) {
    const double own = threads[i].solutions_per_second;
    counts += threads[i].counts;
    if (as_csv)
      print("thread,%.2f,%d,%d,%.6g,,,\r\n", result->seconds, i, threads[i].cpu, own);
    else
      print("%6d %5d %9" PRIu64 " %27.1f %16.0f%%\n", i, threads[i].cpu, threads[i].counts,
            own / 1e6, rate > 0 ? 100 * own * result->threads / rate : 0);
  }
  if (as_csv)
    print("total,%.2f,,,%.6g,,,\r\n", result->seconds, rate);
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
  speed_log log = {.arguments = arguments, .span = 1};
  const nq_rate_options options = {.seconds = GIVEN(arguments, SECONDS) ? arguments->seconds : 60,
                                   .finish_one = 1,
                                   .each_second = log_second,
                                   .user = &log,
                                   .threads = threads};
  if (GIVEN(arguments, CSV))
    print("kind,seconds,thread,cpu,solutions_per_second,time,megahertz,celsius\r\n");
  nq_result result;
  double rate = 0;
  /* Each takes a fraction of a second, so that every second has some. */
  const int n = watch.options.engine == NQ_ENGINE_BACKTRACK ? 15 : 17;
  const uint64_t throttles = thermal_throttles("");
  const nq_status status = nq_measure_rate(n, &options, &watch.options, &result, &rate);
  nq_info machine;
  nq_get_info(&machine);
  const bool has_cpus = result.threads <= machine.cpus && result.busy_seconds > 0;
  const run_conditions conditions = {result.threads,
                                     has_cpus ? 1 - result.cpu_seconds / result.busy_seconds : 0,
                                     thermal_throttles("") > throttles, result.warnings};
  warning_list warnings = {0};
  warn_of_conditions(&warnings, conditions, &machine);
  result.warnings = 0;
  const int exit_status = explain_result(&watch, status, &result);
  if (status != NQ_OK && status != NQ_STOPPED && status != NQ_ERROR_MISMATCH) return exit_status;
  if (GIVEN(arguments, JSON))
    print_json(summary_json(&result, threads, rate, status, &warnings));
  else
    print_summary(&result, threads, rate, GIVEN(arguments, CSV));
  int reported = report_warning_list(&warnings, arguments);
  if (arguments->report && !write_plot(&log, &result, &machine, &warnings)) reported = EXIT_SYSTEM;
  return exit_status == EXIT_SUCCESS ? reported : exit_status;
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
               TAKES(ENGINE) | TAKES(KERNEL) | TAKES(SECONDS) | TAKES(STRICT) | TAKES(PLOT),
    .run = run};
