/* The chunks are laid side by side over [0, 1), each as wide as its guessed cost, so a uniform
 * point picks a chunk with a known probability.
 *
 * That range is cut into strata, each with exactly one sample. Sampling may stop at any time,
 * so the strata are made as it goes. Each new sample cuts the stratum of an older one in half,
 * and is drawn uniformly from the half that lacks the older one. For 2^k <= i < 2^(k+1),
 * sample i cuts the stratum of sample i - 2^k.
 */
#include "parallel/sampling.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/statistics.h"
#include "platform/clock.h"

typedef struct {
  uint64_t position; /* in units of 2^-64 */
  double width;      /* of its stratum */
  double value;      /* the probe, divided by the chunk's odds */
  bool finished;
} sample;

typedef struct {
  const nq_plan *plan;
  nq_sampling sampling;
  double deadline;
  atomic_size_t started;
  sample *samples;
} job;

static int floor_log2(uint64_t value) {
  return 63 - __builtin_clzll(value);
}

static uint64_t position_of(uint64_t seed, uint64_t index) {
  nq_random random = nq_random_stream(seed, 0);
  uint64_t position = nq_random_next(&random);
  for (uint64_t rest = index; rest; rest &= rest - 1) {
    int level = nq_lowest_bit(rest);
    uint64_t half = nq_bit(63 - level);
    random = nq_random_stream(seed, 2 * (index & nq_low_bits(level + 1)));
    position = ((position ^ half) & ~(half - 1)) | (nq_random_next(&random) & (half - 1));
  }
  return position;
}

static double stratum_width(uint64_t index, uint64_t samples) {
  int level = floor_log2(samples);
  bool halved = index % nq_bit(level) < samples - nq_bit(level);
  return ldexp(1, -level - halved);
}

static nq_status take_sample(const job *job, size_t index, nq_workspace *workspace) {
  const nq_plan *plan = job->plan;
  const double cost = nq_plan_cost(plan, 0, plan->chunks);
  uint64_t position = position_of(job->sampling.seed, index);
  uint64_t chunk =
      nq_plan_chunk_at(plan, 0, plan->chunks, (double)(position >> 11) * 0x1p-53 * cost);
  nq_random random = nq_random_stream(job->sampling.seed, 2 * index + 1);
  double estimate = 0;
  nq_status status = plan->probe(plan, chunk, job->sampling.goal, &random, workspace, &estimate);
  double odds = nq_plan_cost(plan, chunk, chunk + 1) / cost;
  job->samples[index] =
      (sample){.position = position, .value = estimate / odds, .finished = status == NQ_OK};
  return status;
}

/* A probe is never cut short by the deadline, which would favour the cheap ones. A worker instead
 * starts no probe that it does not expect to finish in time. */
static nq_status take_samples(int worker, nq_workspace *workspace, void *context) {
  (void)worker;
  job *job = context;
  const double start = nq_wall_seconds();
  for (int taken = 0;; taken++) {
    double now = nq_wall_seconds();
    if (taken > 0 && now + (now - start) / taken > job->deadline) return NQ_OK;
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    size_t index = job->started++;
    if (index >= job->sampling.most_samples) return NQ_OK;
    nq_status status = take_sample(job, index, workspace);
    if (status != NQ_OK) return status;
  }
}

static int compare_positions(const void *a, const void *b) {
  uint64_t x = ((const sample *)a)->position;
  uint64_t y = ((const sample *)b)->position;
  return (x > y) - (x < y);
}

/* Neighbouring strata are much alike, so their differences stand in for the spread within one. */
static nq_interval summarise(const sample *sorted, size_t count) {
  double mean = 0;
  double variance = 0;
  double squared_terms = 0;
  for (size_t i = 0; i < count; i++) {
    mean += sorted[i].width * sorted[i].value;
    if (i == 0) continue;
    double step = sorted[i].value - sorted[i - 1].value;
    /* A stratum is half of each difference that it is in, and the two ends are in only one. */
    double strata = 1 + (i == 1) / 2.0 + (i == count - 1) / 2.0;
    double term = strata * sorted[i].width * sorted[i - 1].width * step * step / 2;
    variance += term;
    squared_terms += term * term;
  }
  /* One sample shows no spread. Markov's inequality gives the low end; the high end mirrors it. */
  if (count == 1) return (nq_interval){mean, mean / 40, mean * 40};
  /* Satterthwaite's rule: a variance that comes from a few strata has few degrees of freedom. */
  double freedom =
      squared_terms > 0 ? fmin(2 * variance * variance / squared_terms, (double)count - 1) : 1;
  double margin = nq_student_t((size_t)freedom) * sqrt(variance);
  return (nq_interval){mean, fmax(mean - margin, 0), mean + margin};
}

nq_status nq_sample_plan(const nq_plan *plan, const nq_team *team, nq_sampling sampling,
                         nq_sample_report *report) {
  *report = (nq_sample_report){.team.threads = team->threads};
  if (plan->chunks == 0) return NQ_OK;
  job job = {.plan = plan,
             .sampling = sampling,
             .deadline = nq_wall_seconds() + sampling.seconds,
             .samples = calloc(sampling.most_samples, sizeof(sample))};
  if (!job.samples) return NQ_ERROR_MEMORY;
  nq_status status = nq_team_run(team, take_samples, &job, &report->team);
  size_t count = 0;
  while (count < sampling.most_samples && job.samples[count].finished) count++;
  if (count > 0) {
    for (size_t i = 0; i < count; i++) job.samples[i].width = stratum_width(i, count);
    qsort(job.samples, count, sizeof(sample), compare_positions);
    report->interval = summarise(job.samples, count);
    report->samples = count;
  }
  free(job.samples);
  return status;
}
