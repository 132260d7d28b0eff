/* Draws charts as SVG, through `print`. */
#ifndef NQ_CLI_OUTPUT_CHART_H
#define NQ_CLI_OUTPUT_CHART_H

#include <nqueens.h>
#include <stdbool.h>

#include "cli/output/warning_list.h"

/* Okabe and Ito's colours, which readers with colour blindness can tell apart. */
#define BLUE "#0072b2"
#define ORANGE "#d55e00"
#define GREEN "#009e73"
#define PURPLE "#cc79a7"
#define SKY_BLUE "#56b4e9"
#define YELLOW "#f0c442"
#define BLACK "#000000"
#define PALE "#dddddd"
#define GREY "#666666"

enum { CHART_WIDTH = 900, CHART_TOP = 76, CHART_BOTTOM = 376, CHART_LINE = 18 };

typedef struct {
  const char *title;
  double least, most;
  int log_base;  /* 2 or 10, or 0 for a linear axis */
  bool is_whole; /* only whole numbers get a tick */
} chart_axis;

/* The index-th of `count` panels, side by side. */
typedef struct {
  chart_axis x, y;
  int index, count;
} chart_panel;

typedef struct {
  const char *title, *subtitle, *caption;
  const warning_list *warnings; /* may be NULL */
  bool has_key;                 /* leaves room for draw_key */
} chart_texts;

/* On failure, says why and returns false. After a success, call end_chart. */
bool begin_chart(const char *path, chart_texts texts);
bool end_chart(const char *path);

void draw_axes(const chart_panel *panel);
void draw_line(const chart_panel *panel, double x1, double y1, double x2, double y2,
               const char *colour, bool dashed);
void draw_box(const chart_panel *panel, double x1, double y1, double x2, double y2,
              const char *colour);
/* Adds an entry to the key below the panels. `place` is 0 for the first, and otherwise what the
 * last call returned. */
int draw_key(int place, const char *colour, const char *text);
/* With a bar for the interval, which is cut off at the panel's edges. */
void draw_point(const chart_panel *panel, double x, nq_interval y, const char *colour);
/* The text ends just left of the point, `lines` above it. */
void draw_label(const chart_panel *panel, double x, double y, int lines, const char *colour,
                const char *text);

#endif
