#include "api/counting/verify.h"

#include <math.h>

#include "api/counting/published.h"
#include "api/estimates/particle_estimate.h"

static bool differs(nq_result *result, nq_total count, nq_reference reference, nq_total expected) {
  result->count = nq_total_export(count);
  result->reference = reference;
  result->expected = nq_total_export(expected);
  return count != expected && reference != NQ_REFERENCE_REPORTED;
}

static bool differs_from_published(nq_result *result, int n, bool unique, nq_total count) {
  nq_total expected = 0;
  nq_reference reference = n ? nq_published_count(n, unique, &expected) : NQ_REFERENCE_NONE;
  return reference != NQ_REFERENCE_NONE && differs(result, count, reference, expected);
}

nq_status nq_verify_count(const nq_sums *sums, nq_result *result) {
  result->count = nq_total_export(sums->count);
  if (sums->double_checked &&
      differs(result, sums->count, NQ_REFERENCE_OTHER_ENGINE, sums->second_count))
    return NQ_ERROR_MISMATCH;
  if (differs_from_published(result, sums->n, false, sums->count)) return NQ_ERROR_MISMATCH;

  /* Burnside's lemma. No reflection leaves a solution unchanged, but for the single queen. */
  nq_total fixed = sums->count + (sums->n == 1 ? 4 : 0);
  if (sums->n)
    fixed +=
        sums->unique ? sums->half_turn + 2 * sums->quarter_turn : nq_published_rotations(sums->n);
  if (sums->n && fixed % 8 != 0) {
    differs(result, fixed, NQ_REFERENCE_MULTIPLE_OF_8, fixed - fixed % 8);
    return NQ_ERROR_MISMATCH;
  }
  if (sums->unique) {
    /* A reported total that differs is still worth telling: it gives another number of classes. */
    nq_total expected = 0;
    if (result->reference != NQ_REFERENCE_NONE)
      expected = (fixed - sums->count + nq_total_import(result->expected)) / 8;
    differs(result, fixed / 8, result->reference, expected);
    if (differs_from_published(result, sums->n, true, fixed / 8)) return NQ_ERROR_MISMATCH;
  }
  result->complete = 1;
  return NQ_OK;
}

static bool is_known(const nq_problem *problem, nq_total count) {
  nq_total known = 0;
  return problem->kind == NQ_EMPTY_BOARD &&
         (nq_published_count(problem->n, false, &known) == NQ_REFERENCE_PUBLISHED ||
          (known && count == known));
}

nq_status nq_verify_by_estimate(nq_call *call, const nq_problem *problem, nq_total count,
                                nq_result *result) {
  if (is_known(problem, count)) return NQ_OK;
  /* The seed and the replicates are fixed, so the verdict is the same on every machine. */
  const nq_particle_job job = {.n = problem->n,
                               .board = nq_problem_board(problem),
                               .seed = 1,
                               .seconds = INFINITY,
                               .most_replicates = 192,
                               .tick = nq_call_poll,
                               .tick_context = call};
  nq_particle_report report;
  const nq_status status = nq_estimate_by_particles(call, &job, &report);
  const nq_replicate_summary *summary = &report.summary;
  /* On a board with few completions, the particles can miss most of them. Replicates that differ
   * widely show that, and such an estimate rules nothing out. */
  if (status != NQ_OK || (job.board && summary->effective_size < 0.5 * (double)summary->replicates))
    return status;
  /* Three times the 95% margin is six standard errors. A board's margin is less certain. */
  const nq_interval estimate = summary->ln_count;
  const double margin = report.is_exact ? 0 : 3 * (estimate.high - estimate.value);
  if (fabs(log((double)count) - estimate.value) <= margin + (job.board ? 0.02 : 0)) return NQ_OK;
  differs(result, count, NQ_REFERENCE_ESTIMATE, (nq_total)exp(estimate.value));
  return NQ_ERROR_MISMATCH;
}

nq_status nq_verify_listing(int n, bool unique, nq_total count, nq_result *result) {
  result->count = nq_total_export(count);
  result->complete = !differs_from_published(result, n, unique, count);
  return result->complete ? NQ_OK : NQ_ERROR_MISMATCH;
}
