/* A pattern grows one diagonal at a time, for as long as that raises the lanes it can fill for each
 * streamed placement that passes it. */
#include "join/kernel/pattern.h"

#include <string.h>

/* The lanes that have a matching placement which is also in `uses`. */
static vec lanes_with(const nq_pile *pile, const vec *uses) {
  enum { RUN = 32 };
  const vec *const matching = pile->matching;
  vec found[2] = {{0}};
  int slot = 0;
  for (; slot + RUN <= pile->slots; slot += RUN) {
    for (int i = slot; i < slot + RUN; i += 2) {
      found[0] |= matching[i] & uses[i];
      found[1] |= matching[i + 1] & uses[i + 1];
    }
    if (!vec_overlap(pile->filled, ~(found[0] | found[1]))) return pile->filled;
  }
  for (; slot < pile->slots; slot++) found[0] |= matching[slot] & uses[slot];
  return found[0] | found[1];
}

static void narrow(const nq_pattern_search *search, int diagonal) {
  for (int i = 0; i < search->judge_count; i++) {
    nq_pile *judge = search->judges[i];
    const vec *uses = nq_pile_uses(judge, diagonal);
    vec *const matching = judge->matching;
    vec filled = {0};
    for (int slot = 0, slots = judge->slots; slot < slots; slot++)
      filled |= matching[slot] &= uses[slot];
    judge->filled = filled;
  }
  const vec *uses = nq_survey_uses(search->survey, diagonal);
  for (int v = 0; v < search->survey->vectors; v++) search->surviving[v] &= ~uses[v];
}

/* The share of the stream that would pass if the pattern gained a diagonal. */
static double passing_with(const nq_pattern_search *search, int diagonal) {
  const vec *uses = nq_survey_uses(search->survey, diagonal);
  int survivors = 0;
  for (int v = 0; v < search->survey->vectors; v++)
    survivors += vec_popcount(search->surviving[v] & ~uses[v]);
  return (double)survivors / (search->survey->vectors * VEC_BITS);
}

static double merit(const nq_pattern_search *search, int lanes, double passing) {
  return lanes / (passing + search->overhead);
}

/* Makes the judges and the survey show what matches `pattern`, and returns the lanes it fills. */
static int begin_with(const nq_pattern_search *search, uint64_t pattern) {
  memset(search->surviving, 0xff, search->survey->vectors * sizeof(vec));
  for (int i = 0; i < search->judge_count; i++) {
    nq_pile *judge = search->judges[i];
    memcpy(judge->matching, judge->remaining, judge->slots * sizeof(vec));
    judge->filled = ~(vec){0};
  }
  for (; pattern; pattern &= pattern - 1) narrow(search, nq_lowest_bit(pattern));
  int lanes = 0;
  for (int i = 0; i < search->judge_count; i++) {
    nq_pile *judge = search->judges[i];
    judge->filled = lanes_with(judge, judge->matching);
    lanes += vec_popcount(judge->filled);
  }
  return lanes;
}

typedef struct {
  uint64_t pattern;
  double passing, merit;
} candidate;

/* Grows a pattern from `seed`, with no diagonal of `banned`. */
static candidate grow(const nq_pattern_search *search, uint64_t seed, uint64_t banned) {
  int lanes = begin_with(search, seed);
  int most_lanes[64]; /* a longer pattern never fills more */
  for (int d = 0; d < 64; d++) most_lanes[d] = lanes;
  candidate best = {seed, seed ? passing_with(search, nq_lowest_bit(seed)) : 1, 0};
  best.merit = merit(search, lanes, best.passing);
  for (uint64_t grown = seed;; grown = best.pattern) {
    for (uint64_t rest = search->busy & ~grown & ~banned; rest; rest &= rest - 1) {
      const int d = nq_lowest_bit(rest);
      const double passing = passing_with(search, d);
      if (merit(search, NQ_MIN(most_lanes[d], lanes), passing) <= best.merit) continue;
      most_lanes[d] = 0;
      for (int i = 0; i < search->judge_count; i++)
        most_lanes[d] +=
            vec_popcount(lanes_with(search->judges[i], nq_pile_uses(search->judges[i], d)));
      const double reached = merit(search, most_lanes[d], passing);
      if (reached > best.merit) best = (candidate){grown | nq_bit(d), passing, reached};
    }
    if (best.pattern == grown) return best;
    const int added = nq_lowest_bit(best.pattern ^ grown);
    lanes = most_lanes[added];
    narrow(search, added);
  }
}

void nq_choose_pattern(const nq_pattern_search *search, nq_hand *hand) {
  candidate best = grow(search, 0, 0);
  for (uint64_t rest = search->thorough ? best.pattern : 0; rest; rest &= rest - 1) {
    const uint64_t dropped = rest & -rest;
    const candidate other = grow(search, best.pattern & ~dropped, dropped);
    if (other.merit > best.merit) best = other;
  }
  hand->pattern = best.pattern;
  hand->passing = best.passing;
}
