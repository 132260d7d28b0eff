#include "cli/commands/scale/series.h"

#include <math.h>
#include <stdlib.h>

#include "cli/median.h"
#include "cli/output.h"

static void summarise_run(scaling_series *series, scaling_run *run, double *sorted) {
  const int count = series->repeat;
  double seconds = 0;
  double busy = 0;
  for (int i = 0; i < count; i++) {
    seconds += sorted[i] = run->samples[i].seconds;
    busy += run->samples[i].busy_seconds;
    run->steals += (double)run->samples[i].steals / count;
  }
  run->median = median_of(sorted, count, &series->confidence);
  run->idle_share = fmax(0, 1 - busy / (seconds * run->threads));

  /* The fewest threads are taken to be fully efficient. */
  const scaling_run *base = series->runs;
  run->speedup =
      base->median.value / run->median.value * (series->weak ? run->threads : base->threads);
  run->efficiency = run->speedup / run->threads;
  /* Karp and Flatt's formula is for fixed work, against one thread. */
  run->serial_fraction = series->weak || base->threads > 1 || run == base
                             ? NAN
                             : (1 / run->efficiency - 1) / (run->threads - 1);
}

static double spread(const scaling_run *run) {
  return (run->median.high - run->median.low) / run->median.value;
}

/* The share of its time in chunks for which a worker had no CPU. */
static double withheld(const scaling_series *series, const scaling_run *run) {
  double cpu = 0;
  double busy = 0;
  for (int i = 0; i < series->repeat; i++) {
    cpu += run->samples[i].cpu_seconds;
    busy += run->samples[i].busy_seconds;
  }
  return busy > 0 ? 1 - cpu / busy : 0;
}

static void find_warnings(scaling_series *series, const nq_info *machine) {
  const scaling_run *shortest = series->runs;
  const scaling_run *noisiest = series->runs;
  run_conditions *conditions = &series->conditions;
  for (const scaling_run *run = series->runs; run < series->runs + series->run_count; run++) {
    if (run->median.value < shortest->median.value) shortest = run;
    if (spread(run) > spread(noisiest)) noisiest = run;
    if (run->threads <= machine->cpus)
      conditions->withheld = fmax(conditions->withheld, withheld(series, run));
  }
  conditions->most_threads = series->runs[series->run_count - 1].threads;
  warn_of_conditions(&series->warnings, *conditions, machine);
  if (series->repeat < 3)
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
  double *sorted = malloc(series->repeat * sizeof *sorted);
  if (!sorted) return false;
  for (int i = 0; i < series->run_count; i++) summarise_run(series, &series->runs[i], sorted);
  free(sorted);
  find_warnings(series, machine);
  return true;
}
