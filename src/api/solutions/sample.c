/* Draws random solutions. If there are few enough to list, it picks one by its place in the
 * list. Otherwise it uses the particle filter.
 *
 * Each run of the filter, or replicate, gives one solution and an estimate of the count. If we
 * kept each solution with a chance in proportion to that estimate, the kept ones would be
 * exactly uniform. A chance cannot pass 1, so estimates above a ceiling are treated as equal
 * to it. A few pilot replicates set the ceiling so high that this is rare. docs/estimates.md
 * has the error that is left.
 */
#include <math.h>
#include <stdlib.h>

#include "api/call.h"
#include "core/board.h"
#include "engines/backtrack/backtrack.h"
#include "engines/monte_carlo/ranks.h"
#include "engines/monte_carlo/replicates.h"
#include "platform/clock.h"

enum { MOST_PILOTS = 32, MOST_PARTICLES = 1 << 14, MOST_LISTED = 500000, BATCH_COLUMNS = 1 << 20 };

typedef struct {
  nq_call *call;
  const nq_board *board; /* NULL above NQ_MAX_BOARD_N */
  uint64_t samples, drawn;
  nq_solution_fn visit;
  void *user;
  nq_result *result;
  nq_replicates replicates; /* with room for a batch */
  size_t batch;             /* solutions */
  nq_random random;         /* for ranks, and for which replicates are kept */
  uint64_t listed, listing_milliseconds;
  nq_pick *picks;
  size_t pick_count;
} sampling;

static bool tick(void *context) {
  const sampling *s = context;
  return nq_call_report_share(s->call, (double)s->drawn / (double)s->samples);
}

static nq_status form_team(sampling *s) {
  const size_t memory =
      NQ_MAX(nq_particle_memory(s->replicates.guide, s->replicates.particles), NQ_SEARCH_MEMORY);
  const nq_status status = nq_call_form_team(s->call, nq_own_memory(memory, memory));
  s->call->team.tick = tick;
  s->call->team.tick_context = s;
  return status;
}

static void add_report(const sampling *s, const nq_team_report *report) {
  s->result->threads = NQ_MAX(s->result->threads, report->threads);
  s->result->warnings |= report->warnings;
  s->result->cpu_seconds += report->cpu_seconds;
}

static nq_status do_replicates(sampling *s, size_t count) {
  nq_team_report report;
  s->replicates.count = count;
  const nq_status status = nq_do_replicates(&s->replicates, &s->call->team, &report);
  s->replicates.first += count;
  add_report(s, &report);
  return status;
}

static nq_status deliver(sampling *s, size_t index) {
  const int n = s->result->n;
  s->drawn++;
  return s->visit(s->replicates.solutions + index * n, n, s->user) ? NQ_STOPPED : NQ_OK;
}

static nq_status draw_by_particles(sampling *s, const nq_replicate_summary *pilot) {
  /* Weighed by their estimates, the replicates' logs have their mean one variance higher. */
  const double ln_ceiling = pilot->ln_mean + pilot->ln_variance + 2 * sqrt(pilot->ln_variance);
  const double kept_share = fmin(exp(pilot->ln_count.value - ln_ceiling), 1);
  const double replicate_seconds =
      s->replicates.particles * nq_particle_seconds(s->replicates.guide);
  nq_status status = NQ_OK;
  while (status == NQ_OK && s->drawn < s->samples) {
    /* A batch's size changes only how soon its solutions come. */
    const double each_thread =
        fmin((double)(s->samples - s->drawn) / kept_share / s->call->team.threads,
             0.5 / replicate_seconds);
    status =
        do_replicates(s, (size_t)fmin(ceil(each_thread) * s->call->team.threads, (double)s->batch));
    for (size_t i = 0; status == NQ_OK && i < s->replicates.count && s->drawn < s->samples; i++)
      if (nq_random_fraction(&s->random) < exp(s->replicates.ln_counts[i] - ln_ceiling))
        status = deliver(s, i);
  }
  return status;
}

static nq_status count_or_pick(int worker, nq_workspace *workspace, void *context) {
  (void)worker;
  sampling *s = context;
  if (s->picks) return nq_pick_by_rank(s->board, s->picks, s->pick_count, workspace);
  return nq_count_by_listing(s->board, s->listing_milliseconds, workspace, &s->listed);
}

static nq_status list(sampling *s) {
  const nq_team alone = {.threads = 1, .memory = NQ_SEARCH_MEMORY, .tick = tick, .tick_context = s};
  nq_team_report report;
  const nq_status status = nq_team_run(&alone, count_or_pick, s, &report);
  add_report(s, &report);
  return status;
}

