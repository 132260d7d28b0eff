#include "cli/benchmarks/scale/series.h"

#include <math.h>
#include <stdlib.h>

#include "cli/benchmarks/median.h"
#include "cli/output/warning_list.h"

static void summarise_point(scaling_series *series, scaling_point *point, double *sorted) {
  const int count = point->sample_count;
  double seconds = 0;
  double busy = 0;
  double preparing = 0;
  for (int i = 0; i < count; i++) {
    seconds += sorted[i] = point->samples[i].seconds;
    busy += point->samples[i].busy_seconds;
    preparing += point->samples[i].preparing_seconds;
    point->steals += (double)point->samples[i].steals / count;
  }
  double confidence = 0;
  point->median = median_of(sorted, count, &confidence);
  series->confidence = point == series->points ? confidence : fmin(confidence, series->confidence);
  point->idle_share = fmax(0, 1 - busy / (seconds * point->threads));

  /* The mean shares of the samples, applied to the median time of one copy of the work. */
  const double all = point->median.value * (series->weak ? 1 : point->threads);
  const double working = all * (1 - point->idle_share);
  const double preparing_share = busy > 0 ? preparing / busy : 0;
  point->time =
      (thread_time){all - working, working * preparing_share, working * (1 - preparing_share)};
  point->loss = loss_between(series->points->time, point->time);

  /* The fewest threads are taken to be fully efficient. */
  const scaling_point *base = series->points;
  point->speedup =
      base->median.value / point->median.value * (series->weak ? point->threads : base->threads);
  point->efficiency = point->speedup / point->threads;
  /* Karp and Flatt's formula is for fixed work, against one thread. */
  point->serial_fraction = series->weak || base->threads > 1 || point == base
                               ? NAN
                               : (1 / point->efficiency - 1) / (point->threads - 1);
}

static double spread(const scaling_point *point) {
  return (point->median.high - point->median.low) / point->median.value;
}

/* The share of its time in chunks for which a worker had no CPU. */
static double withheld(const scaling_point *point) {
  double cpu = 0;
  double busy = 0;
  for (int i = 0; i < point->sample_count; i++) {
    cpu += point->samples[i].cpu_seconds;
    busy += point->samples[i].busy_seconds;
  }
  return busy > 0 ? 1 - cpu / busy : 0;
}

static void find_warnings(scaling_series *series, const nq_info *machine) {
  const scaling_point *shortest = series->points;
  const scaling_point *noisiest = series->points;
  run_conditions *conditions = &series->conditions;
  for (const scaling_point *point = series->points; point < series->points + series->point_count;
       point++) {
    if (point->median.value < shortest->median.value) shortest = point;
    if (spread(point) > spread(noisiest)) noisiest = point;
    if (point->threads <= machine->cpus)
      conditions->withheld = fmax(conditions->withheld, withheld(point));
  }
  conditions->most_threads = series->points[series->point_count - 1].threads;
  if (series->is_incomplete)
    add_warning(&series->warnings, "incomplete: it was stopped, so some runs are missing");
  warn_of_conditions(&series->warnings, *conditions, machine);
  /* One run of a minute is as steady as several short ones. */
  if (series->repeat < 3 && shortest->median.value < 20)
    add_warning(&series->warnings, "noise: it cannot be judged from under 3 repetitions");
  else
    warn_of_noise(&series->warnings, noisiest->median, noisiest->threads);
  if (shortest->median.value < 0.2)
    add_warning(&series->warnings,
                "too short: %.2g seconds for threads=%d; choose a larger workload",
                shortest->median.value, shortest->threads);
}

const char *mark_name(const scaling_series *series, int i) {
  const unsigned ends = series->marks.ends[i];
  if (ends & NQ_ENDS_CORES) return "SMT begins";
  if (ends & NQ_ENDS_CORE_KIND) return "slower cores begin";
  return ends & NQ_ENDS_SOCKET ? "next socket" : NULL;
}

bool summarise_series(scaling_series *series, const nq_info *machine) {
  int kept = 0;
  for (int i = 0; i < series->point_count; i++)
    if (series->points[i].sample_count > 0) series->points[kept++] = series->points[i];
  series->point_count = kept;
  if (kept == 0) return true;
  double *sorted = malloc(series->repeat * sizeof *sorted);
  if (!sorted) return false;
  for (int i = 0; i < series->point_count; i++) summarise_point(series, &series->points[i], sorted);
  free(sorted);
  find_warnings(series, machine);
  return true;
}
