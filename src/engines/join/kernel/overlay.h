/* Lays the streamed quarters of up to four positions over each other, so that they make one stream.
 *
 * When the first colour moves by one line, the second loses the board's last line and gains its
 * first. If those are lines of the streamed quarter, the lanes stay as they were. Seen from the
 * lanes, the two streams then differ in one row, or in one column. The overlay has the lines of
 * both, and a placement has NO_QUEEN in the row that it lacks.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_OVERLAY_H
#define NQ_ENGINES_JOIN_KERNEL_OVERLAY_H

#include "engines/join/kernel/placements.h"

#define nq_overlay_add NQ_PER_TARGET(nq_overlay_add)
#define nq_overlay_quarter NQ_PER_TARGET(nq_overlay_quarter)

enum { MOST_OVERLAID = 4 };

typedef struct {
  nq_colour colours[MOST_OVERLAID];
  int count;
  bool rows_differ, columns_differ;
} nq_overlay;

/* One position's streamed quarter, and how its lines are renumbered in the overlay. */
typedef struct {
  nq_quarter quarter;
  int column_shift;
  int word_shift; /* a word is shifted left by this, and then gains word_addend */
  uint64_t word_addend;
} nq_overlaid_quarter;

static inline bool nq_same_lanes(const nq_colour *a, const nq_colour *b) {
  return a->lane_rows.shift == b->lane_rows.shift && a->lane_rows.flip == b->lane_rows.flip &&
         a->lane_columns.shift == b->lane_columns.shift &&
         a->lane_columns.flip == b->lane_columns.flip;
}

/* False if the colour has other lanes than the overlay's, or the result would not fit a word. */
bool nq_overlay_add(nq_overlay *overlay, const nq_tile *tile, const nq_colour *colour);

/* On the rows of the b-th B. Fills in one of `overlaid` for each position. */
nq_quarter nq_overlay_quarter(const nq_overlay *overlay, const nq_tile *tile, int b,
                              nq_overlaid_quarter *overlaid);

#endif