static nq_status draw_by_rank(sampling *s) {
  if (s->listed == 0) return NQ_NO_SOLUTION;
  s->picks = malloc(s->batch * sizeof *s->picks);
  nq_status status = s->picks ? NQ_OK : NQ_ERROR_MEMORY;
  while (status == NQ_OK && s->drawn < s->samples) {
    s->pick_count = NQ_MIN(s->batch, s->samples - s->drawn);
    for (size_t i = 0; i < s->pick_count; i++)
      s->picks[i] = (nq_pick){nq_random_below(&s->random, s->listed),
                              s->replicates.solutions + i * s->board->n};
    status = list(s);
    for (size_t i = 0; status == NQ_OK && i < s->pick_count; i++) status = deliver(s, i);
  }
  free(s->picks);
  return status;
}

/* Particles fail on boards whose solutions are rare, and a listing on those that have many. So each
 * is tried in turn, four times as hard as before, until one works. */
static nq_status draw(sampling *s) {
  const int n = s->result->n;
  const size_t pilots = n <= 300 ? MOST_PILOTS : 8;
  /* These keep the variance of a replicate's log below a half. */
  s->replicates.particles = n <= 50 ? 64 : n <= 120 ? 128 : n <= 300 ? 512 : 1024;
  for (s->listing_milliseconds = 2000;; s->listing_milliseconds *= 4) {
    nq_status status = form_team(s);
    if (status == NQ_OK) status = do_replicates(s, pilots);
    if (status != NQ_OK) return status;
    const nq_replicate_summary pilot = nq_summarise_replicates(s->replicates.ln_counts, pilots);
    if (s->board && pilot.ln_count.value < log(MOST_LISTED)) {
      status =
          pilot.hits
              ? NQ_OK
              : nq_complete_quickly(
                    s->board, &(nq_workspace){.should_stop = nq_call_poll, .stop_context = s->call},
                    s->replicates.solutions);
      if (status == NQ_OK || status == NQ_INCOMPLETE) status = list(s);
      if (status != NQ_INCOMPLETE) return status == NQ_OK ? draw_by_rank(s) : status;
    }
    const bool is_largest = s->replicates.particles >= MOST_PARTICLES;
    if (is_largest ? pilot.hits >= 4 : pilot.hits == pilots && pilot.ln_variance < 1)
      return draw_by_particles(s, &pilot);
    if (!is_largest) s->replicates.particles *= pilot.hits < pilots / 2 ? 4 : 2;
  }
}

static nq_status sample(int n, const nq_board *board, sampling *s, const nq_options *options) {
  nq_result *result = s->result;
  NQ_SCOPED_CALL call;
  nq_status status =
      nq_call_begin(&call, (nq_request){options, 0, n, NQ_MAX_ESTIMATE_N, board}, result);
  if (status != NQ_OK) return status;
  if (!s->visit) return NQ_ERROR_ARGUMENT;
  s->call = &call;
  const nq_board empty = {.n = n};
  s->board = board ? board : n <= NQ_MAX_BOARD_N ? &empty : NULL;
  s->random = nq_random_stream(s->replicates.seed, UINT64_MAX);
  s->batch =
      NQ_MAX(NQ_MIN(BATCH_COLUMNS / (size_t)NQ_MAX(n, 16), 8 * NQ_MIN(s->samples, BATCH_COLUMNS)),
             8 * MOST_PILOTS);
  result->kernel = s->call->target.kernel;
  if (s->samples > 0) {
    nq_guide *guide = nq_guide_open(n, board && !nq_board_is_empty(board) ? board : NULL);
    s->replicates.guide = guide;
    s->replicates.filter = s->call->target.filter_particles;
    s->replicates.seconds = INFINITY;
    s->replicates.ln_counts = malloc(s->batch * sizeof *s->replicates.ln_counts);
    s->replicates.solutions = malloc(s->batch * NQ_MAX(n, 1) * sizeof *s->replicates.solutions);
    s->call->memory_held =
        (guide ? guide->bytes : 0) + s->batch * n * sizeof *s->replicates.solutions;
    status =
        guide && s->replicates.ln_counts && s->replicates.solutions ? draw(s) : NQ_ERROR_MEMORY;
    free(s->replicates.solutions);
    free(s->replicates.ln_counts);
    nq_guide_close(guide);
  }
  s->call = NULL;
  s->board = NULL;
  result->complete = status == NQ_OK || status == NQ_NO_SOLUTION;
  result->count.low = result->complete ? s->drawn : 0;
  return status;
}

nq_status nq_sample(int n, uint64_t samples, uint64_t seed, nq_solution_fn visit, void *user,
                    const nq_options *options, nq_result *result) {
  sampling s = {
      .samples = samples, .visit = visit, .user = user, .result = result, .replicates.seed = seed};
  return sample(n, NULL, &s, options);
}

nq_status nq_sample_board(const nq_board *board, uint64_t samples, uint64_t seed,
                          nq_solution_fn visit, void *user, const nq_options *options,
                          nq_result *result) {
  sampling s = {
      .samples = samples, .visit = visit, .user = user, .result = result, .replicates.seed = seed};
  return sample(board ? board->n : 0, board, &s, options);
}
