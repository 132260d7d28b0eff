/* A square is SIDE units wide. Every number is whole, so no locale can change how it is written. */
#include "boards/picture.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/board.h"

enum { SIDE = 40, WIDEST_PIXELS = 1600 };

/* The crown is drawn, since a viewer may have no font with chess pieces. */
static const char shapes[] =
    "<pattern id=\"squares\" width=\"80\" height=\"80\" patternUnits=\"userSpaceOnUse\">"
    "<rect width=\"80\" height=\"80\" fill=\"#f3e3c3\"/>"
    "<path d=\"M40 0h40v40H0v40h40z\" fill=\"#c49a6c\"/></pattern>\n"
    "<g id=\"queen\"><path d=\"M11 29 6 12l8 9 1-13 5 12 5-12 1 13 8-9-5 17zM10 31h20v4H10z\"/>"
    "<circle cx=\"6\" cy=\"11\" r=\"2\"/><circle cx=\"15\" cy=\"7\" r=\"2\"/>"
    "<circle cx=\"25\" cy=\"7\" r=\"2\"/><circle cx=\"34\" cy=\"11\" r=\"2\"/></g>\n"
    "<g id=\"given\" fill=\"#b3121b\"><rect x=\"2\" y=\"2\" width=\"36\" height=\"36\" rx=\"5\" "
    "fill=\"#fff\" stroke=\"#b3121b\" stroke-width=\"2\"/><use xlink:href=\"#queen\"/></g>\n"
    "<g id=\"blocked\"><rect width=\"40\" height=\"40\" fill=\"#4a5560\" opacity=\".6\"/>"
    "<path d=\"M13 13l14 14m0-14-14 14\" stroke=\"#fff\" stroke-width=\"3\"/></g>\n";

__attribute__((format(printf, 2, 3))) static void put(nq_output *output, const char *format, ...) {
  va_list values;
  va_start(values, format);
  output->size += vsnprintf(nq_output_room(output), NQ_LONGEST_PIECE, format, values);
  va_end(values);
}

static void put_shape(nq_output *output, const char *shape, int row, int column) {
  put(output, "<use xlink:href=\"#%s\" x=\"%d\" y=\"%d\"/>", shape, column * SIDE, row * SIDE);
}

static void define_board(nq_output *output, int n, const nq_board *board) {
  put(output,
      "<g id=\"board\"><rect width=\"%d\" height=\"%d\" fill=\"url(#squares)\" stroke=\"#5c4326\" "
      "stroke-width=\"2\"/>",
      n * SIDE, n * SIDE);
  for (int row = 0; row < board->n; row++)
    for (uint64_t rest = board->blocked[row]; rest; rest &= rest - 1)
      put_shape(output, "blocked", row, nq_lowest_bit(rest));
  put(output, "</g>\n");
}

void nq_draw_picture(nq_output *output, int n, const nq_board *board, const int32_t *solutions,
                     int count) {
  int across = 1;
  while (across * across < count) across++;
  const int pitch = (n + 1) * SIDE;
  const int width = across * pitch;
  const int height = NQ_MAX((count + across - 1) / across, 1) * pitch;
  /* A large sheet shrinks, but its squares stay large enough to tell apart. */
  const int pixels = NQ_MIN(width, NQ_MAX(WIDEST_PIXELS, width / 4));
  put(output,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
      "<title>%d solution%s on a %d x %d board</title>\n<defs>\n",
      pixels, (int)((int64_t)pixels * height / width), width, height, count, count == 1 ? "" : "s",
      n, n);
  _Static_assert(sizeof shapes < NQ_LONGEST_PIECE, "the shapes are written as one piece");
  nq_output_text(output, shapes);
  define_board(output, n, board);
  put(output, "</defs>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n");
  for (int i = 0; i < count; i++, solutions += n) {
    put(output, "<g transform=\"translate(%d %d)\"><use xlink:href=\"#board\"/>",
        i % across * pitch + SIDE / 2, i / across * pitch + SIDE / 2);
    for (int row = 0; row < n; row++) {
      const bool given = board->n && nq_square_mark(board, row, solutions[row]) == 'Q';
      put_shape(output, given ? "given" : "queen", row, solutions[row]);
    }
    put(output, "</g>\n");
  }
  put(output, "</svg>\n");
}
