#include "cli/counting/heat_map.h"

#include <string.h>

#include "cli/output/print.h"
#include "cli/output/report_file.h"

/* The colours span the counts above zero, which on an open board differ far less than zero does. */
typedef struct {
  nq_uint128 least, most;
} scale;

static double value_of(nq_uint128 count) {
  return (double)count.high * 0x1p64 + (double)count.low;
}

static scale scale_of(const square_counts *squares) {
  scale s = {0};
  for (int i = 0; i < squares->rows * squares->n; i++) {
    const double value = value_of(squares->counts[i]);
    if (value > value_of(s.most)) s.most = squares->counts[i];
    if (value > 0 && (value_of(s.least) == 0 || value < value_of(s.least)))
      s.least = squares->counts[i];
  }
  return s;
}

/* From 0 to 1, or -1 for a count of zero. */
static double level_of(scale s, nq_uint128 count) {
  const double span = value_of(s.most) - value_of(s.least);
  if (value_of(count) == 0) return -1;
  return span > 0 ? (value_of(count) - value_of(s.least)) / span : 1;
}

void print_count_grid(const square_counts *squares, bool shaded) {
  static const int backgrounds[] = {230, 229, 222, 215, 209, 203, 160, 88};
  const scale s = scale_of(squares);
  char text[NQ_DECIMAL_SIZE];
  const int width = (int)strlen(nq_to_decimal(s.most, text));
  for (int i = 0; i < squares->rows * squares->n; i++) {
    const double level = level_of(s, squares->counts[i]);
    const bool ends_row = (i + 1) % squares->n == 0;
    nq_to_decimal(squares->counts[i], text);
    if (shaded)
      print("\033[48;5;%d;38;5;%dm %*s %s", level < 0 ? 252 : backgrounds[(int)(7.99 * level)],
            level >= 0.75 ? 231 : 16, width, text, ends_row ? "\033[0m\n" : "");
    else
      print("%*s%s", width, text, ends_row ? "\n" : " ");
  }
}

/* Pale yellow, through orange, to dark red. */
static unsigned colour_of(double level) {
  static const double stops[3][3] = {{255, 247, 205}, {245, 140, 60}, {115, 10, 40}};
  if (level < 0) return 0xd0d4d8;
  const int from = level >= 0.5;
  unsigned colour = 0;
  for (int i = 0; i < 3; i++)
    colour = colour << 8 | (unsigned)(stops[from][i] +
                                      (2 * level - from) * (stops[from + 1][i] - stops[from][i]));
  return colour;
}

enum { SIDE = 32, MARGIN = 44, LEGEND_STEPS = 32, LEGEND_WIDTH = 256 };

static void print_legend(scale s, int top) {
  enum { STEP = LEGEND_WIDTH / LEGEND_STEPS };
  char text[2][NQ_DECIMAL_SIZE];
  for (int i = 0; i < LEGEND_STEPS; i++)
    print("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"#%06x\"/>", MARGIN + i * STEP,
          top, STEP, colour_of(i / (LEGEND_STEPS - 1.0)));
  print(
      "\n<text x=\"%d\" y=\"%d\">%s</text><text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n",
      MARGIN, top + 30, nq_to_decimal(s.least, text[0]), MARGIN + LEGEND_WIDTH, top + 30,
      nq_to_decimal(s.most, text[1]));
  print(
      "<rect x=\"%d\" y=\"%d\" width=\"14\" height=\"14\" fill=\"#%06x\"/><text x=\"%d\" "
      "y=\"%d\">none</text>\n",
      MARGIN + LEGEND_WIDTH + 30, top, colour_of(-1), MARGIN + LEGEND_WIDTH + 50, top + 12);
}

void print_heat_map(const square_counts *squares) {
  const int n = squares->n;
  const int top = 76;
  const int width = 2 * MARGIN + (n > 12 ? n : 12) * SIDE;
  const int height = top + squares->rows * SIDE + 64;
  const scale s = scale_of(squares);
  char text[NQ_DECIMAL_SIZE];
  print(
      SVG_START
      "xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
      "font-family=\"DejaVu Sans, sans-serif\" font-size=\"12\">\n<rect width=\"%d\" height=\"%d\" "
      "fill=\"#fff\"/>\n",
      width, height, width, height, width, height);
  print(
      "<text x=\"%d\" y=\"24\" font-size=\"15\">Solutions with a queen on each square</text>\n"
      "<text x=\"%d\" y=\"44\">%d x %d board, %s in all</text>\n",
      MARGIN, MARGIN, n, n, nq_to_decimal(squares->total, text));
  for (int i = 0; i < n; i++)
    print("<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d</text>", MARGIN + i * SIDE + SIDE / 2,
          top - 6, squares->first_column + i);
  for (int row = 0; row < squares->rows; row++) {
    print("\n<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%d</text>", MARGIN - 8,
          top + row * SIDE + 20, squares->first_row + row);
    for (int column = 0; column < n; column++) {
      const nq_uint128 count = squares->counts[row * n + column];
      print(
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
          "fill=\"#%06x\"><title>%s</title></rect>",
          MARGIN + column * SIDE, top + row * SIDE, SIDE - 1, SIDE - 1,
          colour_of(level_of(s, count)), nq_to_decimal(count, text));
    }
  }
  print("\n");
  print_legend(s, top + squares->rows * SIDE + 16);
  print("</svg>\n");
}
