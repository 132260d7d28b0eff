#include "engines/join/tiling.h"

#include <stdlib.h>

#include "engines/join/model.h"
#include "platform/array.h"

struct nq_owned_list {
  nq_owned_list *next;
  nq_keyed_set sets[];
};

nq_keyed_set *nq_tiling_new_list(nq_tiling *tiling, size_t count) {
  nq_owned_list *list = malloc(sizeof *list + count * sizeof *list->sets);
  if (!list) return NULL;
  list->next = tiling->lists;
  tiling->lists = list;
  return list->sets;
}

static int sublist_count(const nq_strip *strip, int list) {
  return (int)nq_divide_up(strip->whole.lists[list].count, strip->sublist_size[list]);
}

static nq_tile tile_of(const nq_strip *strip, uint64_t index) {
  static const int fastest_first[] = {NQ_B, NQ_D, NQ_C};
  nq_tile tile = strip->whole;
  for (size_t i = 0; i < NQ_LENGTH(fastest_first); i++) {
    const int list = fastest_first[i];
    const int sublists = sublist_count(strip, list);
    tile.lists[list] =
        nq_sublist(tile.lists[list], strip->sublist_size[list], (int)(index % sublists));
    index /= sublists;
  }
  return tile;
}

bool nq_tiling_add_strip(nq_tiling *tiling, const nq_tile *whole, int b_size, int c_size,
                         int d_size) {
  nq_strip *strips = nq_with_room(tiling->strips, tiling->strip_count + 1, &tiling->strip_capacity,
                                  sizeof *strips);
  if (!strips) return false;
  tiling->strips = strips;
  nq_strip *strip = &strips[tiling->strip_count++];
  *strip = (nq_strip){.whole = *whole,
                      .sublist_size = {whole->lists[NQ_A].count, b_size, c_size, d_size},
                      .first_chunk = tiling->chunks,
                      .cost_before = tiling->cost};
  const uint64_t chunks = (uint64_t)sublist_count(strip, NQ_B) * sublist_count(strip, NQ_C) *
                          sublist_count(strip, NQ_D);
  const nq_tile first = tile_of(strip, 0);
  strip->chunk_cost = nq_model_seconds(&first);
  tiling->chunks += chunks;
  tiling->cost += strip->chunk_cost * (double)chunks;
  return true;
}

void nq_tiling_free(nq_tiling *tiling) {
  free(tiling->strips);
  free(tiling->closed);
  while (tiling->lists) {
    nq_owned_list *next = tiling->lists->next;
    free(tiling->lists);
    tiling->lists = next;
  }
}

const nq_strip *nq_tiling_strip(const nq_tiling *tiling, uint64_t number) {
  const nq_strip *first = tiling->strips;
  for (size_t count = tiling->strip_count; count > 1; count -= count / 2)
    if (first[count / 2].first_chunk <= number) first += count / 2;
  return first;
}

nq_chunk nq_tiling_chunk(const nq_tiling *tiling, uint64_t number) {
  const nq_strip *strip = nq_tiling_strip(tiling, number);
  const int siblings = sublist_count(strip, NQ_B);
  const uint64_t index = number - strip->first_chunk;
  return (nq_chunk){strip, tile_of(strip, index), number - index % siblings, siblings};
}
