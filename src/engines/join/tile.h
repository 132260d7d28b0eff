/* A tile is all that the join kernel knows of a problem: four lists of sets, and their weights.
 *
 * One set from each list gives the lines of the first colour. It has one quarter on rows A and
 * columns C, and one on rows B and columns D. That colour may stand at several positions on the
 * board, and at each the second colour has all the other lines. The tile's sum is, over every
 * choice of sets,
 *
 *     weight * (the first colour's count) * (the second colour's count, summed over positions)
 */
#ifndef NQ_ENGINES_JOIN_TILE_H
#define NQ_ENGINES_JOIN_TILE_H

#include "engines/join/geometry.h"

/* The lists. */
enum { NQ_A, NQ_B, NQ_C, NQ_D, NQ_LISTS };

typedef struct {
  uint64_t key; /* a set in a ranked list counts only with an A whose key is no less */
  nq_set set;
  uint8_t weight; /* 1 or 2: the images of the set that it stands for */
} nq_keyed_set;

/* All have the same size. */
typedef struct {
  const nq_keyed_set *sets;
  int count;
} nq_sets;

/* The squares of a board on which no queen may stand. */
typedef struct {
  nq_set columns[NQ_MAX_N][2]; /* by row, and by the parity of the columns */
  double open_share;           /* of an empty row's squares; it guides only the model */
  int given_queens;            /* the same */
} nq_closed_squares;

typedef struct {
  int n;
  const nq_closed_squares *closed; /* NULL on the empty board; otherwise nothing moves */
  nq_sets lists[NQ_LISTS];
  uint8_t parity[NQ_LISTS];
  bool ranked[NQ_LISTS];
  /* The first colour moves down by 0 to row_moves lines, and right by 0 to column_moves. */
  uint8_t row_moves, column_moves;
  bool
      is_balanced; /* the colours are equally heavy, and a position counts only if this one leads */
  uint8_t weight;
} nq_tile;

static inline int nq_tile_queens(const nq_tile *tile, int list) {
  return nq_popcount(tile->lists[list].sets[0].set);
}

static inline int nq_longest_list(const nq_tile *tile) {
  int longest = 0;
  for (int list = 1; list < NQ_LISTS; list++)
    if (tile->lists[list].count > tile->lists[longest].count) longest = list;
  return longest;
}

/* Some neighbouring sets of a list: the index-th sublist, where all but the last have `size` sets.
 */
static inline nq_sets nq_sublist(nq_sets all, int size, int index) {
  return (nq_sets){all.sets + (size_t)index * size, NQ_MIN(size, all.count - index * size)};
}

/* Sets with equal keys go by their value. */
void nq_sort_by_key(nq_keyed_set *sets, int count);

/* 2 for a key below A's, 1 for a tie and 0 above. */
static inline int nq_rank(uint64_t key, uint64_t a) {
  return (key <= a) + (key < a);
}

/* A cell's weight is nq_row_weight, times the weights of its C and D, times the lesser of their
 * nq_column_rank. Those are at most 16, 2, 2 and 2. */
static inline int nq_row_weight(const nq_tile *tile, nq_keyed_set a, nq_keyed_set b) {
  return tile->weight * a.weight * (tile->ranked[NQ_B] ? nq_rank(b.key, a.key) : 1);
}

static inline int nq_column_rank(const nq_tile *tile, int list, nq_keyed_set a, nq_keyed_set set) {
  if (tile->ranked[list]) return nq_rank(set.key, a.key);
  /* A list that is not ranked leaves the choice to the other. */
  return tile->ranked[NQ_C + NQ_D - list] ? 2 : 1;
}

/* Turns the first colour's sets in a list into those of the colour being counted. */
typedef struct {
  int list, parity, shift;
  nq_set flip;
} nq_set_map;

static inline nq_set nq_mapped_set(const nq_tile *tile, nq_set_map map, int index) {
  return (nq_set)(tile->lists[map.list].sets[index].set << map.shift ^ map.flip);
}

/* The quarters of one colour at one position. That on rows A goes in the kernel's lanes, and that
 * on rows B is streamed past them. */
typedef struct {
  nq_set_map lane_rows, lane_columns, stream_rows, stream_columns;
} nq_colour;

nq_colour nq_first_colour(const nq_tile *tile);

static inline int nq_position_count(const nq_tile *tile) {
  return (tile->row_moves + 1) * (tile->column_moves + 1);
}

/* The lines by which a list's sets move, to a position. */
static inline int nq_move_of(const nq_tile *tile, int list, int position) {
  return list <= NQ_B ? position / (tile->column_moves + 1) : position % (tile->column_moves + 1);
}

/* False if the position does not count: the other colour leads there, or on an odd board the lines
 * that are left do not pair up. */
bool nq_second_colour(const nq_tile *tile, int position, nq_colour *colour);

int nq_positions_that_fit(const nq_tile *tile);

/* A set as a mask in which bit x is line x. */
static inline uint32_t nq_tile_lines(const nq_tile *tile, int list, int index) {
  return nq_set_to_lines(tile->parity[list], tile->lists[list].sets[index].set);
}

#endif
