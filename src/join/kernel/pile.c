#include "join/kernel/pile.h"

#include "join/kernel/transpose.h"

static int largest_group(const nq_group *groups) {
  int largest = 0;
  for (int lane = 0; lane < VEC_BITS; lane++) largest = NQ_MAX(largest, groups[lane].count);
  return largest;
}

static void slice_pile(nq_pile *pile, int diagonals) {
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

void nq_pile_compact(nq_pile *pile, int diagonals) {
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

bool nq_pile_open(nq_pile *pile, nq_group *groups, int diagonals, nq_arena *arena) {
  size_t slots = largest_group(groups);
  pile->groups = groups;
  pile->uses = nq_arena_scratch(arena, slots * diagonals * sizeof(vec));
  pile->remaining = nq_arena_scratch(arena, slots * sizeof(vec));
  pile->matching = nq_arena_scratch(arena, slots * sizeof(vec));
  if (!pile->uses || !pile->remaining || !pile->matching) return false;
  slice_pile(pile, diagonals);
  return true;
}
