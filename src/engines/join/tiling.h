/* How a join is cut into chunks. It depends only on the problem, and uses only integers, so every
 * machine cuts alike.
 *
 * A tiling is a row of strips. A strip is a tile too large to count at once, with a few
 * neighbouring A. Its lists of B, C and D are cut into sublists, and a chunk has one sublist of
 * each. Chunks that differ only in B are siblings: they prepare the same tile, so they get
 * neighbouring numbers.
 */
#ifndef NQ_ENGINES_JOIN_TILING_H
#define NQ_ENGINES_JOIN_TILING_H

#include "core/slice.h"
#include "engines/join/tile.h"

typedef struct {
  nq_tile whole;
  int sublist_size[NQ_LISTS];
  uint64_t first_chunk;
  double cost_before; /* the model's seconds for all earlier strips */
  double chunk_cost;  /* the same for each chunk of the strip */
} nq_strip;

typedef struct nq_owned_list nq_owned_list;

typedef struct nq_tiling {
  nq_strip *strips;
  size_t strip_count, strip_capacity;
  uint64_t chunks;
  double cost;
  nq_owned_list *lists;      /* what the strips point to */
  nq_closed_squares *closed; /* the same, for a board */
} nq_tiling;

typedef struct {
  const nq_strip *strip;
  nq_tile tile;
  uint64_t first_sibling; /* the first chunk that differs from this one only in B */
  int siblings;           /* how many such there are */
} nq_chunk;

/* Each starts from nothing, and returns false if memory is short. Free the tiling in either case.
 */
bool nq_tiling_split_1(nq_tiling *tiling, int n);
bool nq_tiling_split(nq_tiling *tiling, int n, int split);
bool nq_tiling_board(nq_tiling *tiling, const nq_board *board);
bool nq_tiling_slice(nq_tiling *tiling, const nq_slice *slice);
void nq_tiling_free(nq_tiling *tiling);

/* number < tiling->chunks */
const nq_strip *nq_tiling_strip(const nq_tiling *tiling, uint64_t number);
nq_chunk nq_tiling_chunk(const nq_tiling *tiling, uint64_t number);

/* For those who make tilings. All fail if memory is short. The tiling owns the list. */
nq_keyed_set *nq_tiling_new_list(nq_tiling *tiling, size_t count);
bool nq_tiling_add_strip(nq_tiling *tiling, const nq_tile *whole, int b_size, int c_size,
                         int d_size);
/* Cuts a tile into strips by the rule of split 2. The keys of its A must rise. */
bool nq_tiling_add_family(nq_tiling *tiling, const nq_tile *family);

/* The size that cuts `count` into the fewest sublists of at most `limit`, as evenly as it can. */
static inline int nq_even_size(int count, int limit) {
  return (int)nq_divide_up(count, NQ_MAX(nq_divide_up(count, limit), 1));
}

/* Its sets belong to the tiling. */
static inline nq_tile nq_tiling_tile(const nq_tiling *tiling, uint64_t chunk) {
  return nq_tiling_chunk(tiling, chunk).tile;
}

#endif
