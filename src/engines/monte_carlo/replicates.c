#include "engines/monte_carlo/replicates.h"

#include <math.h>
#include <stdatomic.h>

#include "core/statistics.h"
#include "platform/clock.h"

typedef struct {
  const nq_replicates *replicates;
  double deadline;
  atomic_size_t started, first_unfinished;
} job;

/* A replicate is never cut short by the deadline, which would favour the ones that die out early.
 */
static nq_status do_replicates(int worker, nq_workspace *workspace, void *context) {
  (void)worker;
  job *job = context;
  const nq_replicates *replicates = job->replicates;
  const double start = nq_wall_seconds();
  for (int taken = 0;; taken++) {
    const double now = nq_wall_seconds();
    if (taken > 0 && now + (now - start) / taken > job->deadline) return NQ_OK;
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    const size_t index = job->started++;
    if (index >= replicates->count) return NQ_OK;
    const nq_status status = replicates->filter(
        replicates->guide, replicates->particles,
        nq_random_stream(replicates->seed, replicates->first + index), workspace,
        &replicates->ln_counts[index],
        replicates->solutions ? replicates->solutions + index * replicates->guide->n : NULL);
    if (status == NQ_OK) continue;
    size_t first = job->first_unfinished;
    while (index < first && !atomic_compare_exchange_weak(&job->first_unfinished, &first, index))
      continue;
    return status;
  }
}

nq_status nq_do_replicates(nq_replicates *replicates, const nq_team *team, nq_team_report *report) {
  job job = {replicates, nq_wall_seconds() + replicates->seconds, 0, replicates->count};
  const nq_status status = nq_team_run(team, do_replicates, &job, report);
  replicates->count = NQ_MIN(job.started, job.first_unfinished);
  return status;
}

nq_replicate_summary nq_summarise_replicates(const double *ln_counts, size_t count) {
  nq_replicate_summary s = {.ln_count = {-INFINITY, -INFINITY, INFINITY}, .replicates = count};
  double most = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    if (ln_counts[i] == -INFINITY) continue;
    most = fmax(most, ln_counts[i]);
    const double step = ln_counts[i] - s.ln_mean;
    s.ln_mean += step / (double)++s.hits;
    s.ln_variance += step * (ln_counts[i] - s.ln_mean);
  }
  if (s.hits == 0) return s;
  const double replicates = (double)count;
  const double hits = (double)s.hits;
  s.ln_variance /= fmax(hits - 1, 1);
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < count; i++) {
    const double weight = exp(ln_counts[i] - most);
    sum += weight;
    squares += weight * weight;
  }
  s.effective_size = sum * sum / squares;
  const double value = most + log(sum / replicates);
  /* One hit shows no spread. Markov's inequality still gives the low end. */
  s.ln_count = (nq_interval){value, value - log(40), INFINITY};
  if (s.hits == 1) return s;
  const double margin =
      nq_student_t(count - 1) * sqrt(fmax(replicates / s.effective_size - 1, 0) / (replicates - 1));
  s.ln_count = (nq_interval){value, value - margin, value + margin};
  if (nq_replicates_are_reliable(&s)) return s;
  /* Skewed replicates mostly fall short of their mean. Their logs are nearly normal, so Cox's
   * interval for a log-normal mean says how far. */
  const double v = s.ln_variance;
  s.ln_count.high =
      fmax(s.ln_count.high, s.ln_mean + v / 2 + log(hits / replicates) +
                                nq_student_t(s.hits - 1) * sqrt(v / hits + v * v / 2 / (hits - 1)));
  return s;
}

bool nq_replicates_are_reliable(const nq_replicate_summary *summary) {
  return summary->effective_size >= 12 &&
         (summary->effective_size >= 50 ||
          summary->effective_size >= 0.5 * (double)summary->replicates);
}
