/* Lists the placements of a quarter, one group (column set) at a time, each as a word and a mask.
 *
 * Nibble r of a word is the column index of the queen in the quarter's r-th row.
 *
 * A mask has a bit for each diagonal of the colour. The prepared quarter's square in its x-th row
 * and y-th column lies on diagonals 1 + x + y and 48 - x + y, which run from 1 to 63. The streamed
 * quarter's squares lie between those, so one of their two numbers is 1 more or less. In one corner
 * that gives 64, for which a mask has no bit. No prepared square lies on diagonal 64 or 0, so
 * neither can cause a conflict: masks leave 64 out, and tables look it up as 0.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_PLACEMENTS_H
#define NQ_ENGINES_JOIN_KERNEL_PLACEMENTS_H

#include "engines/join/tile.h"
#include "platform/vector/vector.h"

#define nq_lane_quarter NQ_PER_TARGET(nq_lane_quarter)
#define nq_stream_quarter NQ_PER_TARGET(nq_stream_quarter)
#define nq_list_placements NQ_PER_TARGET(nq_list_placements)

enum { DIAGONALS = 64, MOST_LISTED = 512, NO_QUEEN = 15 };

typedef struct {
  int queens;
  /* By row: the two diagonals of column 0. Those of column y are y higher. */
  uint8_t rising[NQ_MAX_QUARTER_QUEENS], falling[NQ_MAX_QUARTER_QUEENS];
  nq_set closed[NQ_MAX_QUARTER_QUEENS]; /* by row: the columns that a board rules out */
  uint16_t optional_rows;               /* a bit for each row whose nibble may be NO_QUEEN */
} nq_quarter;

/* On the rows of the a-th A, and of the b-th B. */
nq_quarter nq_lane_quarter(const nq_tile *tile, const nq_colour *colour, int a);
nq_quarter nq_stream_quarter(const nq_tile *tile, const nq_colour *colour, int b);

typedef struct {
  _Alignas(VEC_BYTES) uint64_t words[MOST_LISTED + VEC_WORDS];
  uint64_t masks[MOST_LISTED + VEC_WORDS];
  size_t count;
} nq_placements;

/* Any status but NQ_OK ends the listing. */
typedef nq_status (*nq_placement_sink)(void *context, const nq_placements *placements);

nq_status nq_list_placements(const nq_quarter *quarter, nq_set columns, nq_placement_sink sink,
                             void *context);

/* A guess at the cycles that a group takes to list. */
NQ_INLINE size_t nq_listing_effort(const nq_quarter *quarter) {
  return (size_t)1 << 2 * quarter->queens;
}

#endif
