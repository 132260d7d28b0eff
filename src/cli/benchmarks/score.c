/* The command `score`. Scores can be compared only while the timed work stays the same, so a
 * change to that work needs a new version in the score's name. */
#include <math.h>
#include <stdlib.h>

#include "cli/benchmarks/conditions.h"
#include "cli/benchmarks/environment.h"
#include "cli/benchmarks/median.h"
#include "cli/benchmarks/sensors.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/warning_list.h"
#include "cli/output/wording.h"
#include "cli/results.h"

#define SCORE_VERSION "score-v1"

enum { MEASURES = 4, LEAST_ROUNDS = 3, MOST_ROUNDS = 7 };

typedef struct {
  nq_engine engine;
  int n, split;
  bool all_threads;
  int threads, rounds;
  double rates[MOST_ROUNDS];
  double cpu_seconds, busy_seconds;
  nq_interval rate;
} measure;

typedef struct {
  measure measures[MEASURES];
  int rounds;
  double confidence;
  nq_result last;
  run_conditions conditions;
  warning_list warnings;
  nq_bind bind;
  bool is_complete;
} score;

/* Rounds take the measures by turns, so that a drift in speed falls on all alike. */
static nq_status run_rounds(score *s, double seconds, watch *watch) {
  const int all_threads = watch->options.threads;
  const nq_rate_options options = {.seconds = seconds / (MEASURES * MOST_ROUNDS), .finish_one = 1};
  watch->call_share = 1.0 / (MEASURES * MOST_ROUNDS);
  /* A slow machine overruns each measure, and so gets fewer rounds. */
  for (; s->rounds < MOST_ROUNDS && (s->rounds < LEAST_ROUNDS || watch->earlier_seconds < seconds);
       s->rounds++) {
    for (measure *m = s->measures; m < s->measures + MEASURES; m++) {
      watch->options.engine = m->engine;
      watch->options.split = m->split;
      watch->options.threads = m->all_threads ? all_threads : 1;
      const nq_status status =
          nq_measure_rate(m->n, &options, &watch->options, &s->last, &m->rates[s->rounds]);
      if (status != NQ_OK) return status;
      m->threads = s->last.threads;
      m->rounds++;
      m->cpu_seconds += s->last.cpu_seconds;
      m->busy_seconds += s->last.busy_seconds;
      s->conditions.library_warnings |= s->last.warnings;
      s->last.warnings = 0;
      watch->earlier_share += watch->call_share;
      watch->earlier_seconds += s->last.seconds;
    }
  }
  return NQ_OK;
}

/* After a stop, the later measures have a round less, which may be none. */
static void summarise(score *s) {
  for (measure *m = s->measures; m < s->measures + MEASURES; m++)
    m->rate =
        m->rounds ? median_of(m->rates, m->rounds, &s->confidence) : (nq_interval){NAN, NAN, NAN};
}

/* The geometric mean of the two engines, in millions of solutions a second. */
static double headline(const score *s, bool all_threads) {
  return sqrt(s->measures[all_threads].rate.value * s->measures[2 + all_threads].rate.value) / 1e6;
}

static void find_warnings(score *s, const nq_info *machine) {
  const measure *noisiest = s->measures;
  for (const measure *m = s->measures; m < s->measures + MEASURES; m++) {
    if (m->threads <= machine->cpus)
      s->conditions.withheld = fmax(s->conditions.withheld, 1 - m->cpu_seconds / m->busy_seconds);
    if (m->rate.high / m->rate.low > noisiest->rate.high / noisiest->rate.low) noisiest = m;
  }
  if (!s->is_complete)
    add_warning(&s->warnings, "incomplete: it was stopped, so some rounds are missing");
  s->conditions.most_threads = s->measures[1].threads;
  warn_of_conditions(&s->warnings, s->conditions, machine);
  warn_of_noise(&s->warnings, noisiest->rate, noisiest->threads);
  if (s->conditions.most_threads > 1 && headline(s, true) < headline(s, false))
    add_warning(&s->warnings, "no gain: %d threads scored less than one",
                s->conditions.most_threads);
}

static void print_text(const score *s, const nq_info *machine) {
  if (isfinite(headline(s, false))) print("Single-thread score: %.0f\n", headline(s, false));
  if (isfinite(headline(s, true))) print("All-thread score:    %.0f\n", headline(s, true));
  for (int i = 0; i < s->warnings.count; i++)
    print("Not to be quoted:    %s\n", s->warnings.texts[i]);
  print("\n");
  print("%s by nqueens %s (%s, kernel %s)\n%s: %d core%s, %d CPU%s\n", SCORE_VERSION, nq_version(),
        machine->compiler, nq_kernel_name(s->last.kernel),
        *machine->cpu ? machine->cpu : "An unknown CPU", machine->cores, plural(machine->cores),
        machine->cpus, plural(machine->cpus));
  print("Million solutions a second: medians of %d rounds, with %.0f%% confidence intervals\n\n",
        s->rounds, 100 * s->confidence);
  for (const measure *m = s->measures; m < s->measures + MEASURES && m->rounds; m++)
    print("%-9s %-11s %10.1f  (%.1f to %.1f) on %d thread%s\n", nq_engine_name(m->engine),
          m->all_threads ? "all-thread:" : "one-thread:", m->rate.value / 1e6, m->rate.low / 1e6,
          m->rate.high / 1e6, m->threads, plural(m->threads));
}

