/* The losses of a scaling run, timelines, and the sensors. Sleeps stand for work, so that a busy
 * machine changes little. */
#include <math.h>
#include <string.h>
#include <time.h>

#include "cli/benchmarks/scale/loss.h"
#include "cli/benchmarks/sensors.h"
#include "parallel/scheduler.h"
#include "platform/clock.h"
#include "support/scratch.h"
#include "support/testing.h"

enum { CHUNKS = 8, THREADS = 4 };
static enum { NOTHING, IDLENESS, REPEATS, SLOWNESS } planted;
static int threads;

static void work(double units) {
  nanosleep(&(struct timespec){.tv_nsec = (long)(units * 4e7)}, NULL);
}

static double cost_before(const nq_plan *plan, uint64_t chunk) {
  (void)plan;
  return (double)chunk;
}

static nq_status count(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  (void)plan;
  const double slowness = planted == SLOWNESS && threads > 1 ? 3 : 1;
  if (planted == REPEATS && !workspace->cache.contents) {
    const nq_activity before = nq_begin_activity(&workspace->log, NQ_ACTIVITY_PREPARING);
    work(8);
    workspace->cache.contents = workspace;
    nq_begin_activity(&workspace->log, before);
  }
  work(planted == IDLENESS && chunk == 0 ? 12 : slowness);
  *sum = 1;
  return NQ_OK;
}

static thread_time time_on(int thread_count) {
  threads = thread_count;
  nq_run run;
  const double start = nq_wall_seconds();
  assert_int_equal(nq_run_plan(&(nq_plan){CHUNKS, .cost_before = cost_before, .count = count},
                               &(nq_team){.threads = threads}, &run, NULL),
                   NQ_OK);
  const double preparing = nq_preparing_seconds(run.team.seconds);
  return (thread_time){(nq_wall_seconds() - start) * threads - run.busy_seconds, preparing,
                       run.busy_seconds - preparing};
}

TEST(each_planted_loss_lands_in_its_own_column) {
  for (planted = IDLENESS; planted <= SLOWNESS; planted++) {
    const thread_time one = time_on(1);
    const thread_time many = time_on(THREADS);
    const loss found = loss_between(one, many);
    const double columns[] = {[IDLENESS] = found.idle, found.repeated, found.slower};
    for (unsigned cause = IDLENESS; cause <= SLOWNESS; cause++)
      assert_true(cause == planted ? columns[cause] > 0.4 : fabs(columns[cause]) < 0.2);
    const double efficiency =
        (one.idle + one.preparing + one.counting) / (many.idle + many.preparing + many.counting);
    assert_float_equal(found.idle + found.repeated + found.slower, 1 - efficiency, 1e-6);
  }
}

typedef struct {
  double seconds[NQ_ACTIVITIES], end;
  uint64_t spans, steals;
} totals;

static void add_up(const nq_span *span, void *user) {
  totals *t = user;
  assert_true(span->begin >= t->end - 1e-6 && span->end >= span->begin);
  t->end = span->end;
  t->seconds[span->activity] += span->end - span->begin;
  t->spans++;
  t->steals += span->steals;
}

TEST(a_full_timeline_merges_spans_and_keeps_their_totals) {
  enum { CHANGES = 100000, WORKERS = 256 };
  nq_track *tracks = nq_open_tracks(WORKERS);
  const double start = nq_wall_seconds();
  nq_activity_log log = {.since = start, .track = tracks};
  for (int i = 0; i < CHANGES; i++) {
    log.steals = i % 10 == 0;
    nq_begin_activity(&log, (nq_activity)(i % NQ_ACTIVITIES));
  }
  totals t = {0};
  nq_drain_tracks(tracks, WORKERS, start, add_up, &t);
  assert_true(t.spans <= NQ_ACTIVITIES * tracks->capacity && t.steals == CHANGES / 10);
  for (int i = 0; i < NQ_ACTIVITIES; i++) assert_float_equal(t.seconds[i], log.seconds[i], 1e-6);
  free(tracks);
}

TEST(a_rate_is_of_whole_checked_counts) {
  static nq_thread_rate rates[NQ_MAX_THREADS];
  nq_result result;
  double rate = 0;
  const nq_rate_options brief = {1e-6, .finish_one = 1, .threads = rates};
  assert_int_equal(nq_measure_rate(13, &brief, &(nq_options){.threads = 2}, &result, &rate), NQ_OK);
  assert_true(rates[0].counts > 0 &&
              rate == rates[0].solutions_per_second + rates[1].solutions_per_second);
  assert_true(rate >= (double)(rates[0].counts + rates[1].counts) * 73712 / result.seconds);
  assert_int_equal(nq_measure_rate(28, &brief, NULL, &result, &rate), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_measure_rate(20, &(nq_rate_options){.seconds = 100},
                                   &(nq_options){.time_limit = 0.01}, &result, &rate),
                   NQ_STOPPED);
}

TEST(the_sensors_of_the_cpus_are_told_from_others) {
  assert_true(isnan(cpu_celsius(scratch_root)) && isnan(cpu_megahertz(scratch_root)));
  static const char *const files[][2] = {
      {"sys/class/hwmon/hwmon0/name", "nvme\n"},
      {"sys/class/hwmon/hwmon0/temp1_input", "99000\n"},
      {"sys/class/hwmon/hwmon1/name", "coretemp\n"},
      {"sys/class/hwmon/hwmon1/temp1_input", "61000\n"},
      {"sys/class/hwmon/hwmon1/temp12_input", "64500\n"},
      {"sys/class/hwmon/hwmon1/temp1_crit", "100000\n"},
      {"sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq", "3000000\n"},
      {"sys/devices/system/cpu/cpu1/cpufreq/scaling_cur_freq", "4000000\n"},
      {"sys/devices/system/cpu/cpu1/thermal_throttle/core_throttle_count", "7\n"}};
  for (size_t i = 0; i < NQ_LENGTH(files); i++)
    write_scratch_file(files[i][0], files[i][1], strlen(files[i][1]));
  assert_true(cpu_celsius(scratch_root) == 64.5 && cpu_megahertz(scratch_root) == 3500 &&
              thermal_throttles(scratch_root) == 7);
}

RUN_TESTS(CASE(each_planted_loss_lands_in_its_own_column),
          CASE(a_full_timeline_merges_spans_and_keeps_their_totals),
          CASE(a_rate_is_of_whole_checked_counts),
          IN_SCRATCH(the_sensors_of_the_cpus_are_told_from_others))
