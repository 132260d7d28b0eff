/* Greedy set cover. A pattern grows one diagonal at a time, for as long as that raises the lanes
 * it can fill for each streamed placement that passes it. */
#include "join/kernel/cover.h"

#include <string.h>

#include "join/kernel/transpose.h"

enum {
  /* A pattern is judged on about this many slots. Judging on all gains under 1%. */
  JUDGED_SLOTS = 512,
  /* Patterns take only diagonals that more than one streamed placement in this many uses. */
  BUSY_SHARE = 8
};

/* The groups of one vector, bit-sliced: slot j holds the j-th placement of each. */
typedef struct {
  nq_group *groups;
  vec *uses;      /* [diagonal][slot] */
  vec *remaining; /* [slot]: not yet dealt */
  vec *matching;  /* [slot]: remaining, and using every diagonal of the pattern so far */
  int slots;
  int left, left_when_sliced; /* placements */
} pile;

typedef struct {
  pile *piles;
  pile **by_size; /* the fullest first */
  int vectors, diagonals;
  uint64_t busy; /* diagonals worth trying in a pattern */
  const nq_survey *survey;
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

/* The lanes that have a placement in both arrays of slots. */
static int lanes_with(const vec *matching, const vec *uses, int slots) {
  vec even = {0};
  vec odd = {0};
  int slot = 0;
  for (; slot + 1 < slots; slot += 2) {
    even |= matching[slot] & uses[slot];
    odd |= matching[slot + 1] & uses[slot + 1];
  }
  if (slot < slots) even |= matching[slot] & uses[slot];
  return vec_popcount(even | odd);
}

static void narrow(pile *pile, int diagonal) {
  const vec *uses = pile->uses + (size_t)diagonal * pile->slots;
  for (int slot = 0, slots = pile->slots; slot < slots; slot++) pile->matching[slot] &= uses[slot];
}

static double merit(const cover *cover, int lanes, int survivors) {
  return lanes / (survivors + cover->overhead * SURVEY_SIZE);
}

/* Judges by the first `judges` piles alone. */
static void choose_pattern(const cover *cover, int judges, nq_hand *hand) {
  vec surviving[SURVEY_VECTORS];
  memset(surviving, 0xff, sizeof surviving);
  int lanes = 0;
  for (int i = 0; i < judges; i++) {
    pile *pile = cover->by_size[i];
    memcpy(pile->matching, pile->remaining, pile->slots * sizeof(vec));
    lanes += lanes_with(pile->matching, pile->matching, pile->slots);
  }
  int most_lanes[64]; /* a longer pattern never fills more */
  for (int d = 0; d < cover->diagonals; d++) most_lanes[d] = lanes;

  double best_merit = merit(cover, lanes, SURVEY_SIZE);
  hand->passing = 1;
  for (hand->pattern = 0;;) {
    int best = -1;
    for (uint64_t rest = cover->busy & ~hand->pattern; rest; rest &= rest - 1) {
      int d = nq_lowest_bit(rest);
      int survivors = 0;
      for (int v = 0; v < SURVEY_VECTORS; v++)
        survivors += vec_popcount(surviving[v] & ~cover->survey->uses[d][v]);
      if (merit(cover, NQ_MIN(most_lanes[d], lanes), survivors) <= best_merit) continue;
      most_lanes[d] = 0;
      for (int i = 0; i < judges; i++) {
        const pile *pile = cover->by_size[i];
        most_lanes[d] +=
            lanes_with(pile->matching, pile->uses + (size_t)d * pile->slots, pile->slots);
      }
      if (merit(cover, most_lanes[d], survivors) <= best_merit) continue;
      best_merit = merit(cover, most_lanes[d], survivors);
      best = d;
      hand->passing = (double)survivors / SURVEY_SIZE;
    }
    if (best < 0) return;
    hand->pattern |= nq_bit(best);
    lanes = most_lanes[best];
    for (int v = 0; v < SURVEY_VECTORS; v++) surviving[v] &= ~cover->survey->uses[best][v];
    for (int i = 0; i < judges; i++) narrow(cover->by_size[i], best);
  }
}

/* Deals each lane's first placement that has the pattern. */
static void deal_from(cover *cover, pile *pile, uint64_t pattern) {
  const vec *planes[64];
  int count = 0;
  for (; pattern; pattern &= pattern - 1)
    planes[count++] = pile->uses + (size_t)nq_lowest_bit(pattern) * pile->slots;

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

  const int first_group = (int)(pile - cover->piles) * VEC_BITS;
  for (int i = 0; i < picks; i++) {
    const uint32_t slot = picked_words[i] / VEC_WORDS;
    const uint32_t word = picked_words[i] % VEC_WORDS;
    for (uint64_t rest = matching[slot][word]; rest; rest &= rest - 1) {
      int lane = (int)word * 64 + nq_lowest_bit(rest);
      *cover->dealt_diagonals++ = pile->groups[lane].diagonals[slot];
      *cover->dealt_groups++ = (uint16_t)(first_group + lane);
    }
  }
}

static void sort_piles(cover *cover) {
  for (int i = 1; i < cover->vectors; i++) {
    pile *moving = cover->by_size[i];
    int at = i;
    for (; at > 0 && cover->by_size[at - 1]->left < moving->left; at--)
      cover->by_size[at] = cover->by_size[at - 1];
    cover->by_size[at] = moving;
  }
}

static void deal_hand(cover *cover, nq_hand *hand) {
  int judges = 0;
  for (int slots = 0; judges < cover->vectors && slots < JUDGED_SLOTS; judges++)
    slots += cover->by_size[judges]->slots;
  choose_pattern(cover, judges, hand);
  hand->diagonals = cover->dealt_diagonals;
  hand->groups = cover->dealt_groups;
  for (pile *pile = cover->piles; pile < cover->piles + cover->vectors; pile++) {
    deal_from(cover, pile, hand->pattern);
    if (pile->left < pile->left_when_sliced / 2) compact_pile(pile, cover->diagonals);
  }
  hand->count = (int)(cover->dealt_groups - hand->groups);
  /* Tuned on n = 20 to 26. The optimum is flat, but sparse layers need a small overhead. */
  double wanted = NQ_MIN(0.001 + 3 * hand->passing, 0.06);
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
  if (!cover->piles || !cover->by_size) return NQ_ERROR_MEMORY;
  for (int v = 0; v < cover->vectors; v++) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    cover->by_size[v] = &cover->piles[v];
    if (!open_pile(&cover->piles[v], groups + (size_t)v * VEC_BITS, cover->diagonals, arena))
      return NQ_ERROR_MEMORY;
  }
  for (nq_hand *hand = hands;; *last = hand++) {
    sort_piles(cover);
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
    if (survey->users[d] * BUSY_SHARE > SURVEY_SIZE) cover.busy |= nq_bit(d);

  *last = NULL;
  size_t mark = arena->scratch;
  nq_status status = deal_all(&cover, groups, workspace, hands, most_hands, last);
  nq_arena_free_scratch(arena, mark);
  return status;
}
