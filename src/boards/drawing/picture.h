#ifndef NQ_BOARDS_DRAWING_PICTURE_H
#define NQ_BOARDS_DRAWING_PICTURE_H

#include "boards/drawing/figure.h"
#include "boards/drawing/output.h"

bool nq_picture_fits(int n, size_t count);

/* Writes `count` boards as one SVG. Their coordinates start at `first`. */
void nq_draw_picture(nq_output *output, int n, int first, nq_figure *const *figures, int count);

#endif
