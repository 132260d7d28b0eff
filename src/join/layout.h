/* How a join is cut into chunks. It follows from the problem alone, in integers.
 *
 * A layout is a row of strips. A strip is a tile too large to count at once, with a few
 * neighbouring A. Its lists of C and D are cut into parts, and its list of B into runs. A chunk is
 * one of each. Chunks are numbered by strip, part of C, part of D and run, so neighbours prepare
 * the same tile.
 */
#ifndef NQ_JOIN_LAYOUT_H
#define NQ_JOIN_LAYOUT_H

#include "core/slice.h"
#include "join/tile.h"

typedef struct {
  nq_tile whole;
  int part_size[NQ_LISTS];
  uint64_t first_chunk;
  double cost_before; /* the model's seconds for all earlier strips */
  double chunk_cost;  /* the same for each chunk of the strip */
} nq_strip;

typedef struct nq_owned_list nq_owned_list;

typedef struct nq_layout {
  nq_strip *strips;
  size_t strip_count, strip_capacity;
  uint64_t chunks;
  double cost;
  nq_owned_list *lists;      /* what the strips point to */
  nq_closed_squares *closed; /* the same, for a board */
} nq_layout;

typedef struct {
  const nq_strip *strip;
  nq_tile tile;
  uint64_t first_run; /* the first chunk that differs from this one only in B */
  int runs;           /* how many such there are */
} nq_chunk;

/* Each starts from nothing, and returns false if memory is short. Free the layout in either case.
 */
bool nq_layout_split_1(nq_layout *layout, int n);
bool nq_layout_split(nq_layout *layout, int n, int split);
bool nq_layout_board(nq_layout *layout, const nq_board *board);
bool nq_layout_slice(nq_layout *layout, const nq_slice *slice);
void nq_layout_free(nq_layout *layout);

/* number < layout->chunks */
const nq_strip *nq_layout_strip(const nq_layout *layout, uint64_t number);
nq_chunk nq_layout_chunk(const nq_layout *layout, uint64_t number);

/* For those who make layouts. All fail if memory is short. The layout owns the list. */
nq_keyed_set *nq_layout_new_list(nq_layout *layout, size_t count);
bool nq_layout_add_strip(nq_layout *layout, const nq_tile *whole, int run, int c_part, int d_part);
/* Cuts a tile into strips by the rule of split 2. The keys of its A must rise. */
bool nq_layout_add_family(nq_layout *layout, const nq_tile *family);

/* The size that cuts `count` into the fewest parts of at most `limit`, as evenly as it can. */
static inline int nq_even_part(int count, int limit) {
  return (int)nq_divide_up(count, NQ_MAX(nq_divide_up(count, limit), 1));
}

/* Its sets belong to the layout. */
static inline nq_tile nq_layout_tile(const nq_layout *layout, uint64_t chunk) {
  return nq_layout_chunk(layout, chunk).tile;
}

#endif
