/* Draws boards as SVG. A square is SIDE units wide, and every number is whole, so no locale
 * can change how it is written. The picture has only plain shapes and text, since some viewers
 * lack patterns and references. */
#include "boards/drawing/picture.h"

#include <stdarg.h>
#include <stdio.h>

#include "platform/bits.h"
#include "platform/printf.h"

enum { SIDE = 40, WIDEST_PIXELS = 1600, MOST_CROWNS = 128 };

typedef struct {
  nq_output *output;
  int n, first;
  int scale; /* of text, lines and dots, which must stay visible as a large board shrinks */
  int left, top;
} canvas;

bool nq_picture_fits(int n, size_t count) {
  return (uint64_t)n * n * count <= NQ_MAX_SHEET_SQUARES || (count == 1 && n <= NQ_MAX_GRID_N);
}

NQ_PRINTF_LIKE(2) static void put(const canvas *c, const char *format, ...) {
  va_list values;
  va_start(values, format);
  c->output->size += vsnprintf(nq_output_room(c->output), NQ_LONGEST_PIECE, format, values);
  va_end(values);
}

static int x_of(const canvas *c, int column) {
  return c->left + column * SIDE;
}

static int y_of(const canvas *c, int row) {
  return c->top + row * SIDE;
}

/* Stripes both ways leave the dark squares where they do not cross. */
static void draw_squares(const canvas *c) {
  const int size = c->n * SIDE;
  put(c,
      "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#f3e3c3\" stroke=\"#5c4326\" "
      "stroke-width=\"%d\"/>\n",
      c->left, c->top, size, size, 3 * c->scale);
  if (c->n > MOST_CROWNS || c->n == 1) return;
  put(c, "<path fill=\"#c49a6c\" fill-rule=\"evenodd\" d=\"");
  for (int i = 1; i < c->n; i += 2)
    put(c, "M%d %dh%dv%dh-%dzM%d %dh%dv%dh-%dz", c->left, y_of(c, i), size, SIDE, size, x_of(c, i),
        c->top, SIDE, size, SIDE);
  put(c, "\"/>\n");
}

static void draw_coordinates(const canvas *c) {
  int step = 1;
  for (int i = 0; step < 2 * c->scale - 1; i++) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  for (int number = (c->first + step - 1) / step * step; number < c->n + c->first; number += step) {
    const int i = number - c->first;
    put(c,
        "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text><text x=\"%d\" y=\"%d\" "
        "text-anchor=\"end\">%d</text>\n",
        x_of(c, i) + SIDE / 2, c->top - 8 * c->scale, number, c->left - 8 * c->scale,
        y_of(c, i) + SIDE / 2 + 6 * c->scale, number);
  }
}

static void draw_blocked(const canvas *c, const nq_figure *figure) {
  for (int row = 0; row < NQ_MIN(c->n, NQ_MAX_BOARD_N); row++) {
    for (uint64_t rest = figure->blocked[row]; rest; rest &= rest - 1) {
      const int x = x_of(c, nq_lowest_bit(rest));
      put(c,
          "<path d=\"M%d %dh40v40h-40z\" fill=\"#7d8389\"/><path d=\"M%d %dl14 14m0 -14l-14 14\" "
          "fill=\"none\" stroke=\"#fff\" stroke-width=\"3\"/>\n",
          x, y_of(c, row), x + 13, y_of(c, row) + 13);
    }
  }
}

static void draw_attacks(const canvas *c, const nq_figure *figure, const nq_queen *queen) {
  for (int kind = 0; kind < NQ_LINE_KINDS; kind++) {
    if (queen->attackers[kind] < 0) continue;
    const nq_square from = figure->queens[queen->attackers[kind]].square;
    put(c,
        "<line x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\" stroke=\"#e0301e\" stroke-width=\"%d\"/>\n",
        x_of(c, from.column) + SIDE / 2, y_of(c, from.row) + SIDE / 2,
        x_of(c, queen->square.column) + SIDE / 2, y_of(c, queen->square.row) + SIDE / 2,
        4 * c->scale);
  }
}

/* The crown is drawn, since a viewer may have no font with chess pieces. */
static void draw_queen(const canvas *c, const nq_queen *queen) {
  const int x = x_of(c, queen->square.column);
  const int y = y_of(c, queen->square.row);
  const char *colour = queen->is_given || queen->is_attacked ? "#b3121b" : "#000";
  if (c->n > MOST_CROWNS) {
    put(c, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\"/>\n", x + SIDE / 2, y + SIDE / 2,
        NQ_MAX(SIDE / 2, 3 * c->scale), colour);
    return;
  }
  if (queen->is_given)
    put(c,
        "<rect x=\"%d\" y=\"%d\" width=\"36\" height=\"36\" fill=\"#fff\" stroke=\"#b3121b\" "
        "stroke-width=\"2\"/>",
        x + 2, y + 2);
  put(c,
      "<path d=\"M%d %dl-6 -19l9 11l1 -15l5 14l5 -14l1 15l9 -11l-6 19zm-1 2h20v4h-20z\" "
      "fill=\"%s\"/>\n",
      x + 11, y + 29, colour);
}

static void draw_figure(const canvas *c, const nq_figure *figure) {
  draw_squares(c);
  draw_coordinates(c);
  draw_blocked(c, figure);
  for (int32_t i = 0; i < figure->count; i++) draw_attacks(c, figure, &figure->queens[i]);
  for (int32_t i = 0; i < figure->count; i++) draw_queen(c, &figure->queens[i]);
}

void nq_draw_picture(nq_output *output, int n, int first, nq_figure *const *figures, int count) {
  canvas c = {output, n, first, .scale = 1 + n / 41};
  int across = 1;
  while (across * across < count) across++;
  const int margin = (n > 100 ? 60 : 40) * c.scale;
  const int pitch = n * SIDE + margin + 20 * c.scale;
  const int row_pitch = pitch + (count > 1 ? 20 * c.scale : 0);
  const int width = across * pitch;
  const int height = NQ_MAX((count + across - 1) / across, 1) * row_pitch;
  /* A large sheet shrinks, but its squares stay large enough to tell apart. */
  const int pixels = NQ_MIN(width, NQ_MAX(WIDEST_PIXELS, n > MOST_CROWNS ? 0 : width / 4));
  put(&c,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
      "%d\">\n"
      "<title>%d board%s of %d x %d</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\" "
      "stroke=\"none\"/>\n"
      "<g stroke=\"none\" font-family=\"DejaVu Sans, sans-serif\" font-size=\"%d\">\n",
      pixels, (int)((int64_t)pixels * height / width), width, height, count, count == 1 ? "" : "s",
      n, n, width, height, 16 * c.scale);
  for (int i = 0; i < count; i++) {
    c.left = i % across * pitch + margin;
    c.top = i / across * row_pitch + margin;
    draw_figure(&c, figures[i]);
    if (count > 1)
      put(&c, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" font-weight=\"bold\">#%d</text>\n",
          c.left + n * SIDE / 2, y_of(&c, n) + 24 * c.scale, i + 1);
  }
  put(&c, "</g>\n</svg>\n");
}
