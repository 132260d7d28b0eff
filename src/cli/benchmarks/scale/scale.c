#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/benchmarks/environment.h"
#include "cli/benchmarks/scale/plot.h"
#include "cli/benchmarks/scale/report.h"
#include "cli/benchmarks/scale/workload.h"
#include "cli/benchmarks/sensors.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/timeline.h"
#include "cli/results.h"

/* A series for each choice of a schedule, a binding and a kernel. All have the same thread counts.
 */
typedef struct {
  workload workload;
  scaling_series *series;
  int count, point_count, repeat;
  scaling_point *points;
  sample *samples;
  nq_result last;
  timeline timeline; /* of the first series' last run on the most threads */
  nq_result traced;
} experiment;

static int choices_in(const choice_list *list) {
  return list->count ? list->count : 1;
}

static void choose_settings(const arguments *a, int index, scaling_series *series) {
  const int binds = choices_in(&a->binds);
  const int schedules = choices_in(&a->schedules);
  series->schedule = (nq_schedule)a->schedules.values[index % schedules];
  series->bind = (nq_bind)a->binds.values[index / schedules % binds];
  series->kernel = (nq_kernel)a->kernels.values[index / schedules / binds];
  char name[WORKLOAD_ID_SIZE + 1] = "";
  (void)snprintf(name, sizeof name, "%s%s%s%s%s%s", schedules > 1 ? " " : "",
                 schedules > 1 ? nq_schedule_name(series->schedule) : "", binds > 1 ? " bind " : "",
                 binds > 1 ? nq_bind_name(series->bind) : "", a->kernels.count > 1 ? " " : "",
                 a->kernels.count > 1 ? nq_kernel_name(series->kernel) : "");
  memcpy(series->name, name + 1, WORKLOAD_ID_SIZE);
}

static nq_status plan(const arguments *a, experiment *e) {
  nq_options options = {.engine = e->workload.engine};
  nq_status status = NQ_OK;
  /* This ends on the first kernel, which sizes the workload. */
  for (int i = choices_in(&a->kernels); i-- > 0 && status == NQ_OK;) {
    options.kernel = (nq_kernel)a->kernels.values[i];
    status = nq_check_options(&options, e->last.message);
  }
  int threads[NQ_MAX_THREADS];
  int listed = 0;
  for (int t = 1; t <= NQ_MAX_THREADS; t++)
    if (a->thread_list[t]) options.threads = threads[listed++] = t;
  nq_scaling suggested;
  if (status == NQ_OK) status = nq_suggest_scaling(e->workload.weak, &options, &suggested);
  if (status != NQ_OK) return status;
  if (e->workload.n == 0) e->workload.n = suggested.n;
  const int count = choices_in(&a->schedules) * choices_in(&a->binds) * choices_in(&a->kernels);
  e->point_count = listed ? listed : suggested.thread_counts;
  e->repeat = is_parts(e->workload) && !GIVEN(a, REPEAT) ? 1 : (int)a->repeat;
  const size_t points = (size_t)count * e->point_count;
  e->series = calloc(count, sizeof *e->series);
  e->points = calloc(points, sizeof *e->points);
  e->samples = calloc(points * e->repeat, sizeof *e->samples);
  if (!e->series || !e->points || !e->samples) return NQ_ERROR_MEMORY;
  for (size_t i = 0; i < points; i++)
    e->points[i] =
        (scaling_point){.threads = (listed ? threads : suggested.threads)[i % e->point_count],
                        .samples = e->samples + i * e->repeat};
  for (; e->count < count; e->count++) {
    scaling_series *series = &e->series[e->count];
    *series = (scaling_series){.weak = e->workload.weak,
                               .repeat = e->repeat,
                               .point_count = e->point_count,
                               .points = e->points + (size_t)e->count * e->point_count,
                               .marks = suggested};
    name_workload(e->workload, series->workload);
    choose_settings(a, e->count, series);
  }
  return NQ_OK;
}

static double relative_time(const experiment *e, const scaling_point *point) {
  return e->workload.weak ? 1 : 1.0 / point->threads;
}

/* A record count prepares each tile for many chunks and never runs out of them. So of the workload
 * that stands for one, only the counting is timed. */
static sample sample_of(workload w, const nq_result *r) {
  if (!is_parts(w))
    return (sample){r->seconds, r->cpu_seconds, r->busy_seconds, r->preparing_seconds, r->steals};
  const double counting = r->busy_seconds - r->preparing_seconds;
  return (sample){counting / r->threads, r->cpu_seconds * counting / r->busy_seconds, counting, 0,
                  r->steals};
}

static nq_status time_run(experiment *e, scaling_series *series, scaling_point *point,
                          bool is_warm_up, double total_time, watch *watch) {
  const workload w = e->workload;
  const bool is_traced = watch->options.timeline_user && point == &e->points[e->point_count - 1];
  timeline spans = {0};
  nq_options options = watch->options;
  options.threads = point->threads;
  options.engine = w.engine;
  options.split = w.split;
  options.kernel = series->kernel;
  options.bind = series->bind;
  options.schedule = series->schedule;
  options.timeline = is_traced ? add_span : NULL;
  options.timeline_user = &spans;
  watch->call_share = relative_time(e, point) / total_time;
  nq_timing timing;
  const nq_status status = nq_time_workload(w.n, w.weak ? point->threads : 1, &options, &timing);
  watch->earlier_share += watch->call_share;
  watch->earlier_seconds += timing.result.seconds;
  series->conditions.library_warnings |= timing.result.warnings;
  /* The series has its own words for them. */
  timing.result.warnings = 0;
  e->last = timing.result;
  if (is_traced) {
    free(e->timeline.spans);
    e->timeline = spans;
    e->traced = e->last;
  }
  if (is_warm_up || status != NQ_OK) return status;
  series->last = e->last;
  point->samples[point->sample_count++] = sample_of(w, &e->last);
  for (size_t i = 0; i < sizeof point->cpus / sizeof *point->cpus; i++)
    point->cpus[i] |= timing.cpus[i];
  return NQ_OK;
}

