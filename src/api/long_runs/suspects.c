#include "api/long_runs/suspects.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/counting/published.h"
#include "core/failure.h"
#include "platform/bits.h"

enum { NAMED = 3, CANDIDATES = 256, NEIGHBOURS = 8, RECOUNT_SECONDS = 3 };

typedef struct {
  nq_record record;
  double expected;
  double score; /* infinite once a recount has differed, and 0 once one has agreed */
} suspect;

typedef struct {
  const nq_records *records;
  const nq_plan *plan;
  suspect worst[CANDIDATES + 1];
} inquiry;

/* Neighbouring chunks of one cost have sums of one kind. The expected sum is their median, and
 * their spread is the measure of a distance. A share of the mean sum keeps that above zero. */
static suspect assess(const inquiry *q, const nq_record *record) {
  const uint64_t chunks = q->plan->chunks;
  const uint64_t end = NQ_MIN(NQ_MAX(record->chunk + NEIGHBOURS / 2, NEIGHBOURS) + 1, chunks);
  const double cost = nq_plan_cost(q->plan, record->chunk, record->chunk + 1);
  const double mean = (double)q->records->sum / (double)chunks;
  double sums[NEIGHBOURS] = {0};
  int count = 0;
  for (uint64_t chunk = end - NQ_MIN(end, NEIGHBOURS + 1); chunk < end; chunk++) {
    nq_record other;
    if (chunk == record->chunk ||
        fabs(nq_plan_cost(q->plan, chunk, chunk + 1) - cost) > 1e-6 * cost ||
        !nq_records_next(q->records, chunk, &other))
      continue;
    int i = count++;
    for (; i > 0 && sums[i - 1] > (double)other.sum; i--) sums[i] = sums[i - 1];
    sums[i] = (double)other.sum;
  }
  const double expected = count ? sums[count / 2] : mean;
  const double spread = count >= 3 ? sums[count - 1] - sums[0] : 4 * NQ_MAX(expected, mean);
  return (suspect){*record, expected,
                   (fabs((double)record->sum - expected) + 1) / (spread + 0.2 * mean + 1)};
}

/* A small count has too few like chunks to judge by, but then recounting is quick. */
static nq_status recount_briefly(int worker, nq_workspace *workspace, void *context) {
  (void)worker;
  inquiry *q = context;
  double budget = RECOUNT_SECONDS;
  for (suspect *s = q->worst; s < q->worst + CANDIDATES && s->score > 0; s++) {
    budget -= nq_plan_cost(q->plan, s->record.chunk, s->record.chunk + 1);
    nq_total sum = 0;
    if (budget < 0 || q->plan->count(q->plan, s->record.chunk, workspace, &sum) != NQ_OK) break;
    *s = (suspect){s->record, (double)sum, sum == s->record.sum ? 0 : INFINITY};
  }
  return NQ_OK;
}

static int by_falling_score(const void *a, const void *b) {
  const double x = ((const suspect *)a)->score;
  const double y = ((const suspect *)b)->score;
  return (x < y) - (x > y);
}

static void find_suspects(nq_call *call, inquiry *q) {
  NQ_FOR_EACH_RECORD(q->records, record) {
    const suspect s = assess(q, &record);
    int i = CANDIDATES;
    for (; i > 0 && q->worst[i - 1].score < s.score; i--) q->worst[i] = q->worst[i - 1];
    q->worst[i] = s;
  }
  const size_t memory =
      NQ_MAX(q->plan->needs.least, NQ_MIN(q->plan->needs.wanted, NQ_SMALL_TILE_MEMORY));
  if (nq_call_form_team(call, nq_own_memory(q->plan->needs.least, memory)) != NQ_OK) return;
  const nq_team team = {1, call->team.memory, .tick = nq_call_poll, .tick_context = call};
  (void)nq_team_run(&team, recount_briefly, q, &(nq_team_report){0});
  qsort(q->worst, CANDIDATES, sizeof *q->worst, by_falling_score);
}

void nq_name_suspects(nq_call *call, const nq_records *records, char *message) {
  nq_plan *plan = nq_make_plan(&records->header.problem, &call->target);
  inquiry q = {.records = records, .plan = plan};
  if (plan) find_suspects(call, &q);
  nq_plan_free(plan);
  for (const suspect *s = q.worst; s < q.worst + NAMED && s->score > 0; s++) {
    const size_t length = strlen(message);
    char sum[NQ_DECIMAL_SIZE];
    (void)snprintf(message + length, NQ_MESSAGE_SIZE - length,
                   "%s chunk %" PRIu64 " in %.160s (%s, where %s %.0f)",
                   s > q.worst ? ","
                               : "these records lie furthest from their expected size, and "
                                 "'nqueens chunk' recounts one:",
                   s->record.chunk, records->contributors[s->record.writer].path,
                   nq_to_decimal(nq_total_export(s->record.sum), sum),
                   isinf(s->score) ? "a recount gives" : "like chunks have about", s->expected);
  }
}

/* A board has no more completions than the empty one has solutions, nor than there are ways to fill
 * its empty rows with columns. From n=27 on, a further row multiplies Q(n) by less than n. */
static double most_solutions(const nq_problem *problem) {
  enum { LAST_PUBLISHED = 27 };
  nq_total published = 0;
  nq_published_count(NQ_MIN(problem->n, LAST_PUBLISHED), false, &published);
  double of_empty = (double)published;
  double orders = 1;
  for (int row = 0, empty_rows = 0; row < problem->n; row++) {
    if (row >= LAST_PUBLISHED) of_empty *= row + 1;
    if (!problem->board.queens[row]) orders *= ++empty_rows;
  }
  return fmin(of_empty, orders);
}

nq_status nq_check_plausible(const nq_records *records, char *message) {
  const double most = most_solutions(&records->header.problem);
  NQ_FOR_EACH_RECORD(records, record) {
    if ((double)record.sum <= most) continue;
    char sum[NQ_DECIMAL_SIZE];
    const nq_contributor *by = &records->contributors[record.writer];
    return nq_fail(message, NQ_ERROR_MISMATCH,
                   "chunk %" PRIu64
                   " is recorded as %s in %.400s (%s), which is more than the whole count can be",
                   record.chunk, nq_to_decimal(nq_total_export(record.sum), sum), by->path,
                   by->writer.text);
  }
  return NQ_OK;
}
