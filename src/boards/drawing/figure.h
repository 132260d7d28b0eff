/* One board as it is to be drawn: its queens, and which of them attack each other. */
#ifndef NQ_BOARDS_DRAWING_FIGURE_H
#define NQ_BOARDS_DRAWING_FIGURE_H

#include <stdbool.h>

#include "nqueens.h"

enum { NQ_LINE_KINDS = 4 };

typedef struct {
  nq_square square;
  int32_t attackers[NQ_LINE_KINDS]; /* the nearest earlier queen on each of its lines, or -1 */
  bool is_given, is_attacked;
} nq_queen;

typedef struct {
  int32_t count;
  uint64_t blocked[NQ_MAX_BOARD_N];
  nq_queen queens[]; /* in reading order */
} nq_figure;

/* `given` may be NULL. Its blocked squares are added. NULL if memory is short; free with free(). */
nq_figure *nq_figure_of(const nq_position *position, const nq_board *given);

#endif
