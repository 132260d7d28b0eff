/* Scores can be compared only while the work stays as it is. Other work needs another version. */
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/environment.h"
#include "cli/median.h"
#include "cli/results.h"

#define SCORE_VERSION "score-v1"

enum { MEASURES = 4, LEAST_ROUNDS = 3, MOST_ROUNDS = 7 };

typedef struct {
  nq_engine engine;
  int n, split;
  bool all_threads;
  int threads;
  double rates[MOST_ROUNDS];
  nq_interval rate;
} measure;

typedef struct {
  measure measures[MEASURES];
  int rounds;
  double confidence;
  nq_result last;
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
      watch->earlier_share += watch->call_share;
      watch->earlier_seconds += s->last.seconds;
    }
  }
  for (measure *m = s->measures; m < s->measures + MEASURES; m++)
    m->rate = median_of(m->rates, s->rounds, &s->confidence);
  return NQ_OK;
}

static void print_text(const score *s, const nq_info *machine) {
  print("%s by nqueens %s (%s, kernel %s)\n%s: %d core%s, %d CPU%s\n", SCORE_VERSION, nq_version(),
        machine->compiler, nq_kernel_name(s->last.kernel),
        *machine->cpu ? machine->cpu : "An unknown CPU", machine->cores, plural(machine->cores),
        machine->cpus, plural(machine->cpus));
  print("Million solutions a second: medians of %d rounds, with %.0f%% confidence intervals\n\n",
        s->rounds, 100 * s->confidence);
  for (const measure *m = s->measures; m < s->measures + MEASURES; m++)
    print("%-9s %-11s %10.1f  (%.1f to %.1f) on %d thread%s\n", nq_engine_name(m->engine),
          m->all_threads ? "all-thread:" : "one-thread:", m->rate.value / 1e6, m->rate.low / 1e6,
          m->rate.high / 1e6, m->threads, plural(m->threads));
}

static json_t *score_json(const score *s, json_t *environment) {
  json_t *scores = json_array();
  for (const measure *m = s->measures; m < s->measures + MEASURES; m++)
    scores =
        json_append(scores, json_pack("{ss si sb si sf sf sf}", "engine", nq_engine_name(m->engine),
                                      "n", m->n, "all_threads", m->all_threads, "threads",
                                      m->threads, "solutions_per_second", m->rate.value, "low",
                                      m->rate.low, "high", m->rate.high));
  return json_pack("{ss ss si sf so sO}", "workload", SCORE_VERSION, "kernel",
                   nq_kernel_name(s->last.kernel), "rounds", s->rounds, "confidence", s->confidence,
                   "scores", scores, "environment", environment);
}

static int run(const arguments *arguments) {
  nq_info machine;
  nq_get_info(&machine);
  /* Before the runs, which would add to the load. */
  json_t *environment = environment_json(&machine);
  if (!environment) return out_of_memory();
  score s = {0};
  for (int i = 0; i < MEASURES; i++)
    s.measures[i] = i < 2 ? (measure){NQ_ENGINE_JOIN, 18, 2, .all_threads = i % 2}
                          : (measure){NQ_ENGINE_BACKTRACK, 16, 1, .all_threads = i % 2};
  watch watch;
  watch_begin(&watch, arguments, 0);
  const nq_status status =
      run_rounds(&s, GIVEN(arguments, SECONDS) ? arguments->seconds : 58, &watch);
  const int exit_status = explain_result(&watch, status, &s.last);
  if (status == NQ_OK && !machine.optimised) complain("warning: this build is not optimised");
  if (status == NQ_OK && GIVEN(arguments, JSON))
    print_json(score_json(&s, environment));
  else if (status == NQ_OK)
    print_text(&s, &machine);
  json_decref(environment);
  return exit_status;
}

const command score_command = {
    .name = "score",
    .summary = "rate this CPU in about a minute",
    .usage = "",
    .details =
        "Measures the solutions that each engine counts in a second, on one thread and on all.\n"
        "The work is fixed, every count is checked, and higher is better.\n",
    .example = "  $ nqueens score --json > score.json\n",
    .options = WORKER_OPTIONS | TAKES(KERNEL) | TAKES(SECONDS),
    .run = run};
