#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/arguments/values.h"
#include "cli/benchmarks/environment.h"
#include "cli/benchmarks/scale/plot.h"
#include "cli/benchmarks/scale/report.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/results.h"

typedef struct {
  int n;
  nq_engine engine;
  bool weak;
  int split;
} workload;

static void name_workload(workload w, char id[WORKLOAD_ID_SIZE]) {
  (void)snprintf(id, WORKLOAD_ID_SIZE, "%s-%d%s-v%d", nq_engine_name(w.engine), w.n,
                 w.weak ? "-weak" : "", w.split);
}

static bool find_workload(const char *id, workload *found) {
  for (int i = 0; i < 4 * NQ_MAX_WORKLOAD_N * NQ_MAX_SPLIT; i++) {
    const workload w = {1 + i / 4 / NQ_MAX_SPLIT, i % 2 ? NQ_ENGINE_BACKTRACK : NQ_ENGINE_JOIN,
                        i / 2 % 2, 1 + i / 4 % NQ_MAX_SPLIT};
    char name[WORKLOAD_ID_SIZE];
    name_workload(w, name);
    if (strcmp(name, id) != 0 || (w.engine == NQ_ENGINE_BACKTRACK && w.split > 1)) continue;
    *found = (workload){w.n, w.engine, w.weak || found->weak, w.split};
    return true;
  }
  complain(
      "unknown workload '%s'; there are join-N-v1 to join-N-v%d, and backtrack-N-v1, for N up to "
      "%d",
      id, NQ_MAX_SPLIT, NQ_MAX_WORKLOAD_N);
  return false;
}

/* Leaves n at 0 if the machine is to choose. */
static bool choose_workload(const arguments *arguments, workload *w) {
  *w = (workload){.engine = arguments->library.engine ? arguments->library.engine : NQ_ENGINE_JOIN,
                  .weak = GIVEN(arguments, WEAK),
                  .split = arguments->library.engine == NQ_ENGINE_BACKTRACK ? 1 : NQ_MAX_SPLIT};
  if (arguments->operand_count == 0)
    return !arguments->workload || find_workload(arguments->workload, w);
  if (arguments->workload) {
    complain("a workload names its size, so '%s' does not apply", arguments->operands[0]);
    return false;
  }
  uint64_t n = 0;
  const bool valid = parse_integer("a size whose count can be checked", arguments->operands[0], 1,
                                   NQ_MAX_WORKLOAD_N, &n);
  w->n = (int)n;
  return valid;
}

/* The first point owns every run's samples. */
static nq_status plan_points(const arguments *arguments, workload *w, scaling_series *series) {
  nq_options options = {.engine = w->engine, .kernel = arguments->library.kernel};
  int threads[NQ_MAX_THREADS];
  int count = 0;
  for (int t = 1; t <= NQ_MAX_THREADS; t++)
    if (arguments->thread_list[t]) options.threads = threads[count++] = t;
  nq_scaling suggested;
  const nq_status status = nq_suggest_scaling(w->weak, &options, &suggested);
  if (status != NQ_OK) return status;
  if (w->n == 0) w->n = suggested.n;
  series->marks = suggested;
  series->point_count = count ? count : suggested.thread_counts;
  series->points = calloc(series->point_count, sizeof *series->points);
  if (!series->points) return NQ_ERROR_MEMORY;
  sample *samples = calloc((size_t)series->point_count * series->repeat, sizeof *samples);
  if (!samples) return NQ_ERROR_MEMORY;
  series->points[0].samples = samples;
  for (int i = 0; i < series->point_count; i++)
    series->points[i] = (scaling_point){.threads = count ? threads[i] : suggested.threads[i],
                                        .samples = samples + (size_t)i * series->repeat};
  return NQ_OK;
}

static double relative_time(const scaling_series *series, const scaling_point *point) {
  return series->weak ? 1 : 1.0 / point->threads;
}

