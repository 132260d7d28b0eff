#include "join/kernel/blocks.h"

#include <string.h>

#include "join/kernel/transpose.h"

nq_status nq_blocks_build(const nq_hand *last, int lanes, int diagonals, nq_workspace *workspace,
                          const nq_block **first, int *lane_group) {
  nq_arena *arena = &workspace->arena;
  int *group_lane = nq_arena_scratch(arena, lanes * sizeof *group_lane);
  uint64_t *avoided = nq_arena_scratch(arena, lanes * sizeof *avoided);
  if (!group_lane || !avoided) return NQ_ERROR_MEMORY;
  for (int group = 0; group < lanes; group++) group_lane[group] = -1;

  int assigned = 0;
  *first = NULL;
  for (const nq_hand *hand = last; hand; hand = hand->previous) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    for (int i = 0; i < hand->count; i++)
      if (group_lane[hand->groups[i]] < 0) group_lane[hand->groups[i]] = assigned++;
    size_t vectors = nq_round_up(nq_divide_up(assigned, VEC_BITS), VEC_WAYS);
    nq_block *block = nq_arena_keep(arena, sizeof *block + vectors * diagonals * sizeof(vec));
    if (!block) return NQ_ERROR_MEMORY;
    *block = (nq_block){*first, hand->pattern, hand->passing, (int)vectors};
    *first = block;

    memset(avoided, 0, vectors * VEC_BITS * sizeof *avoided);
    for (int i = 0; i < hand->count; i++)
      avoided[group_lane[hand->groups[i]]] = ~hand->diagonals[i];
    for (size_t v = 0; v < vectors; v++)
      slice_masks(block->avoids + v * diagonals, 1, diagonals, avoided + v * VEC_BITS);
  }
  for (int group = 0; group < lanes; group++)
    lane_group[group_lane[group] >= 0 ? group_lane[group] : assigned++] = group;
  return NQ_OK;
}
