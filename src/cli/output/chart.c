#include "cli/output/chart.h"

#include <math.h>
#include <string.h>

#include "cli/output/print.h"
#include "cli/output/report_file.h"

enum { LEFT_MARGIN = 76, RIGHT_MARGIN = 24, KEY_LINES = 2 };

static double share_of(chart_axis axis, double value) {
  value = fmin(fmax(value, axis.least), axis.most);
  return axis.log_base ? log(value / axis.least) / log(axis.most / axis.least)
                       : (value - axis.least) / (axis.most - axis.least);
}

static double x_of(const chart_panel *panel, double x) {
  const double width = (double)CHART_WIDTH / panel->count;
  return panel->index * width + LEFT_MARGIN +
         (width - LEFT_MARGIN - RIGHT_MARGIN) * share_of(panel->x, x);
}

static double y_of(const chart_panel *panel, double y) {
  return CHART_BOTTOM - (CHART_BOTTOM - CHART_TOP) * share_of(panel->y, y);
}

static void end_text(const char *text) {
  for (; *text; text++)
    print(strchr("<>&", *text) ? "&#%d;" : "%c", *text >= ' ' && *text < 0x7f ? *text : '?');
  print("</text>\n");
}

bool begin_chart(const char *path, chart_texts texts) {
  const int warnings = texts.warnings ? texts.warnings->count : 0;
  const int key_lines = texts.has_key ? KEY_LINES : 0;
  const int height = CHART_BOTTOM + (4 + key_lines + warnings) * CHART_LINE;
  if (!begin_file(path)) return false;
  print(
      SVG_START
      "xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
      "font-family=\"DejaVu Sans, sans-serif\" font-size=\"12\">\n<rect width=\"%d\" height=\"%d\" "
      "fill=\"#fff\"/>\n<text x=\"%d\" y=\"30\" font-size=\"16\">",
      CHART_WIDTH, height, CHART_WIDTH, height, CHART_WIDTH, height, LEFT_MARGIN);
  end_text(texts.title);
  print("<text x=\"%d\" y=\"52\">", LEFT_MARGIN);
  end_text(texts.subtitle);
  for (int i = 0; i <= warnings; i++) {
    print("<text x=\"%d\" y=\"%d\"%s", LEFT_MARGIN,
          CHART_BOTTOM + (3 + key_lines + i) * CHART_LINE + 6,
          i ? " fill=\"#b3121b\">Warning: " : ">");
    end_text(i ? texts.warnings->texts[i - 1] : texts.caption);
  }
  return true;
}

bool end_chart(const char *path) {
  print("</svg>\n");
  return end_file(path);
}

/* The index-th round number that may lie on the axis, from one at or below its start. */
static double tick_at(chart_axis axis, int index) {
  static const double leading[] = {1, 2, 5, 10};
  if (axis.log_base == 2) return exp2(floor(log2(axis.least)) + index);
  const int decades = index / 3;
  if (axis.log_base) return leading[index % 3] * pow(10, floor(log10(axis.least)) + decades);
  const double least_step = (axis.most - axis.least) / 8;
  const double unit = pow(10, floor(log10(least_step)));
  double step = unit;
  for (int i = 1; i < 4 && step < least_step; i++) step = leading[i] * unit;
  if (axis.is_whole) step = fmax(step, 1);
  return (floor(axis.least / step) + index) * step;
}

void draw_axes(const chart_panel *panel) {
  const double left = x_of(panel, panel->x.least);
  const double right = x_of(panel, panel->x.most);
  for (int i = 0; tick_at(panel->y, i) <= panel->y.most; i++) {
    const double y = tick_at(panel->y, i);
    if (y < panel->y.least) continue;
    print(
        "<path d=\"M%.1f %.1fH%.1f\" stroke=\"#ddd\"/><text x=\"%.1f\" y=\"%.1f\" "
        "text-anchor=\"end\">%g</text>\n",
        left, y_of(panel, y), right, left - 8, y_of(panel, y) + 4, y);
  }
  for (int i = 0; tick_at(panel->x, i) <= panel->x.most; i++) {
    const double x = tick_at(panel->x, i);
    if (x < panel->x.least) continue;
    print("<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%g</text>\n", x_of(panel, x),
          CHART_BOTTOM + CHART_LINE, x);
  }
  print("<path d=\"M%.1f %dV%dH%.1f\" fill=\"none\" stroke=\"" GREY "\"/>\n", left, CHART_TOP,
        CHART_BOTTOM, right);
  print("<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", (left + right) / 2,
        CHART_BOTTOM + 2 * CHART_LINE);
  end_text(panel->x.title);
  print("<text transform=\"translate(%.1f %d) rotate(-90)\" text-anchor=\"middle\">", left - 54,
        (CHART_TOP + CHART_BOTTOM) / 2);
  end_text(panel->y.title);
}

void draw_line(const chart_panel *panel, double x1, double y1, double x2, double y2,
               const char *colour, bool dashed) {
  print("<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" %s/>\n", x_of(panel, x1), y_of(panel, y1),
        x_of(panel, x2), y_of(panel, y2), colour,
        dashed ? "stroke-dasharray=\"4 4\"" : "stroke-width=\"2\"");
}

void draw_box(const chart_panel *panel, double x1, double y1, double x2, double y2,
              const char *colour) {
  print("<path d=\"M%.1f %.2fH%.1fV%.2fH%.1fz\" fill=\"%s\"/>\n", x_of(panel, x1), y_of(panel, y1),
        x_of(panel, x2), y_of(panel, y2), x_of(panel, x1), colour);
}

int draw_key(int place, const char *colour, const char *text) {
  enum { ROOM = CHART_WIDTH - LEFT_MARGIN };
  const int width = 30 + 7 * (int)strlen(text);
  if (place % ROOM + width >= ROOM) place += ROOM - place % ROOM;
  const int x = LEFT_MARGIN + place % ROOM;
  const int y = CHART_BOTTOM + (3 + place / ROOM) * CHART_LINE + 6;
  print("<path d=\"M%d %dh10v-10h-10z\" fill=\"%s\"/><text x=\"%d\" y=\"%d\">", x, y, colour,
        x + 14, y);
  end_text(text);
  return place + width;
}

void draw_point(const chart_panel *panel, double x, nq_interval y, const char *colour) {
  const double at = x_of(panel, x);
  if (y.high > y.low)
    print("<path d=\"M%.1f %.1fh10m-5 0V%.1fm-5 0h10\" fill=\"none\" stroke=\"%s\"/>", at - 5,
          y_of(panel, y.low), y_of(panel, y.high), colour);
  print("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>\n", at, y_of(panel, y.value),
        colour);
}

void draw_label(const chart_panel *panel, double x, double y, int lines, const char *colour,
                const char *text) {
  print("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"end\" fill=\"%s\">", x_of(panel, x) - 5,
        y_of(panel, y) - 6 - lines * CHART_LINE, colour);
  end_text(text);
}
