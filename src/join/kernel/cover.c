/* Greedy set cover. A pattern grows one diagonal at a time, for as long as that raises the lanes
 * it can fill for each streamed placement that passes it. */
#include "join/kernel/cover.h"

#include <string.h>

#include "join/kernel/transpose.h"

enum {
  /* A pattern is judged on the fullest piles, up to about this many slots. */
  JUDGED_SLOTS = 512,
  /* Patterns take only diagonals that more than one streamed placement in this many uses. */
  BUSY_SHARE = 8
};

/* A vector's worth of groups, bit-sliced: slot j holds the j-th placement of each. Of V piles, each
 * has every V-th group, so that a few can judge a pattern for all. With neighbours in a pile, there
 * would be 15% more steps. */
typedef struct {
  nq_group *groups;
  vec *uses;      /* [diagonal][slot] */
  vec *remaining; /* [slot]: not yet dealt */
  vec *matching;  /* [slot]: remaining, and using every diagonal of the pattern so far */
  vec filled;     /* the lanes with a matching placement */
  int slots;
  int left, left_when_sliced; /* placements */
} pile;

typedef struct {
  pile *piles;
  pile **by_size; /* the fullest first */
  int judges;     /* the first of those */
  int vectors, diagonals;
  uint64_t busy; /* diagonals worth trying in a pattern */
  const nq_survey *survey;
  vec *surviving; /* of the survey, under the pattern so far */
  /* What a hand costs besides its steps, as a share of the stream. */
  double overhead;
  /* Where the next placement that is dealt goes. */
  uint64_t *dealt_diagonals;
  uint16_t *dealt_groups;
} cover;

static int largest_group(const nq_group *groups) {
  int largest = 0;
  for (int lane = 0; lane < VEC_BITS; lane++) largest = NQ_MAX(largest, groups[lane].count);
  return largest;
}

static void slice_pile(pile *pile, int diagonals) {
  pile->slots = largest_group(pile->groups);
  pile->left = 0;
  for (int slot = 0; slot < pile->slots; slot++) {
    uint64_t masks[VEC_BITS];
    vec present;
    for (int word = 0; word < VEC_WORDS; word++) {
      uint64_t bits = 0;
      for (int i = 0; i < 64; i++) {
        const nq_group *group = &pile->groups[64 * word + i];
        bool has_slot = slot < group->count;
        masks[64 * word + i] = group->diagonals[slot * has_slot];
        bits |= (uint64_t)has_slot << i;
      }
      present[word] = bits;
    }
    slice_masks(pile->uses + slot, pile->slots, diagonals, masks);
    pile->remaining[slot] = present;
    pile->left += vec_popcount(present);
  }
  pile->left_when_sliced = pile->left;
}

/* Drops what is already dealt, so that later searches scan fewer slots. */
static void compact_pile(pile *pile, int diagonals) {
  for (int lane = 0; lane < VEC_BITS; lane++) {
    nq_group *group = &pile->groups[lane];
    int kept = 0;
    for (int slot = 0; slot < group->count; slot++) {
      group->diagonals[kept] = group->diagonals[slot];
      kept += (int)(pile->remaining[slot][lane / 64] >> lane % 64 & 1);
    }
    group->count = kept;
  }
  slice_pile(pile, diagonals);
}