/* A negative repetition is a warm-up, and leaves no sample. */
static nq_status time_run(scaling_series *series, workload w, scaling_point *point, int repetition,
                          double total_time, watch *watch) {
  watch->call_share = relative_time(series, point) / total_time;
  watch->options.threads = point->threads;
  nq_timing timing;
  const nq_status status =
      nq_time_workload(w.n, w.weak ? point->threads : 1, &watch->options, &timing);
  const nq_result *result = &timing.result;
  watch->earlier_share += watch->call_share;
  watch->earlier_seconds += result->seconds;
  series->last = *result;
  series->conditions.library_warnings |= result->warnings;
  /* The series has its own words for them. */
  series->last.warnings = 0;
  if (repetition < 0) return status;
  point->samples[repetition] =
      (sample){result->seconds, result->cpu_seconds, result->busy_seconds, result->steals};
  for (size_t i = 0; i < sizeof point->cpus / sizeof *point->cpus; i++)
    point->cpus[i] |= timing.cpus[i];
  return status;
}

/* Rounds go up and down by turns, so that a drift in speed falls on every thread count alike. The
 * warm-up has the most threads, and so is also the first to fail for want of memory. */
static nq_status measure(scaling_series *series, workload w, watch *watch) {
  const int count = series->point_count;
  double total_time = relative_time(series, &series->points[count - 1]);
  for (int i = 0; i < count; i++)
    total_time += series->repeat * relative_time(series, &series->points[i]);
  watch->options.engine = w.engine;
  watch->options.split = w.split;
  const uint64_t throttles = thermal_throttles();
  nq_status status = time_run(series, w, &series->points[count - 1], -1, total_time, watch);
  for (int round = 0; round < series->repeat; round++)
    for (int i = 0; i < count && status == NQ_OK; i++)
      status = time_run(series, w, &series->points[round % 2 ? count - 1 - i : i], round,
                        total_time, watch);
  series->conditions.overheated = thermal_throttles() > throttles;
  return status;
}

static int report(const arguments *arguments, const scaling_series *series, json_t *environment,
                  const nq_info *machine) {
  if (GIVEN(arguments, JSON) || GIVEN(arguments, CSV)) {
    json_t *object = series_json(series, environment);
    if (!object) return out_of_memory();
    if (GIVEN(arguments, CSV)) print_csv(object);
    if (GIVEN(arguments, JSON)) print_json(json_incref(object));
    json_decref(object);
  } else {
    print_table(series);
  }
  const int exit_status = report_warning_list(&series->warnings, arguments);
  return !arguments->report || write_scaling_plot(arguments->report, series, machine) ? exit_status
                                                                                      : EXIT_SYSTEM;
}

static int run(const arguments *arguments) {
  nq_info machine;
  nq_get_info(&machine);
  workload w;
  if (!choose_workload(arguments, &w)) return EXIT_USAGE;
  scaling_series series = {
      .weak = w.weak, .bind = arguments->library.bind, .repeat = (int)arguments->repeat};
  /* Before the runs, which would add to the load. */
  json_t *environment = environment_json(&machine);
  nq_status status = json_object_set_new(environment, "command", text_json(arguments->typed)) == 0
                         ? plan_points(arguments, &w, &series)
                         : NQ_ERROR_MEMORY;
  name_workload(w, series.workload);
  watch watch;
  watch_begin(&watch, arguments, w.n);
  watch.warn_if_long = true;
  if (status == NQ_OK) status = measure(&series, w, &watch);
  if (status == NQ_OK && !summarise_series(&series, &machine)) status = NQ_ERROR_MEMORY;
  int exit_status = explain_result(&watch, status, &series.last);
  if (status == NQ_OK) exit_status = report(arguments, &series, environment, &machine);
  if (series.points) free(series.points[0].samples);
  free(series.points);
  json_decref(environment);
  return exit_status;
}

const command scale_command = {
    .name = "scale",
    .summary = "measure how the time falls with more threads",
    .usage = "[N]",
    .details =
        "Times the same checked count on each number of threads, after a warm-up and in\n"
        "interleaved rounds. By default it picks N and the thread counts for this machine.\n",
    .example = "  $ nqueens scale --workload join-20-v3 --threads 1,2,4 --json\n",
    .options = (WORKER_OPTIONS & ~TAKES(THREADS)) | TAKES(THREAD_LIST) | TAKES(ENGINE) |
               TAKES(KERNEL) | TAKES(WORKLOAD) | TAKES(WEAK) | TAKES(REPEAT) | TAKES(STRICT) |
               TAKES(CSV) | TAKES(PLOT),
    .operands = OPTIONAL_ONE,
    .run = run};
