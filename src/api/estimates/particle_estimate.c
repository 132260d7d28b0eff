#include "api/estimates/particle_estimate.h"

#include <math.h>
#include <stdlib.h>

#include "platform/clock.h"

enum { LEAST_PARTICLES = 8, USUAL_PARTICLES = 4096, MOST_REPLICATES = 1 << 18 };

/* Some dozens of replicates give a sound interval. But a replicate of few particles is skewed, so a
 * short time goes to fewer replicates. Only a time that the most replicates would not fill makes
 * them larger than usual.
 */
static int choose_particles(const nq_call *call, const nq_guide *guide, double seconds,
                            size_t most_replicates) {
  const double threads = call->team.threads;
  const double each_thread = seconds / (call->target.slowness * nq_particle_seconds(guide));
  const double in_all = each_thread * nq_call_parallelism(call, call->team.threads);
  const double particles = fmin(fmax(in_all / 48, 256), in_all / threads / 5);
  const double most = most_replicates < MOST_REPLICATES
                          ? USUAL_PARTICLES
                          : fmax(USUAL_PARTICLES, fmin(2 * in_all / MOST_REPLICATES, 16384));
  return (int)fmax(fmin(particles, most), LEAST_PARTICLES);
}

static nq_status form_team(nq_call *call, const nq_particle_job *job, nq_replicates *replicates) {
  const nq_guide *guide = replicates->guide;
  const size_t least =
      nq_particle_memory(guide, isinf(job->seconds) ? USUAL_PARTICLES : LEAST_PARTICLES);
  call->memory_held += guide->bytes;
  nq_status status = nq_call_form_team(call, nq_own_memory(least, NQ_MAX(least, 64 * NQ_MIB)));
  call->memory_held -= guide->bytes;
  if (status != NQ_OK) return status;
  const size_t room = (call->team.memory - nq_particle_memory(guide, 0)) / nq_particle_size(guide);
  const int wanted = choose_particles(call, guide, replicates->seconds, replicates->count);
  replicates->particles = (int)NQ_MIN((size_t)wanted, room);
  call->team.memory = nq_particle_memory(guide, replicates->particles);
  call->team.tick = job->tick;
  call->team.tick_context = job->tick_context;
  return NQ_OK;
}

nq_status nq_estimate_by_particles(nq_call *call, const nq_particle_job *job,
                                   nq_particle_report *report) {
  *report = (nq_particle_report){.summary = nq_summarise_replicates(NULL, 0)};
  const double start = nq_wall_seconds();
  nq_guide *guide = nq_guide_open(job->n, job->board);
  if (!guide) return NQ_ERROR_MEMORY;
  /* A small board has little more to show after a few replicates. */
  const size_t enough = guide->placed_rows == 0 ? 1 : guide->rows <= 14 ? 64 : MOST_REPLICATES;
  nq_replicates replicates = {
      .guide = guide,
      .filter = call->target.filter_particles,
      .seed = job->seed,
      .count = NQ_MIN(job->most_replicates, enough),
      .seconds = fmax(job->seconds - (nq_wall_seconds() - start), job->seconds / 2)};
  replicates.ln_counts = malloc((replicates.count + 1) * sizeof *replicates.ln_counts);
  nq_status status = replicates.ln_counts ? form_team(call, job, &replicates) : NQ_ERROR_MEMORY;
  if (status == NQ_OK) {
    status = nq_do_replicates(&replicates, &call->team, &report->team);
    report->summary = nq_summarise_replicates(replicates.ln_counts, replicates.count);
    report->is_exact = guide->placed_rows == 0 && replicates.count > 0;
  }
  nq_interval *ln_count = &report->summary.ln_count;
  if (report->is_exact) ln_count->low = ln_count->high = ln_count->value;
  free(replicates.ln_counts);
  nq_guide_close(guide);
  return status;
}
