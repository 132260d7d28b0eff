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

void nq_choose_pattern(const nq_pattern_search *search, nq_hand *hand) {
  memset(search->surviving, 0xff, search->survey->vectors * sizeof(vec));
  int lanes = 0;
  for (int i = 0; i < search->judge_count; i++) {
    nq_pile *judge = search->judges[i];
    memcpy(judge->matching, judge->remaining, judge->slots * sizeof(vec));
    judge->filled = ~(vec){0};
    judge->filled = lanes_with(judge, judge->matching);
    lanes += vec_popcount(judge->filled);
  }
  int most_lanes[64]; /* a longer pattern never fills more */
  for (int d = 0; d < search->survey->diagonals; d++) most_lanes[d] = lanes;

  hand->pattern = 0;
  hand->passing = 1;
  for (double best_merit = merit(search, lanes, 1);;) {
    int best = -1;
    for (uint64_t rest = search->busy & ~hand->pattern; rest; rest &= rest - 1) {
      const int d = nq_lowest_bit(rest);
      const double passing = passing_with(search, d);
      if (merit(search, NQ_MIN(most_lanes[d], lanes), passing) <= best_merit) continue;
      most_lanes[d] = 0;
      for (int i = 0; i < search->judge_count; i++)
        most_lanes[d] +=
            vec_popcount(lanes_with(search->judges[i], nq_pile_uses(search->judges[i], d)));
      if (merit(search, most_lanes[d], passing) <= best_merit) continue;
      best_merit = merit(search, most_lanes[d], passing);
      best = d;
      hand->passing = passing;
    }
    if (best < 0) return;
    hand->pattern |= nq_bit(best);
    lanes = most_lanes[best];
    narrow(search, best);
  }
}
