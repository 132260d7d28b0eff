#include "join/kernel/blocks.h"

#include <string.h>

#include "join/kernel/transpose.h"

enum { SPAN = VEC_WAYS * VEC_BITS };

/* A group's span of lanes follows from when it ends. Within a span, groups keep their order, so
 * that the dot product writes its bytes in order. `group_lane` first holds each group's span. */
static void assign_lanes(const nq_hand *last, int lanes, int *group_lane, int *lane_group) {
  for (int group = 0; group < lanes; group++) group_lane[group] = -1;
  int assigned = 0;
  for (const nq_hand *hand = last; hand; hand = hand->previous)
    for (int i = 0; i < hand->count; i++)
      if (group_lane[hand->groups[i]] < 0) group_lane[hand->groups[i]] = assigned++ / SPAN;
  int filled[MAX_GROUPS / SPAN] = {0};
  for (int group = 0; group < lanes; group++) {
    const int span = group_lane[group] < 0 ? assigned++ / SPAN : group_lane[group];
    group_lane[group] = span * SPAN + filled[span]++;
    lane_group[group_lane[group]] = group;
  }
}

nq_status nq_blocks_build(const nq_hand *last, int lanes, int diagonals, nq_workspace *workspace,
                          const nq_block **first, int *lane_group) {
  nq_arena *arena = &workspace->arena;
  int *group_lane = nq_arena_scratch(arena, lanes * sizeof *group_lane);
  uint64_t *avoided = nq_arena_scratch(arena, lanes * sizeof *avoided);
  if (!group_lane || !avoided) return NQ_ERROR_MEMORY;
  assign_lanes(last, lanes, group_lane, lane_group);

  int highest_lane = 0;
  *first = NULL;
  for (const nq_hand *hand = last; hand; hand = hand->previous) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    memset(avoided, 0, lanes * sizeof *avoided);
    for (int i = 0; i < hand->count; i++) {
      const int lane = group_lane[hand->groups[i]];
      avoided[lane] = ~hand->diagonals[i];
      highest_lane = NQ_MAX(highest_lane, lane);
    }
    const size_t vectors = (size_t)(highest_lane / SPAN + 1) * VEC_WAYS;
    nq_block *block = nq_arena_keep(arena, sizeof *block + vectors * diagonals * sizeof(vec));
    if (!block) return NQ_ERROR_MEMORY;
    *block = (nq_block){*first, hand->pattern, hand->passing, (int)vectors};
    *first = block;
    for (size_t v = 0; v < vectors; v++)
      slice_masks(block->avoids + v * diagonals, 1, diagonals, avoided + v * VEC_BITS);
  }
  return NQ_OK;
}
