/* A chunk in the terms of docs/chunks.md, for another program to count. */
#include <stdlib.h>

#include "engines/join/join.h"

nq_status nq_join_describe(const nq_plan *plan, uint64_t chunk,
                           void (*describe)(const nq_chunk_description *, void *user), void *user) {
  const nq_tile own = nq_tiling_tile(nq_tiling_of(plan), chunk);
  const nq_tile *tile = &own;
  size_t count = 0;
  for (int list = 0; list < NQ_LISTS; list++) count += tile->lists[list].count;
  nq_line_set *const all = malloc(count * sizeof *all);
  if (!all) return NQ_ERROR_MEMORY;
  nq_square moves[NQ_MAX_N * NQ_MAX_N];
  nq_chunk_description description = {
      .weight = tile->weight, .colour = tile->parity[NQ_A] ^ tile->parity[NQ_C], .moves = moves};
  for (int position = 0; position < nq_position_count(tile); position++)
    if (nq_second_colour(tile, position, &(nq_colour){0}))
      moves[description.move_count++] =
          (nq_square){nq_move_of(tile, NQ_A, position), nq_move_of(tile, NQ_C, position)};
  nq_line_set *next = all;
  for (int list = 0; list < NQ_LISTS; list++) {
    const nq_sets sets = tile->lists[list];
    description.lists[list] = (struct nq_line_sets){next, sets.count, tile->ranked[list]};
    for (int i = 0; i < sets.count; i++)
      *next++ = (nq_line_set){nq_tile_lines(tile, list, i), list == NQ_B ? 1 : sets.sets[i].weight,
                              sets.sets[i].key};
  }
  describe(&description, user);
  free(all);
  return NQ_OK;
}
