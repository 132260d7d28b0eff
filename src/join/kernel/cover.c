/* Greedy set cover: each hand takes the best pattern for what is left. */
#include "join/kernel/cover.h"

#include "join/kernel/pattern.h"

enum {
  /* A pattern is judged on the fullest piles, up to about this many slots. */
  JUDGED_SLOTS = 512,
  /* Patterns take only diagonals that more than one streamed placement in this many uses. */
  BUSY_SHARE = 8
};

typedef struct {
  nq_pile *piles;
  nq_pile **by_size; /* the fullest first */
  int vectors, diagonals;
  nq_pattern_search search;
  /* Where the next placement that is dealt goes. */
  uint64_t *dealt_diagonals;
  uint16_t *dealt_groups;
} cover;

/* Deals each lane's first placement that has the pattern. */
static void deal_from(cover *cover, nq_pile *pile, uint64_t pattern) {
  const vec *planes[64];
  int count = 0;
  for (; pattern; pattern &= pattern - 1)
    planes[count++] = nq_pile_uses(pile, nq_lowest_bit(pattern));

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
    nq_pile *moving = cover->by_size[i];
    int at = i;
    for (; at > 0 && cover->by_size[at - 1]->left < moving->left; at--)
      cover->by_size[at] = cover->by_size[at - 1];
    cover->by_size[at] = moving;
  }
  int judges = 0;
  for (int slots = 0; judges < cover->vectors && slots < JUDGED_SLOTS; judges++)
    slots += cover->by_size[judges]->slots;
  cover->search.judges = cover->by_size;
  cover->search.judge_count = judges;
}

static void deal_hand(cover *cover, nq_hand *hand) {
  nq_choose_pattern(&cover->search, hand);
  hand->diagonals = cover->dealt_diagonals;
  hand->groups = cover->dealt_groups;
  for (nq_pile *pile = cover->piles; pile < cover->piles + cover->vectors; pile++) {
    deal_from(cover, pile, hand->pattern);
    if (pile->left < pile->left_when_sliced / 2) nq_pile_compact(pile, cover->diagonals);
  }
  hand->count = (int)(cover->dealt_groups - hand->groups);
  /* Tuned on n = 20 to 26. The optimum is flat, and lower where a long stream repays more blocks.
   */
  const double least = cover->diagonals > nq_diagonal_count(22) ? 0.0005 : 0.01;
  const double slope = cover->diagonals > nq_diagonal_count(24) ? 0.8 : 2;
  const double wanted = NQ_MIN(least + slope * hand->passing, 0.06);
  cover->search.overhead += (wanted - cover->search.overhead) / 32;
}

static nq_status deal_all(cover *cover, nq_group *groups, nq_workspace *workspace, nq_hand *hands,
                          size_t most_hands, const nq_hand **last) {
  nq_arena *arena = &workspace->arena;
  cover->piles = nq_arena_scratch(arena, cover->vectors * sizeof(nq_pile));
  cover->by_size = nq_arena_scratch(arena, cover->vectors * sizeof(nq_pile *));
  cover->search.surviving = nq_arena_scratch(arena, cover->search.survey->vectors * sizeof(vec));
  nq_group *piled = nq_arena_scratch(arena, (size_t)cover->vectors * VEC_BITS * sizeof *piled);
  if (!cover->piles || !cover->by_size || !cover->search.surviving || !piled)
    return NQ_ERROR_MEMORY;
  for (int v = 0; v < cover->vectors; v++, piled += VEC_BITS) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    cover->by_size[v] = &cover->piles[v];
    for (int lane = 0; lane < VEC_BITS; lane++) piled[lane] = groups[v + lane * cover->vectors];
    if (!nq_pile_open(&cover->piles[v], piled, cover->diagonals, arena)) return NQ_ERROR_MEMORY;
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
                 .search = {.survey = survey, .overhead = 0.01},
                 .dealt_diagonals = nq_arena_scratch(arena, placements * sizeof(uint64_t)),
                 .dealt_groups = nq_arena_scratch(arena, placements * sizeof(uint16_t))};
  if (!hands || !cover.dealt_diagonals || !cover.dealt_groups) return NQ_ERROR_MEMORY;
  /* Only a large tile of a large board repays it. The heaviest layers prepare again for each chunk.
   */
  cover.search.thorough =
      survey->diagonals > nq_diagonal_count(22) && survey->queens <= 8 && placements > 100000;
  for (int d = 0; d < cover.diagonals; d++)
    if (survey->use[d] * BUSY_SHARE > 1) cover.search.busy |= nq_bit(d);

  *last = NULL;
  size_t mark = arena->scratch;
  nq_status status = deal_all(&cover, groups, workspace, hands, most_hands, last);
  nq_arena_free_scratch(arena, mark);
  return status;
}
