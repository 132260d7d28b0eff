/* The join kernel of one target: counts each colour's cells, then multiplies them. */
#include "join/kernel/stream.h"

struct nq_prepared_tile {
  nq_tile tile;
  nq_lanes lanes[2];
};

static nq_status prepare(const nq_tile *tile, nq_round round, nq_workspace *workspace,
                         nq_prepared_tile **prepared) {
  nq_prepared_tile *result = *prepared = nq_arena_keep(&workspace->arena, sizeof *result);
  if (!result) return NQ_ERROR_MEMORY;
  result->tile = *tile;
  nq_status status = NQ_OK;
  for (int colour = 0; colour < 2 && status == NQ_OK; colour++)
    status = nq_lanes_build(&result->lanes[colour], tile, colour, round, workspace);
  return status;
}

static nq_status count(const nq_prepared_tile *prepared, nq_set odd_rows, nq_workspace *workspace,
                       nq_total *sum) {
  const nq_lanes *lanes = prepared->lanes;
  if (!lanes[NQ_WHITE].blocks || !lanes[NQ_BLACK].blocks) return NQ_OK;
  nq_arena *arena = &workspace->arena;
  const nq_arena before = *arena;
  nq_cells cells[2];
  nq_status status = NQ_OK;
  for (int colour = 0; colour < 2 && status == NQ_OK; colour++) {
    /* A colour streams the column sets that the other colour has in its lanes. */
    int groups = lanes[!colour].widest;
    status = nq_cells_open(&cells[colour], lanes[colour].vectors, groups, arena)
                 ? nq_stream_join(&prepared->tile, colour, odd_rows, groups, &lanes[colour],
                                  &cells[colour], workspace)
                 : NQ_ERROR_MEMORY;
    nq_arena_free_scratch(arena, before.scratch);
  }
  if (status == NQ_OK) status = nq_cells_dot(&prepared->tile, lanes, cells, odd_rows, sum);
  nq_arena_free_scratch(arena, before.scratch);
  nq_arena_free_kept(arena, before.kept);
  return status;
}

const nq_join_kernel NQ_PER_TARGET(nq_join_kernel) = {nq_lanes_measure, prepare, count};
