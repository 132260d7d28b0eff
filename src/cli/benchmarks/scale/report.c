#include "cli/benchmarks/scale/report.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/warning_list.h"
#include "cli/output/wording.h"
#include "platform/console.h"

enum { CPU_LIST_SIZE = 32768, BAR_WIDTH = 40 };

static bool ran_on(const scaling_point *point, size_t cpu) {
  return cpu < 8 * sizeof point->cpus && point->cpus[cpu / 64] >> cpu % 64 & 1;
}

/* "0-3,8", as taskset takes it, or NULL if it is unknown. */
static const char *cpu_list(const scaling_point *point, char text[CPU_LIST_SIZE]) {
  int length = 0;
  for (size_t cpu = 0; cpu < 8 * sizeof point->cpus; cpu++) {
    const bool continues = cpu > 0 && ran_on(point, cpu - 1);
    if (!ran_on(point, cpu) || (continues && ran_on(point, cpu + 1))) continue;
    length += snprintf(text + length, CPU_LIST_SIZE - length, "%s%zu",
                       continues ? "-"
                       : length  ? ","
                                 : "",
                       cpu);
  }
  return length ? text : NULL;
}

static void print_bars(const scaling_series *series) {
  const double most = series->points[series->point_count - 1].threads;
  print("\nSpeedup (#) against the ideal (.)\n");
  for (const scaling_point *point = series->points; point < series->points + series->point_count;
       point++) {
    const double reached = fmin(point->speedup / most, 1.25) * BAR_WIDTH;
    print("%7d  ", point->threads);
    for (int i = 0; i == 0 || i + 0.5 < fmax(reached, point->threads / most * BAR_WIDTH); i++)
      print("%c", i == 0 || i + 0.5 < reached ? '#' : '.');
    print(" %.2f\n", point->speedup);
  }
}

void print_table(const scaling_series *series) {
  print("Workload %s, kernel %s, schedule %s, bind %s; medians of %s%d with %.0f%% intervals\n",
        series->workload, nq_kernel_name(series->last.kernel), nq_schedule_name(series->schedule),
        nq_bind_name(series->bind), series->is_incomplete ? "up to " : "", series->repeat,
        100 * series->confidence);
  if (series->is_incomplete) print("Incomplete: it was stopped, so some runs are missing\n");
  print("\n%67s ------- Lost to -------\n", "");
  print(
      "Threads  Seconds       Interval  Speedup  Efficiency  Serial  Steals   Idle  Repeats  "
      "Slower  CPUs\n");
  for (const scaling_point *point = series->points; point < series->points + series->point_count;
       point++) {
    char interval[2 * QUANTITY_SIZE];
    char serial[QUANTITY_SIZE] = "-";
    char cpus[CPU_LIST_SIZE];
    (void)snprintf(interval, sizeof interval, "%.3f-%.3f", point->median.low, point->median.high);
    if (!isnan(point->serial_fraction))
      (void)snprintf(serial, sizeof serial, "%.3f", point->serial_fraction);
    print("%7d %8.3f %14s %8.2f %11.3f %7s %7.1f %5.1f%% %7.1f%% %6.1f%%  %s\n", point->threads,
          point->median.value, interval, point->speedup, point->efficiency, serial, point->steals,
          100 * point->loss.idle, 100 * point->loss.repeated, 100 * point->loss.slower,
          cpu_list(point, cpus) ? cpus : "unknown");
  }
  if (console_is_terminal(stdout)) print_bars(series);
}

static json_t *point_json(const scaling_point *point) {
  json_t *seconds = json_array();
  json_t *cpu_seconds = json_array();
  for (int i = 0; i < point->sample_count; i++) {
    seconds = json_append(seconds, json_real(point->samples[i].seconds));
    cpu_seconds = json_append(cpu_seconds, json_real(point->samples[i].cpu_seconds));
  }
  char cpus[CPU_LIST_SIZE];
  return json_pack(
      "{si so so sf sf sf sf sf so sf sf ss? sf sf sf}", "threads", point->threads, "samples",
      seconds, "cpu_samples", cpu_seconds, "median_seconds", point->median.value, "low_seconds",
      point->median.low, "high_seconds", point->median.high, "speedup", point->speedup,
      "efficiency", point->efficiency, "serial_fraction",
      isnan(point->serial_fraction) ? json_null() : json_real(point->serial_fraction), "steals",
      point->steals, "idle_share", point->idle_share, "ran_on", cpu_list(point, cpus), "loss_idle",
      point->loss.idle, "loss_repeated", point->loss.repeated, "loss_slower", point->loss.slower);
}

