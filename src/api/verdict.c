#include "api/verdict.h"

#include "api/published.h"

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

nq_status nq_give_verdict(const nq_sums *sums, nq_result *result) {
  result->count = nq_total_export(sums->count);
  if (sums->double_checked &&
      differs(result, sums->count, NQ_REFERENCE_OTHER_ENGINE, sums->second_count))
    return NQ_ERROR_MISMATCH;
  if (differs_from_published(result, sums->n, false, sums->count)) return NQ_ERROR_MISMATCH;

  if (sums->unique) {
    /* Burnside's lemma. No reflection leaves a solution unchanged, but for the single queen. */
    nq_total fixed =
        sums->count + sums->half_turn + 2 * sums->quarter_turn + (sums->n == 1 ? 4 : 0);
    if (fixed % 8 != 0) {
      differs(result, fixed, NQ_REFERENCE_MULTIPLE_OF_8, fixed - fixed % 8);
      return NQ_ERROR_MISMATCH;
    }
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

nq_status nq_give_listing_verdict(int n, bool unique, nq_total count, nq_result *result) {
  result->count = nq_total_export(count);
  result->complete = !differs_from_published(result, n, unique, count);
  return result->complete ? NQ_OK : NQ_ERROR_MISMATCH;
}
