#include "cli/commands/scale/plot.h"

#include <math.h>
#include <string.h>

#include "cli/output.h"

enum { WIDTH = 760, LEFT = 70, RIGHT = 730, TOP = 76, BOTTOM = 376, LINE = 18 };

/* Threads are on a logarithmic axis. */
typedef struct {
  double least_threads, most_threads, most_efficiency;
} axes;

static double x_of(axes a, double threads) {
  const double span = log(a.most_threads / a.least_threads);
  return LEFT + 24 + (RIGHT - LEFT - 48) * (span > 0 ? log(threads / a.least_threads) / span : 0.5);
}

static double y_of(axes a, double efficiency) {
  return BOTTOM - (BOTTOM - TOP) * efficiency / a.most_efficiency;
}

static void print_xml_text(const char *text) {
  for (; *text; text++)
    print(strchr("<>&", *text) ? "&#%d;" : "%c", *text >= ' ' && *text < 0x7f ? *text : '?');
}

static double efficiency_at(const scaling_run *run, double seconds) {
  return run->efficiency * run->median.value / seconds;
}

static void print_axes(axes a, const scaling_series *series) {
  for (int step = a.most_efficiency > 2.5 ? 5 * (int)a.most_efficiency : 2, tenths = 0;
       tenths <= 10 * a.most_efficiency; tenths += step)
    print(
        "<path d=\"M%d %.1fH%d\" stroke=\"%s\"/><text x=\"%d\" y=\"%.1f\" "
        "text-anchor=\"end\">%d%%</text>\n",
        LEFT, y_of(a, tenths / 10.0), RIGHT, tenths % 10 ? "#ddd" : "#666", LEFT - 8,
        y_of(a, tenths / 10.0) + 4, 10 * tenths);
  double last = -WIDTH;
  for (const scaling_run *run = series->runs; run < series->runs + series->run_count; run++) {
    if (x_of(a, run->threads) < last + 28) continue;
    last = x_of(a, run->threads);
    print("<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%d</text>\n", last, BOTTOM + LINE,
          run->threads);
  }
  print("<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">Threads</text>\n", (LEFT + RIGHT) / 2,
        BOTTOM + 2 * LINE);
  for (int i = 0, shown = 0; i < series->marks.thread_counts; i++) {
    const double x = x_of(a, series->marks.threads[i]);
    if (!mark_name(series, i) || series->marks.threads[i] < a.least_threads) continue;
    print(
        "<path d=\"M%.1f %dV%d\" stroke=\"#d55e00\" stroke-dasharray=\"4 4\"/><text x=\"%.1f\" "
        "y=\"%d\" text-anchor=\"end\" fill=\"#d55e00\">%s</text>\n",
        x, TOP, BOTTOM, x - 5, BOTTOM - 8 - shown++ % 4 * LINE, mark_name(series, i));
  }
}

static void print_points(axes a, const scaling_series *series) {
  for (const scaling_run *run = series->runs; run < series->runs + series->run_count; run++) {
    const double x = x_of(a, run->threads);
    const double y = y_of(a, run->efficiency);
    print(
        "<path fill=\"none\" stroke=\"#0072b2\" stroke-width=\"2\" d=\"M%.1f %.1fh10m-5 0V%.1fm-5 "
        "0h10",
        x - 5, y_of(a, efficiency_at(run, run->median.high)),
        y_of(a, efficiency_at(run, run->median.low)));
    if (run > series->runs)
      print("M%.1f %.1fL%.1f %.1f", x, y, x_of(a, run[-1].threads), y_of(a, run[-1].efficiency));
    print("\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"#0072b2\"/>\n", x, y);
  }
}

bool write_efficiency_plot(const char *path, const scaling_series *series, const nq_info *machine) {
  axes a = {series->runs[0].threads, series->runs[series->run_count - 1].threads, 1.1};
  for (const scaling_run *run = series->runs; run < series->runs + series->run_count; run++)
    a.most_efficiency = fmax(a.most_efficiency, 1.05 * efficiency_at(run, run->median.low));
  const int height = BOTTOM + (4 + series->warning_count) * LINE;
  if (!begin_file(path)) return false;
  print(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
      "font-family=\"DejaVu Sans, sans-serif\" font-size=\"12\">\n<rect width=\"%d\" height=\"%d\" "
      "fill=\"#fff\"/>\n"
      "<text x=\"%d\" y=\"26\" font-size=\"16\">Parallel efficiency against threads</text>\n<text "
      "x=\"%d\" y=\"46\">",
      WIDTH, height, WIDTH, height, WIDTH, height, LEFT, LEFT);
  print_xml_text(*machine->cpu ? machine->cpu : "An unknown CPU");
  print("</text>\n<text x=\"%d\" y=\"62\">nqueens %s, workload %s, kernel %s</text>\n", LEFT,
        nq_version(), series->workload, nq_kernel_name(series->last.kernel));
  print_axes(a, series);
  print_points(a, series);
  print(
      "<text x=\"%d\" y=\"%d\">Measured: medians of %d runs, with %.0f%% confidence "
      "intervals</text>\n",
      LEFT, BOTTOM + 3 * LINE + 4, series->repeat, 100 * series->confidence);
  for (int i = 0; i < series->warning_count; i++) {
    print("<text x=\"%d\" y=\"%d\" fill=\"#b3121b\">Warning: ", LEFT, BOTTOM + (4 + i) * LINE + 4);
    print_xml_text(series->warnings[i]);
    print("</text>\n");
  }
  print("</svg>\n");
  return end_file(path);
}
