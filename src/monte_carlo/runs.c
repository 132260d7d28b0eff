#include "monte_carlo/runs.h"

#include <math.h>
#include <stdatomic.h>

#include "core/clock.h"
#include "core/statistics.h"

typedef struct {
  const nq_runs *runs;
  double deadline;
  atomic_size_t started, first_unfinished;
} job;

/* A run is never cut short by the deadline, which would favour the ones that die out early. */
static nq_status do_runs(int worker, nq_workspace *workspace, void *context) {
  (void)worker;
  job *job = context;
  const nq_runs *runs = job->runs;
  const double start = nq_wall_seconds();
  for (int taken = 0;; taken++) {
    const double now = nq_wall_seconds();
    if (taken > 0 && now + (now - start) / taken > job->deadline) return NQ_OK;
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    const size_t index = job->started++;
    if (index >= runs->count) return NQ_OK;
    const nq_status status = runs->run(
        runs->guide, runs->particles, nq_random_stream(runs->seed, runs->first + index), workspace,
        &runs->ln_counts[index], runs->solutions ? runs->solutions + index * runs->guide->n : NULL);
    if (status == NQ_OK) continue;
    size_t first = job->first_unfinished;
    while (index < first && !atomic_compare_exchange_weak(&job->first_unfinished, &first, index))
      continue;
    return status;
  }
}

nq_status nq_do_runs(nq_runs *runs, const nq_team *team, nq_team_report *report) {
  job job = {runs, nq_wall_seconds() + runs->seconds, 0, runs->count};
  const nq_status status = nq_team_run(team, do_runs, &job, report);
  runs->count = NQ_MIN(job.started, job.first_unfinished);
  return status;
}

nq_run_summary nq_summarise_runs(const double *ln_counts, size_t count) {
  nq_run_summary s = {.ln_count = {-INFINITY, -INFINITY, INFINITY}, .runs = count};
  double most = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    if (ln_counts[i] == -INFINITY) continue;
    most = fmax(most, ln_counts[i]);
    const double step = ln_counts[i] - s.ln_mean;
    s.ln_mean += step / (double)++s.hits;
    s.ln_variance += step * (ln_counts[i] - s.ln_mean);
  }
  if (s.hits == 0) return s;
  const double runs = (double)count;
  const double hits = (double)s.hits;
  s.ln_variance /= fmax(hits - 1, 1);
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < count; i++) {
    const double weight = exp(ln_counts[i] - most);
    sum += weight;
    squares += weight * weight;
  }
  s.effective_runs = sum * sum / squares;
  const double value = most + log(sum / runs);
  /* One hit shows no spread. Markov's inequality still gives the low end. */
  s.ln_count = (nq_interval){value, value - log(40), INFINITY};
  if (s.hits == 1) return s;
  const double margin =
      nq_student_t(count - 1) * sqrt(fmax(runs / s.effective_runs - 1, 0) / (runs - 1));
  s.ln_count = (nq_interval){value, value - margin, value + margin};
  if (nq_runs_are_reliable(&s)) return s;
  /* Skewed runs mostly fall short of their mean. Their logs are nearly normal, so Cox's interval
   * for a log-normal mean says how far. */
  const double v = s.ln_variance;
  s.ln_count.high =
      fmax(s.ln_count.high, s.ln_mean + v / 2 + log(hits / runs) +
                                nq_student_t(s.hits - 1) * sqrt(v / hits + v * v / 2 / (hits - 1)));
  return s;
}

bool nq_runs_are_reliable(const nq_run_summary *summary) {
  return summary->effective_runs >= 12 &&
         (summary->effective_runs >= 50 || summary->effective_runs >= 0.5 * (double)summary->runs);
}
