/* How a join is cut into chunks. It follows from the problem alone, in integers.
 *
 * A layer's even-row sets are cut into strips of neighbours. A strip's column sets of each parity
 * are cut into parts, and a strip with one part of each is a tile. A chunk is a tile and a run of
 * odd-row sets. Chunks are numbered by layer, strip, even part, odd part and run, so neighbours
 * share their tile.
 */
#ifndef NQ_JOIN_LAYOUT_H
#define NQ_JOIN_LAYOUT_H

#include "core/slice.h"
#include "join/model.h"
#include "join/tile.h"

enum { NQ_MAX_RUN = 32 };

typedef struct {
  nq_sets even_rows, odd_rows;
  nq_sets columns[2]; /* by parity: those that have a weight for some of the even rows */
  int part_size[2];
  int run_length;
  uint64_t first_chunk;
  double cost_before; /* the model's seconds for all earlier strips */
  double chunk_cost;  /* the same for each chunk of the strip */
} nq_strip;

typedef struct {
  int n;
  bool weighted;
  nq_strip *strips;
  size_t strip_count;
  uint64_t chunks;
  double cost;
  nq_set *sets; /* owns what the strips point to */
} nq_layout;

typedef struct {
  const nq_strip *strip;
  uint64_t tile_number; /* the number of the tile's first chunk */
  nq_tile tile;
  int runs; /* the chunks of the tile */
  nq_sets odd_rows;
} nq_chunk;

/* Both return false if memory is short. Free the layout in either case. */
bool nq_layout_board(nq_layout *layout, int n);
bool nq_layout_slice(nq_layout *layout, const nq_slice *slice);
void nq_layout_free(nq_layout *layout);

/* number < layout->chunks */
const nq_strip *nq_layout_strip(const nq_layout *layout, uint64_t number);
nq_chunk nq_layout_chunk(const nq_layout *layout, uint64_t number);

nq_tile_shape nq_shape_of(const nq_tile *tile);

#endif
