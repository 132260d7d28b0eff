#include <math.h>

#include "api/counting/verify.h"
#include "api/estimates/particle_estimate.h"
#include "core/board.h"
#include "engines/choice.h"
#include "parallel/sampling.h"
#include "parallel/scheduler.h"
#include "platform/clock.h"

enum { FEWEST_TO_TRUST = 1000 }; /* completions */

/* How many times as long a sample should have been, for its interval to be trusted. Samples are
 * skewed, so an interval from a few of them misses too often. */
static double shortfall(const nq_sample_report *report) {
  const nq_interval i = report->interval;
  if (!(i.value > 0)) return 20;
  const double too_wide = report->samples > 4 ? pow(2 * (i.high / i.value - 1), 2) : 0;
  return fmax(20 / (double)report->samples, too_wide);
}

static double shortfall_of_replicates(const nq_particle_report *report) {
  if (report->is_exact || nq_replicates_are_reliable(&report->summary)) return 1;
  return fmax(2, 20 / fmax(report->summary.effective_size, 1));
}

static void need_longer(nq_estimate_result *result, double seconds, double times) {
  if (times <= 1) return;
  result->reliable = 0;
  result->seconds_needed = fmax(result->seconds_needed, 1.5 * seconds * times);
}

static void take_replicates(const nq_particle_report *replicates, nq_estimate_result *result) {
  const nq_interval ln = result->ln_count = replicates->summary.ln_count;
  result->count = (nq_interval){exp(ln.value), exp(ln.low), exp(ln.high)};
  if (replicates->is_exact)
    result->count.low = result->count.high = result->count.value = round(result->count.value);
  result->count_samples = replicates->summary.replicates;
}

static void take_probes(const nq_sample_report *probes, nq_estimate_result *result) {
  const nq_interval count = result->count = probes->interval;
  result->ln_count = (nq_interval){log(count.value), log(count.low), log(count.high)};
  result->count_samples = probes->samples;
}

static nq_interval scaled(nq_interval interval, double factor) {
  return (nq_interval){interval.value * factor, interval.low * factor, interval.high * factor};
}

/* A record is "chunk", three numbers and a checksum. */
static uint64_t journal_bytes(double chunks, double count, double seconds) {
  if (chunks == 0) return 0;
  const double digits =
      log10(chunks + 1) + log10(count / chunks + 1) + log10(1e6 * seconds / chunks + 1);
  return (uint64_t)(chunks * (19 + digits));
}

/* With `cores`, the count is planned for another machine, of which only `memory` is known. The
 * samples then get no larger arenas than it would have, so that they show what the cap costs. */
static nq_status form_team(nq_call *call, nq_memory_needs needs, nq_share *planned) {
  const int cores = (int)call->options.cores;
  if (cores) {
    const nq_info other = {.numa_nodes = 1, .cores = cores, .cpus = cores, .threads = cores};
    const nq_status status =
        nq_share_out(&other, &(nq_options){.memory = call->options.memory}, needs, planned);
    call->result->least_memory = planned->least_memory;
    if (status != NQ_OK) return status;
    needs.wanted = planned->arena + planned->crew_arena;
    needs.shared = planned->crew_arena;
  }
  const nq_status status = nq_call_form_team(call, needs);
  if (!cores) *planned = call->share;
  return status;
}

static void summarise_cost(const nq_call *call, const nq_plan *plan, const nq_share *planned,
                           const nq_sample_report *time, nq_estimate_result *result) {
  /* Machines differ from the model's by about this much. */
  const nq_interval spread = {1, 0.25, 8};
  const bool elsewhere = call->options.cores > 0;
  result->threads = elsewhere ? planned->threads : NQ_MAX(time->team.threads, result->threads);
  result->warnings |= time->team.warnings;
  result->core_seconds =
      time->samples ? time->interval
                    : scaled(spread, call->target.slowness * nq_plan_cost(plan, 0, plan->chunks));
  result->wall_seconds =
      scaled(result->core_seconds,
             1 / (elsewhere ? result->threads : nq_call_parallelism(call, result->threads)));
  result->memory = nq_share_bytes(planned);
  result->time_samples = time->samples;
  result->chunks = plan->chunks;
  result->journal_bytes =
      journal_bytes((double)plan->chunks, result->count.value, result->core_seconds.value);
}