/* The lanes that have a matching placement which is also in `uses`. */
static vec lanes_with(const pile *pile, const vec *uses) {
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

static const vec *users_of(const pile *pile, int diagonal) {
  return pile->uses + (size_t)diagonal * pile->slots;
}

static void narrow(const cover *cover, int diagonal) {
  for (int i = 0; i < cover->judges; i++) {
    pile *judge = cover->by_size[i];
    const vec *uses = users_of(judge, diagonal);
    vec *const matching = judge->matching;
    vec filled = {0};
    for (int slot = 0, slots = judge->slots; slot < slots; slot++)
      filled |= matching[slot] &= uses[slot];
    judge->filled = filled;
  }
  const vec *uses = nq_survey_uses(cover->survey, diagonal);
  for (int v = 0; v < cover->survey->vectors; v++) cover->surviving[v] &= ~uses[v];
}

/* The share of the stream that would pass if the pattern gained a diagonal. */
static double passing_with(const cover *cover, int diagonal) {
  const vec *uses = nq_survey_uses(cover->survey, diagonal);
  int survivors = 0;
  for (int v = 0; v < cover->survey->vectors; v++)
    survivors += vec_popcount(cover->surviving[v] & ~uses[v]);
  return (double)survivors / (cover->survey->vectors * VEC_BITS);
}

static double merit(const cover *cover, int lanes, double passing) {
  return lanes / (passing + cover->overhead);
}

static void choose_pattern(const cover *cover, nq_hand *hand) {
  memset(cover->surviving, 0xff, cover->survey->vectors * sizeof(vec));
  int lanes = 0;
  for (int i = 0; i < cover->judges; i++) {
    pile *judge = cover->by_size[i];
    memcpy(judge->matching, judge->remaining, judge->slots * sizeof(vec));
    judge->filled = ~(vec){0};
    judge->filled = lanes_with(judge, judge->matching);
    lanes += vec_popcount(judge->filled);
  }
  int most_lanes[64]; /* a longer pattern never fills more */
  for (int d = 0; d < cover->diagonals; d++) most_lanes[d] = lanes;

  hand->pattern = 0;
  hand->passing = 1;
  for (double best_merit = merit(cover, lanes, 1);;) {
    int best = -1;
    for (uint64_t rest = cover->busy & ~hand->pattern; rest; rest &= rest - 1) {
      const int d = nq_lowest_bit(rest);
      const double passing = passing_with(cover, d);
      if (merit(cover, NQ_MIN(most_lanes[d], lanes), passing) <= best_merit) continue;
      most_lanes[d] = 0;
      for (int i = 0; i < cover->judges; i++)
        most_lanes[d] +=
            vec_popcount(lanes_with(cover->by_size[i], users_of(cover->by_size[i], d)));
      if (merit(cover, most_lanes[d], passing) <= best_merit) continue;
      best_merit = merit(cover, most_lanes[d], passing);
      best = d;
      hand->passing = passing;
    }
    if (best < 0) return;
    hand->pattern |= nq_bit(best);
    lanes = most_lanes[best];
    narrow(cover, best);
  }
}

/* Deals each lane's first placement that has the pattern. */
static void deal_from(cover *cover, pile *pile, uint64_t pattern) {
  const vec *planes[64];
  int count = 0;
  for (; pattern; pattern &= pattern - 1) planes[count++] = users_of(pile, nq_lowest_bit(pattern));

  /* `matching` gets the picks, and this list the words of it that are not zero. */
  uint32_t picked_words[VEC_BITS + 1];
  int picks = 0;
  vec taken = {0};
  vec *const remaining = pile->remaining;
  vec *const matching = pile->matching;
  for (int slot = 0, slots = pile->slots; slot < slots; slot++) {
    vec pick = remaining[slot] & ~taken;
    for (int p = 0; p < count; p++) pick &= planes[p][slot];
    unsigned words = vec_nonzero_words(pick);
    if (!words) continue;
    taken |= pick;
    remaining[slot] ^= pick;
    matching[slot] = pick;
    for (int word = 0; word < VEC_WORDS; word++) {
      picked_words[picks] = slot * VEC_WORDS + word;
      picks += (int)(words >> word & 1);
    }
  }
  pile->left -= vec_popcount(taken);

  const int first_group = (int)(pile - cover->piles);
  for (int i = 0; i < picks; i++) {
    const uint32_t slot = picked_words[i] / VEC_WORDS;
    const uint32_t word = picked_words[i] % VEC_WORDS;
    for (uint64_t rest = matching[slot][word]; rest; rest &= rest - 1) {
      int lane = (int)word * 64 + nq_lowest_bit(rest);
      *cover->dealt_diagonals++ = pile->groups[lane].diagonals[slot];
      *cover->dealt_groups++ = (uint16_t)(first_group + lane * cover->vectors);
    }
  }
}

static void choose_judges(cover *cover) {
  for (int i = 1; i < cover->vectors; i++) {
    pile *moving = cover->by_size[i];
    int at = i;
    for (; at > 0 && cover->by_size[at - 1]->left < moving->left; at--)
      cover->by_size[at] = cover->by_size[at - 1];
    cover->by_size[at] = moving;
  }
  cover->judges = 0;
  for (int slots = 0; cover->judges < cover->vectors && slots < JUDGED_SLOTS; cover->judges++)
    slots += cover->by_size[cover->judges]->slots;
}

static void deal_hand(cover *cover, nq_hand *hand) {
  choose_pattern(cover, hand);
  hand->diagonals = cover->dealt_diagonals;
  hand->groups = cover->dealt_groups;
  for (pile *pile = cover->piles; pile < cover->piles + cover->vectors; pile++) {
    deal_from(cover, pile, hand->pattern);
    if (pile->left < pile->left_when_sliced / 2) compact_pile(pile, cover->diagonals);
  }
  hand->count = (int)(cover->dealt_groups - hand->groups);
  /* Tuned on n = 20 to 26. The optimum is flat, and lower where a long stream repays more blocks.
   */
  double wanted =
      NQ_MIN(0.0005 + (cover->diagonals > nq_diagonal_count(24) ? 0.8 : 2) * hand->passing, 0.06);
  cover->overhead += (wanted - cover->overhead) / 32;
}

static bool open_pile(pile *pile, nq_group *groups, int diagonals, nq_arena *arena) {
  size_t slots = largest_group(groups);
  pile->groups = groups;
  pile->uses = nq_arena_scratch(arena, slots * diagonals * sizeof(vec));
  pile->remaining = nq_arena_scratch(arena, slots * sizeof(vec));
  pile->matching = nq_arena_scratch(arena, slots * sizeof(vec));
  if (!pile->uses || !pile->remaining || !pile->matching) return false;
  slice_pile(pile, diagonals);
  return true;
}

static nq_status deal_all(cover *cover, nq_group *groups, nq_workspace *workspace, nq_hand *hands,
                          size_t most_hands, const nq_hand **last) {
  nq_arena *arena = &workspace->arena;
  cover->piles = nq_arena_scratch(arena, cover->vectors * sizeof(pile));
  cover->by_size = nq_arena_scratch(arena, cover->vectors * sizeof(pile *));
  cover->surviving = nq_arena_scratch(arena, cover->survey->vectors * sizeof(vec));
  nq_group *piled = nq_arena_scratch(arena, (size_t)cover->vectors * VEC_BITS * sizeof *piled);
  if (!cover->piles || !cover->by_size || !cover->surviving || !piled) return NQ_ERROR_MEMORY;
  for (int v = 0; v < cover->vectors; v++, piled += VEC_BITS) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    cover->by_size[v] = &cover->piles[v];
    for (int lane = 0; lane < VEC_BITS; lane++) piled[lane] = groups[v + lane * cover->vectors];
    if (!open_pile(&cover->piles[v], piled, cover->diagonals, arena)) return NQ_ERROR_MEMORY;
  }
  for (nq_hand *hand = hands;; *last = hand++) {
    choose_judges(cover);
    if (cover->by_size[0]->left == 0) return NQ_OK;
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    if (hand == hands + most_hands) return NQ_ERROR_MEMORY;
    hand->previous = *last;
    deal_hand(cover, hand);
  }
}

