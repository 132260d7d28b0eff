#ifndef NQ_BOARDS_PICTURE_H
#define NQ_BOARDS_PICTURE_H

#include "boards/output.h"

/* Writes `count` solutions of n columns each as one SVG. `board` may have an n of 0. */
void nq_draw_picture(nq_output *output, int n, const nq_board *board, const int32_t *solutions,
                     int count);

#endif
