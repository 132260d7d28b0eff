#include "join/layout.h"

#include <stdlib.h>

#include "core/room.h"
#include "join/model.h"

struct nq_owned_list {
  nq_owned_list *next;
  nq_keyed_set sets[];
};

nq_keyed_set *nq_layout_new_list(nq_layout *layout, size_t count) {
  nq_owned_list *list = malloc(sizeof *list + count * sizeof *list->sets);
  if (!list) return NULL;
  list->next = layout->lists;
  layout->lists = list;
  return list->sets;
}

static int part_count(const nq_strip *strip, int list) {
  return (int)nq_divide_up(strip->whole.lists[list].count, strip->part_size[list]);
}

static nq_tile tile_of(const nq_strip *strip, uint64_t index) {
  static const int fastest_first[] = {NQ_B, NQ_D, NQ_C};
  nq_tile tile = strip->whole;
  for (size_t i = 0; i < NQ_LENGTH(fastest_first); i++) {
    const int list = fastest_first[i];
    const int parts = part_count(strip, list);
    tile.lists[list] = nq_part_of(tile.lists[list], strip->part_size[list], (int)(index % parts));
    index /= parts;
  }
  return tile;
}

bool nq_layout_add_strip(nq_layout *layout, const nq_tile *whole, int run, int c_part, int d_part) {
  nq_strip *strips = nq_with_room(layout->strips, layout->strip_count + 1, &layout->strip_capacity,
                                  sizeof *strips);
  if (!strips) return false;
  layout->strips = strips;
  nq_strip *strip = &strips[layout->strip_count++];
  *strip = (nq_strip){.whole = *whole,
                      .part_size = {whole->lists[NQ_A].count, run, c_part, d_part},
                      .first_chunk = layout->chunks,
                      .cost_before = layout->cost};
  const uint64_t chunks =
      (uint64_t)part_count(strip, NQ_B) * part_count(strip, NQ_C) * part_count(strip, NQ_D);
  const nq_tile first = tile_of(strip, 0);
  strip->chunk_cost = nq_model_seconds(&first);
  layout->chunks += chunks;
  layout->cost += strip->chunk_cost * (double)chunks;
  return true;
}

void nq_layout_free(nq_layout *layout) {
  free(layout->strips);
  free(layout->closed);
  while (layout->lists) {
    nq_owned_list *next = layout->lists->next;
    free(layout->lists);
    layout->lists = next;
  }
}

const nq_strip *nq_layout_strip(const nq_layout *layout, uint64_t number) {
  const nq_strip *first = layout->strips;
  for (size_t count = layout->strip_count; count > 1; count -= count / 2)
    if (first[count / 2].first_chunk <= number) first += count / 2;
  return first;
}

nq_chunk nq_layout_chunk(const nq_layout *layout, uint64_t number) {
  const nq_strip *strip = nq_layout_strip(layout, number);
  const int runs = part_count(strip, NQ_B);
  const uint64_t index = number - strip->first_chunk;
  return (nq_chunk){strip, tile_of(strip, index), number - index % runs, runs};
}
