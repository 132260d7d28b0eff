#ifndef NQ_DRAWING_PICTURE_H
#define NQ_DRAWING_PICTURE_H

#include "drawing/figure.h"
#include "drawing/output.h"

bool nq_picture_fits(int n, size_t count);

/* Writes `count` boards as one SVG. Their coordinates start at `first`. */
void nq_draw_picture(nq_output *output, int n, int first, nq_figure *const *figures, int count);

#endif
