#include "api/counting/published.h"

#include "platform/bits.h"

/* From n = 1: OEIS A000170, and A002562 for the counts up to symmetry. */
static const uint64_t all[] = {1,
                               0,
                               0,
                               2,
                               10,
                               4,
                               40,
                               92,
                               352,
                               724,
                               2680,
                               14200,
                               73712,
                               365596,
                               2279184,
                               14772512,
                               95815104,
                               666090624,
                               4968057848,
                               39029188884,
                               314666222712,
                               2691008701644,
                               24233937684440,
                               227514171973736,
                               2207893435808352,
                               22317699616364044,
                               234907967154122528};
static const uint64_t up_to_symmetry[] = {1,
                                          0,
                                          0,
                                          1,
                                          2,
                                          1,
                                          6,
                                          12,
                                          46,
                                          92,
                                          341,
                                          1787,
                                          9233,
                                          45752,
                                          285053,
                                          1846955,
                                          11977939,
                                          83263591,
                                          621012754,
                                          4878666808,
                                          39333324973,
                                          336376244042,
                                          3029242658210,
                                          28439272956934,
                                          275986683743434,
                                          2789712466510289,
                                          29363495934315694};
/* OEIS A032522 and A033148. */
static const uint64_t half_turn[NQ_MAX_N] = {
    1,        0,         0,         2,          2,          4,           8,           4,
    16,       12,        48,        80,         136,        420,         1240,        3000,
    8152,     18104,     44184,     144620,     375664,     1250692,     3581240,     11675080,
    34132592, 115718268, 320403024, 1250901440, 3600075088, 14589438024, 43266334696, 181254386312};
static const uint64_t quarter_turn[NQ_MAX_N] = {
    1,   0, 0, 2,   2,   0, 0, 0,    0,    0, 0, 8,     8,     0, 0, 64,
    128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896, 43776, 0, 0, 406784};

uint64_t nq_published_rotations(int n) {
  return half_turn[n - 1] + 2 * quarter_turn[n - 1];
}

nq_reference nq_published_count(int n, bool unique, nq_total *count) {
  if ((size_t)n <= (unique ? NQ_LENGTH(up_to_symmetry) : NQ_LENGTH(all))) {
    *count = unique ? up_to_symmetry[n - 1] : all[n - 1];
    return NQ_REFERENCE_PUBLISHED;
  }
  if (unique || n > 29) return NQ_REFERENCE_NONE;
  /* Q(28) is from pnqueens and ColorSplit, and Q(29) from pnqueens alone (2026). */
  *count = n == 28 ? 2564269152506723832U : (nq_total)2889891994382815832U * 10 + 8;
  return NQ_REFERENCE_REPORTED;
}

nq_reference nq_known_count(int n, int unique, nq_uint128 *count) {
  nq_total total = 0;
  nq_reference reference = n >= 1 ? nq_published_count(n, unique, &total) : NQ_REFERENCE_NONE;
  if (reference != NQ_REFERENCE_NONE && count) *count = nq_total_export(total);
  return reference;
}