typedef struct {
  nq_call *call;
  nq_timed_call timed;
  nq_particle_job job;
  double count_shortfall;
} estimating;

static nq_status sample_count(estimating *e, double seconds, nq_estimate_result *result) {
  e->job.seconds = seconds;
  nq_particle_report replicates;
  const nq_status status = nq_estimate_by_particles(e->call, &e->job, &replicates);
  result->threads = NQ_MAX(replicates.team.threads, 1);
  result->warnings = replicates.team.warnings;
  take_replicates(&replicates, result);
  e->count_shortfall = shortfall_of_replicates(&replicates);
  return status;
}

/* On the empty board the particles are far tighter than parts of the count. On others either may
 * be. */
static nq_status sample_probes(estimating *e, const nq_plan *plan, nq_sampling sampling,
                               nq_estimate_result *result) {
  nq_sample_report probes;
  const nq_status status = nq_sample_plan(plan, &e->call->team, sampling, &probes);
  const nq_interval own = probes.interval;
  const bool is_tighter = own.high * result->count.low < result->count.high * own.low;
  const double times = plan->chunks ? shortfall(&probes) : 1;
  if (times <= 1 ? e->count_shortfall > 1 || is_tighter
                 : own.value > 0 && result->count.value == 0) {
    take_probes(&probes, result);
    e->count_shortfall = times;
  }
  return status;
}

typedef struct {
  estimating *estimating;
  nq_run run;
  bool gave_up;
} attempt;

/* After a tenth of the time, the pace so far must promise an end within that time. */
static bool tick_of_attempt(void *context) {
  attempt *a = context;
  if (nq_timed_call_tick(&a->estimating->timed)) return true;
  const double share = nq_call_seconds(a->estimating->call) / a->estimating->timed.seconds;
  return a->gave_up = share > 0.1 && share > nq_run_fraction(&a->run) + 0.1;
}

/* Counts exactly, if that fits the time. The plan's guess is good only for the empty board. */
static nq_status try_to_count(estimating *e, const nq_plan *plan, const nq_share *planned,
                              nq_estimate_result *result) {
  nq_call *call = e->call;
  const double guess = call->target.slowness * nq_plan_cost(plan, 0, plan->chunks) /
                       nq_call_parallelism(call, call->team.threads);
  if (guess > (e->job.board ? 100 : 1) * e->timed.seconds) return NQ_OK;
  attempt a = {.estimating = e};
  nq_team team = call->team;
  team.tick = tick_of_attempt;
  team.tick_context = &a;
  nq_status status = nq_run_plan(plan, &team, &a.run, NULL);
  if (status != NQ_OK) return status == NQ_STOPPED && a.gave_up ? NQ_OK : status;
  const nq_total sum = a.run.total.sum;
  status = nq_verify_listing(e->job.board || e->job.n > NQ_MAX_N ? 0 : e->job.n, false, sum,
                             call->result);
  const double count = (double)sum;
  const double seconds = a.run.team.cpu_seconds;
  take_probes(&(nq_sample_report){{count, count, count}, .samples = 1}, result);
  summarise_cost(call, plan, planned,
                 &(nq_sample_report){{seconds, seconds, seconds}, 1, a.run.team}, result);
  result->is_exact = status == NQ_OK;
  result->exact_count = nq_total_export(sum);
  return status;
}