static void print_csv(const score *s) {
  print(
      "workload,kernel,engine,all_threads,threads,million_solutions_per_second,low,high,complete,"
      "warnings\r\n");
  for (int i = 0; i < 2 + MEASURES; i++) {
    const measure *m = &s->measures[i < 2 ? i : i - 2];
    print("%s,%s,%s,%s,%d", SCORE_VERSION, nq_kernel_name(s->last.kernel),
          i < 2 ? "both" : nq_engine_name(m->engine), m->all_threads ? "true" : "false",
          m->threads);
    print_csv_number(i < 2 ? headline(s, i) : m->rate.value / 1e6);
    print_csv_number(i < 2 ? NAN : m->rate.low / 1e6);
    print_csv_number(i < 2 ? NAN : m->rate.high / 1e6);
    print(",%s,\"", s->is_complete ? "true" : "false");
    for (int w = 0; w < s->warnings.count; w++) print("%s%s", w ? "; " : "", s->warnings.texts[w]);
    print("\"\r\n");
  }
}

static json_t *score_json(const score *s, json_t *environment) {
  json_t *scores = json_array();
  for (const measure *m = s->measures; m < s->measures + MEASURES && m->rounds; m++)
    scores =
        json_append(scores, json_pack("{ss si sb si sf sf sf}", "engine", nq_engine_name(m->engine),
                                      "n", m->n, "all_threads", m->all_threads, "threads",
                                      m->threads, "solutions_per_second", m->rate.value, "low",
                                      m->rate.low, "high", m->rate.high));
  return json_pack("{ss ss si sf so so so so sO ss sb}", "workload", SCORE_VERSION, "kernel",
                   nq_kernel_name(s->last.kernel), "rounds", s->rounds, "confidence", s->confidence,
                   "single_thread", real_json(headline(s, false)), "all_threads",
                   real_json(headline(s, true)), "warnings", warnings_json(&s->warnings), "scores",
                   scores, "environment", environment, "bind", nq_bind_name(s->bind), "complete",
                   s->is_complete);
}

static int run(const arguments *arguments) {
  nq_info machine;
  nq_get_info(&machine);
  /* Before the runs, which would add to the load. */
  json_t *environment = environment_json(&machine);
  if (!environment) return out_of_memory();
  score s = {.bind = arguments->library.bind};
  for (int i = 0; i < MEASURES; i++)
    s.measures[i] = i < 2 ? (measure){NQ_ENGINE_JOIN, 18, 2, .all_threads = i % 2}
                          : (measure){NQ_ENGINE_BACKTRACK, 16, 1, .all_threads = i % 2};
  watch watch;
  watch_begin(&watch, arguments, 0);
  watch.if_stopped = "only the finished rounds are shown";
  const uint64_t throttles = thermal_throttles("");
  const nq_status status =
      run_rounds(&s, GIVEN(arguments, SECONDS) ? arguments->seconds : 58, &watch);
  s.conditions.overheated = thermal_throttles("") > throttles;
  int exit_status = explain_result(&watch, status, &s.last);
  s.is_complete = status == NQ_OK;
  if (s.is_complete || (status == NQ_STOPPED && s.measures->rounds > 0)) {
    summarise(&s);
    find_warnings(&s, &machine);
    if (GIVEN(arguments, JSON))
      print_json(score_json(&s, environment));
    else if (GIVEN(arguments, CSV))
      print_csv(&s);
    else
      print_text(&s, &machine);
    const int reported = report_warning_list(&s.warnings, arguments);
    if (s.is_complete) exit_status = reported;
  }
  json_decref(environment);
  return exit_status;
}

const command score_command = {
    .name = "score",
    .summary = "rate this CPU in about a minute",
    .usage = "",
    .details =
        "Measures the solutions that each engine counts in a second, on one thread and on all.\n"
        "A score is the geometric mean of the two, in millions. Every count is checked.\n",
    .example = "  $ nqueens score --json > score.json\n",
    .options = WORKER_OPTIONS | TAKES(KERNEL) | TAKES(SECONDS) | TAKES(STRICT) | TAKES(CSV),
    .run = run};