json_t *series_json(const scaling_series *series, json_t *environment) {
  json_t *runs = json_array();
  for (int i = 0; i < series->point_count; i++)
    runs = json_append(runs, point_json(&series->points[i]));
  json_t *marks = json_array();
  for (int i = 0; i < series->marks.thread_counts; i++)
    if (mark_name(series, i))
      marks = json_append(marks, json_pack("{si ss}", "threads", series->marks.threads[i], "label",
                                           mark_name(series, i)));
  char count[NQ_DECIMAL_SIZE];
  return json_pack("{ss si ss ss ss ss sb si sf so so so sO ss sb}", "workload", series->workload,
                   "n", series->last.n, "count", nq_to_decimal(series->last.count, count), "engine",
                   nq_engine_name(series->last.engine), "kernel",
                   nq_kernel_name(series->last.kernel), "bind", nq_bind_name(series->bind), "weak",
                   series->weak, "repeat", series->repeat, "confidence", series->confidence, "runs",
                   runs, "warnings", warnings_json(&series->warnings), "marks", marks,
                   "environment", environment, "schedule", nq_schedule_name(series->schedule),
                   "complete", !series->is_incomplete);
}

static void print_escaped(const char *text) {
  for (; text && *text; text++)
    print(*text == '"' ? "%c\"" : "%c", iscntrl((unsigned char)*text) ? ' ' : *text);
}

/* A spreadsheet takes "0-1" for a date, "1e5" for a number and "=..." for a formula, even in
 * quotes. An apostrophe before any text that does not begin with a letter stops that. */
static void print_cell(json_t *value) {
  const char *key = NULL;
  json_t *item = NULL;
  size_t index = 0;
  if (json_is_integer(value)) print("%lld", json_integer_value(value));
  if (json_is_real(value)) print("%.9g", json_real_value(value));
  if (json_is_boolean(value)) print("%s", json_is_true(value) ? "true" : "false");
  if (!json_is_string(value) && !json_is_array(value) && !json_is_object(value)) return;
  const char *text = json_string_value(value);
  print("\"%s", text && !isalpha((unsigned char)*text) ? "'" : "");
  print_escaped(text);
  json_array_foreach(value, index, item) {
    print("%s", index ? "; " : "");
    print_escaped(json_string_value(item));
  }
  json_object_foreach(value, key, item) {
    print("%s%s=", index++ ? "; " : "", key);
    print_escaped(json_string_value(item));
  }
  print("\"");
}

/* Prints an object's names or values, each after a comma. */
static void print_fields(json_t *object, const char *prefix, bool names) {
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(object, key, value) {
    if (strstr(key, "samples") || strcmp(key, "runs") == 0 || strcmp(key, "marks") == 0 ||
        strcmp(key, "environment") == 0)
      continue;
    print(",");
    if (names)
      print("%s%s", prefix, key);
    else
      print_cell(value);
  }
}

static void end_row(json_t *series, json_t *point, bool names) {
  print_fields(point, "", names);
  print_fields(series, "", names);
  print_fields(json_object_get(series, "environment"), "environment_", names);
  print("\r\n");
}

void print_csv(json_t *series, bool with_header) {
  json_t *runs = json_object_get(series, "runs");
  if (with_header) {
    print("repetition,seconds,cpu_seconds");
    end_row(series, json_array_get(runs, 0), true);
  }
  for (size_t r = 0; r < json_array_size(runs); r++) {
    json_t *point = json_array_get(runs, r);
    json_t *samples = json_object_get(point, "samples");
    for (size_t i = 0; i < json_array_size(samples); i++) {
      print("%zu,%.9g,%.9g", i, json_real_value(json_array_get(samples, i)),
            json_real_value(json_array_get(json_object_get(point, "cpu_samples"), i)));
      end_row(series, point, false);
    }
  }
}