/* Rounds go up and down by turns, so that a drift in speed falls on every run alike. The warm-up
 * has the most threads, and so is also the first to fail for want of memory. */
static nq_status measure(experiment *e, watch *watch) {
  const int runs = e->count * e->point_count;
  scaling_point *most = &e->points[e->point_count - 1];
  const bool warms_up = !is_parts(e->workload);
  double total_time = warms_up ? relative_time(e, most) : 0;
  for (int i = 0; i < runs; i++) total_time += e->repeat * relative_time(e, &e->points[i]);
  const uint64_t throttles = thermal_throttles("");
  nq_status status = warms_up ? time_run(e, e->series, most, true, total_time, watch) : NQ_OK;
  for (int turn = 0; turn < e->repeat * runs && status == NQ_OK; turn++) {
    const int run = turn / runs % 2 ? runs - 1 - turn % runs : turn % runs;
    scaling_series *series = &e->series[run % e->count];
    status = time_run(e, series, &series->points[run / e->count], false, total_time, watch);
  }
  const bool overheated = thermal_throttles("") > throttles;
  for (scaling_series *series = e->series; series < e->series + e->count; series++) {
    series->conditions.overheated = overheated;
    series->is_incomplete = status != NQ_OK;
  }
  return status;
}

static int report_series(const arguments *arguments, const scaling_series *series, bool is_first,
                         json_t *environment) {
  if (GIVEN(arguments, JSON) || GIVEN(arguments, CSV)) {
    json_t *object = series_json(series, environment);
    if (!object) return out_of_memory();
    if (GIVEN(arguments, CSV)) print_csv(object, is_first);
    if (GIVEN(arguments, JSON)) print_json(json_incref(object));
    json_decref(object);
  } else {
    print("%s", is_first ? "" : "\n");
    print_table(series);
  }
  return report_warning_list(&series->warnings, arguments);
}

static int report(const arguments *arguments, experiment *e, json_t *environment,
                  const nq_info *machine) {
  int exit_status = EXIT_SUCCESS;
  int shown = 0;
  for (int i = 0; i < e->count && exit_status != EXIT_SYSTEM; i++) {
    if (!summarise_series(&e->series[i], machine)) return out_of_memory();
    if (e->series[i].point_count == 0) continue;
    e->series[shown] = e->series[i];
    const int reported = report_series(arguments, &e->series[shown], shown == 0, environment);
    exit_status = reported ? reported : exit_status;
    shown++;
  }
  if (shown > 0 && arguments->report &&
      !write_scaling_plot(arguments->report, e->series, shown, machine))
    exit_status = EXIT_SYSTEM;
  if (shown > 0 && e->traced.n &&
      !write_timeline(arguments->timeline, &e->timeline, &e->traced, e->series->schedule))
    exit_status = EXIT_SYSTEM;
  return exit_status;
}

static int run(const arguments *arguments) {
  nq_info machine;
  nq_get_info(&machine);
  experiment e = {0};
  if (!choose_workload(arguments, &e.workload)) return EXIT_USAGE;
  /* Before the runs, which would add to the load. */
  json_t *environment = environment_json(&machine);
  nq_status status = json_object_set_new(environment, "command", text_json(arguments->typed)) == 0
                         ? plan(arguments, &e)
                         : NQ_ERROR_MEMORY;
  watch watch;
  watch_begin(&watch, arguments, e.workload.n);
  watch.warn_if_long = true;
  watch.if_stopped = "only the finished runs are shown";
  watch.options.timeline_user = arguments->timeline ? &e : NULL;
  if (status == NQ_OK) status = measure(&e, &watch);
  const int exit_status = explain_result(&watch, status, &e.last);
  const int reported = status == NQ_OK || status == NQ_STOPPED
                           ? report(arguments, &e, environment, &machine)
                           : EXIT_SUCCESS;
  free(e.timeline.spans);
  free(e.samples);
  free(e.points);
  free(e.series);
  json_decref(environment);
  return exit_status ? exit_status : reported;
}

const command scale_command = {
    .name = "scale",
    .summary = "measure how the time falls with more threads",
    .usage = "[N]",
    .details =
        "Times the same checked count on each number of threads, after a warm-up and in\n"
        "interleaved rounds. By default it picks N and the thread counts for this machine.\n"
        "Each loss is split into idle threads, work done again, and slower work. The workload\n"
        "join-28-parts-v3 shows what the cores give in a record count, in a minute or two a row.\n",
    .example = "  $ nqueens scale --workload join-20-v3 --threads 1,2,4 --json\n",
    .options = (WORKER_OPTIONS & ~(TAKES(THREADS) | TAKES(BIND))) | TAKES(THREAD_LIST) |
               TAKES(ENGINE) | TAKES(KERNEL_LIST) | TAKES(BIND_LIST) | TAKES(SCHEDULE_LIST) |
               TAKES(TIMELINE) | TAKES(WORKLOAD) | TAKES(WEAK) | TAKES(REPEAT) | TAKES(STRICT) |
               TAKES(CSV) | TAKES(PLOT),
    .operands = OPTIONAL_ONE,
    .run = run};
