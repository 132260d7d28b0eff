/* Greedy set cover. A pattern grows one diagonal at a time, for as long as that raises the lanes
 * it can fill for each streamed placement that passes it. */
#include "join/kernel/cover.h"

#include <string.h>

#include "join/kernel/transpose.h"

#ifndef BLOCK_OVERHEAD
#define BLOCK_OVERHEAD 0.03
#endif
#ifndef JUDGED_SLOTS
#define JUDGED_SLOTS 512
#endif
#ifndef BUSY_SHARE
#define BUSY_SHARE 8
#endif

/* The groups of one vector, bit-sliced: slot j holds the j-th placement of each. */
typedef struct {
  nq_group *groups;
  vec *uses;      /* [diagonal][slot] */
  vec *remaining; /* [slot]: not yet in a block */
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

/* Drops what is already in blocks, so that later searches scan fewer slots. */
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

static double merit(int lanes, int survivors) {
  return lanes / (survivors + BLOCK_OVERHEAD * SURVEY_SIZE);
}

/* Judges by the first `judges` piles alone, and leaves their `matching` set for the result. */
static void choose_pattern(const cover *cover, int judges, nq_block *block) {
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

  double best_merit = merit(lanes, SURVEY_SIZE);
  block->passing = 1;
  for (block->pattern = 0;;) {
    int best = -1;
    for (uint64_t rest = cover->busy & ~block->pattern; rest; rest &= rest - 1) {
      int d = nq_lowest_bit(rest);
      int survivors = 0;
      for (int v = 0; v < SURVEY_VECTORS; v++)
        survivors += vec_popcount(surviving[v] & ~cover->survey->uses[d][v]);
      if (merit(NQ_MIN(most_lanes[d], lanes), survivors) <= best_merit) continue;
      most_lanes[d] = 0;
      for (int i = 0; i < judges; i++) {
        const pile *pile = cover->by_size[i];
        most_lanes[d] +=
            lanes_with(pile->matching, pile->uses + (size_t)d * pile->slots, pile->slots);
      }
      if (merit(most_lanes[d], survivors) <= best_merit) continue;
      best_merit = merit(most_lanes[d], survivors);
      best = d;
      block->passing = (double)survivors / SURVEY_SIZE;
    }
    if (best < 0) return;
    block->pattern |= nq_bit(best);
    lanes = most_lanes[best];
    for (int v = 0; v < SURVEY_VECTORS; v++) surviving[v] &= ~cover->survey->uses[best][v];
    for (int i = 0; i < judges; i++) narrow(cover->by_size[i], best);
  }
}

/* Moves each lane's first matching placement into a block. */
static void take_matching(pile *pile, int diagonals, vec *avoids) {
  /* `matching` becomes a list of the picks that are not empty. */
  uint16_t picked_slot[MAX_GROUP_SLOTS];
  int picks = 0;
  vec taken = {0};
  for (int slot = 0, slots = pile->slots; slot < slots; slot++) {
    vec pick = pile->matching[slot] & ~taken;
    taken |= pick;
    pile->remaining[slot] ^= pick;
    pile->matching[picks] = pick;
    picked_slot[picks] = (uint16_t)slot;
    picks += vec_any(pick);
  }
  pile->left -= vec_popcount(taken);
  for (int d = 0; d < diagonals; d += 2) {
    const vec *uses = pile->uses + (size_t)d * pile->slots;
    vec first = {0};
    vec second = {0};
    for (int i = 0; i < picks; i++) {
      first |= pile->matching[i] & uses[picked_slot[i]];
      second |= pile->matching[i] & uses[pile->slots + picked_slot[i]];
    }
    avoids[d] = taken & ~first;
    avoids[d + 1] = taken & ~second;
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

static void fill_block(const cover *cover, nq_block *block) {
  int judges = 0;
  for (int slots = 0; judges < cover->vectors && slots < JUDGED_SLOTS; judges++)
    slots += cover->by_size[judges]->slots;
  choose_pattern(cover, judges, block);
  for (int i = 0; i < cover->vectors; i++) {
    pile *pile = cover->by_size[i];
    if (i >= judges) {
      memcpy(pile->matching, pile->remaining, pile->slots * sizeof(vec));
      for (uint64_t rest = block->pattern; rest; rest &= rest - 1)
        narrow(pile, nq_lowest_bit(rest));
    }
    take_matching(pile, cover->diagonals, block->avoids + (pile - cover->piles) * cover->diagonals);
    if (pile->left < pile->left_when_sliced / 2) compact_pile(pile, cover->diagonals);
  }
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

static vec occupied_lanes(const vec *avoids, int diagonals) {
  vec lanes = {0};
  for (int d = 0; d < diagonals; d++) lanes |= avoids[d];
  return lanes;
}

/* Orders the groups by the last block that they are in, and sets each block's width. */
static void assign_lanes(const cover *cover, nq_block *last_first, vec *unassigned,
                         int *lane_group) {
  memset(unassigned, 0xff, cover->vectors * sizeof(vec));
  int lane = 0;
  for (nq_block *block = last_first;; block = block->next) {
    for (int v = 0; v < cover->vectors; v++) {
      vec joining = unassigned[v];
      if (block)
        joining &= occupied_lanes(block->avoids + (size_t)v * cover->diagonals, cover->diagonals);
      unassigned[v] ^= joining;
      for (int word = 0; word < VEC_WORDS; word++)
        for (uint64_t rest = joining[word]; rest; rest &= rest - 1)
          lane_group[lane++] = v * VEC_BITS + word * 64 + nq_lowest_bit(rest);
    }
    if (!block) return;
    block->vectors = (int)nq_round_up(nq_divide_up(lane, VEC_BITS), VEC_WAYS);
  }
}

static void move_to_lanes(const cover *cover, nq_block *block, const int *lane_group,
                          uint64_t *by_group) {
  const size_t diagonals = cover->diagonals;
  for (int v = 0; v < cover->vectors; v++)
    unslice_masks(by_group + (size_t)v * VEC_BITS, block->avoids + v * diagonals, cover->diagonals);
  for (int v = 0; v < block->vectors; v++) {
    uint64_t masks[VEC_BITS];
    for (int bit = 0; bit < VEC_BITS; bit++) masks[bit] = by_group[lane_group[v * VEC_BITS + bit]];
    slice_masks(block->avoids + v * diagonals, 1, cover->diagonals, masks);
  }
  memset(block->avoids + block->vectors * diagonals, 0,
         (cover->vectors - block->vectors) * diagonals * sizeof(vec));
}

nq_status nq_cover(nq_group *groups, int vectors, const nq_survey *survey, nq_workspace *workspace,
                   const nq_block **blocks, int *lane_group) {
  nq_arena *arena = &workspace->arena;
  cover cover = {.piles = nq_arena_scratch(arena, vectors * sizeof(pile)),
                 .by_size = nq_arena_scratch(arena, vectors * sizeof(pile *)),
                 .vectors = vectors,
                 .diagonals = survey->diagonals,
                 .survey = survey};
  if (!cover.piles || !cover.by_size) return NQ_ERROR_MEMORY;
  for (int d = 0; d < cover.diagonals; d++)
    if (survey->users[d] * BUSY_SHARE > SURVEY_SIZE) cover.busy |= nq_bit(d);
  for (int v = 0; v < vectors; v++) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    cover.by_size[v] = &cover.piles[v];
    if (!open_pile(&cover.piles[v], groups + (size_t)v * VEC_BITS, cover.diagonals, arena))
      return NQ_ERROR_MEMORY;
  }

  nq_block *last_first = NULL;
  for (sort_piles(&cover); cover.by_size[0]->left > 0; sort_piles(&cover)) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    nq_block *block = nq_arena_keep(arena, sizeof *block + sizeof(vec) * vectors * cover.diagonals);
    if (!block) return NQ_ERROR_MEMORY;
    fill_block(&cover, block);
    block->next = last_first;
    last_first = block;
  }

  vec *unassigned = nq_arena_scratch(arena, vectors * sizeof(vec));
  uint64_t *by_group = nq_arena_scratch(arena, (size_t)vectors * VEC_BITS * sizeof *by_group);
  if (!unassigned || !by_group) return NQ_ERROR_MEMORY;
  assign_lanes(&cover, last_first, unassigned, lane_group);
  nq_block *in_order = NULL;
  while (last_first) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    nq_block *block = last_first;
    move_to_lanes(&cover, block, lane_group, by_group);
    last_first = block->next;
    block->next = in_order;
    in_order = block;
  }
  *blocks = in_order;
  return NQ_OK;
}