static nq_status sample_count_and_cost(estimating *e, const nq_plan *plan,
                                       nq_estimate_result *result) {
  nq_call *call = e->call;
  const double seconds = e->timed.seconds;
  nq_share planned;
  /* A count that would not fit is refused before any time is spent. */
  nq_status status = form_team(call, plan->needs, &planned);
  if (status == NQ_OK) status = try_to_count(e, plan, &planned, result);
  if (status != NQ_OK || result->is_exact) return status;
  /* The count is soon tight, and a longer time is better spent on the cost. */
  const double count_seconds = fmin(seconds / 2, 4 + seconds / 10) / (e->job.board ? 2 : 1);
  status = sample_count(e, count_seconds, result);
  if (status == NQ_OK) status = form_team(call, plan->needs, &planned);
  call->team.tick = nq_timed_call_tick;
  call->team.tick_context = &e->timed;
  nq_sampling sampling = {NQ_PROBE_SUM, e->job.seed, count_seconds, .most_samples = 1 << 16};
  if (status == NQ_OK && e->job.board) status = sample_probes(e, plan, sampling, result);
  /* Few completions can hide from every sample, however well those agree. */
  if (e->job.board && result->count.value < FEWEST_TO_TRUST)
    e->count_shortfall = fmax(e->count_shortfall, 20);
  sampling.goal = NQ_PROBE_CPU_SECONDS;
  sampling.seconds = seconds - (nq_call_seconds(call));
  /* At large n one probe of time can take far longer than was asked for. */
  e->timed.deadline = call->start + fmax(1.7 * seconds, 0.5);
  nq_sample_report time = {0};
  if (status == NQ_OK) status = nq_sample_plan(plan, &call->team, sampling, &time);
  if (status == NQ_STOPPED && e->timed.overdue) status = NQ_OK;
  if (status == NQ_OK || status == NQ_STOPPED) summarise_cost(call, plan, &planned, &time, result);
  if (plan->chunks) need_longer(result, fmax(nq_call_seconds(call), seconds), shortfall(&time));
  return status;
}

static nq_status estimate(int n, const nq_board *board, double seconds, uint64_t seed,
                          const nq_options *options, nq_estimate_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_estimate_result){0};
  nq_result of_call;
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(
      &call, (nq_request){options, NQ_TAKES_PLAN | NQ_TAKES_CORES, n, NQ_MAX_ESTIMATE_N, board},
      &of_call);
  if (status != NQ_OK) return status;
  if (!(seconds > 0)) return NQ_ERROR_ARGUMENT;
  estimating e = {.call = &call,
                  .timed = {.call = &call, .seconds = seconds},
                  .job = {.n = n,
                          .board = board && !nq_board_is_empty(board) ? board : NULL,
                          .seed = seed,
                          .most_replicates = SIZE_MAX,
                          .tick = nq_timed_call_tick,
                          .tick_context = &e.timed}};
  result->kernel = call.target.kernel;
  result->reliable = 1;
  if (board || n <= NQ_MAX_N) {
    const nq_problem problem = nq_choose_engine(nq_problem_of(n, board), &call.options, NULL);
    result->engine = problem.engine;
    nq_plan *plan = nq_make_plan(&problem, &call.target);
    status = plan ? sample_count_and_cost(&e, plan, result) : NQ_ERROR_MEMORY;
    nq_plan_free(plan);
  } else {
    status = sample_count(&e, seconds, result);
  }
  result->warnings |= call.warnings;
  result->least_memory = of_call.least_memory;
  result->seconds = nq_call_seconds(&call);
  result->count_reliable = result->count_samples > 0 && e.count_shortfall <= 1;
  need_longer(result, result->seconds, e.count_shortfall);
  /* With that much time the count would be exact. */
  if (result->time_samples > 0 && !call.options.cores)
    result->seconds_needed =
        fmin(result->seconds_needed, 2 * fmax(result->wall_seconds.high, seconds));
  return status;
}

nq_status nq_estimate(int n, double seconds, uint64_t seed, const nq_options *options,
                      nq_estimate_result *result) {
  return estimate(n, NULL, seconds, seed, options, result);
}

nq_status nq_estimate_board(const nq_board *board, double seconds, uint64_t seed,
                            const nq_options *options, nq_estimate_result *result) {
  return estimate(board ? board->n : 0, board, seconds, seed, options, result);
}