nq_status nq_cover(nq_group *groups, int vectors, const nq_survey *survey, nq_workspace *workspace,
                   const nq_hand **last) {
  nq_arena *arena = &workspace->arena;
  size_t placements = 0;
  size_t largest = 0;
  for (int g = 0; g < vectors * VEC_BITS; g++) {
    placements += groups[g].count;
    largest = NQ_MAX(largest, (size_t)groups[g].count);
  }
  /* There are seldom more hands than twice the largest group. */
  size_t most_hands = NQ_MIN(placements, 1024 + 8 * largest);
  nq_hand *hands = nq_arena_scratch(arena, most_hands * sizeof *hands);
  cover cover = {.vectors = vectors,
                 .diagonals = survey->diagonals,
                 .survey = survey,
                 .overhead = 0.01,
                 .dealt_diagonals = nq_arena_scratch(arena, placements * sizeof(uint64_t)),
                 .dealt_groups = nq_arena_scratch(arena, placements * sizeof(uint16_t))};
  if (!hands || !cover.dealt_diagonals || !cover.dealt_groups) return NQ_ERROR_MEMORY;
  for (int d = 0; d < cover.diagonals; d++)
    if (survey->use[d] * BUSY_SHARE > 1) cover.busy |= nq_bit(d);

  *last = NULL;
  size_t mark = arena->scratch;
  nq_status status = deal_all(&cover, groups, workspace, hands, most_hands, last);
  nq_arena_free_scratch(arena, mark);
  return status;
}
