#include "cli/benchmarks/scale/plot.h"

#include <math.h>
#include <stdio.h>

#include "cli/output/chart.h"

/* A figure that falls as the time rises, with the interval that the time's gives it. */
static nq_interval with_interval(const scaling_point *point, double figure) {
  const nq_interval time = point->median;
  return (nq_interval){figure, figure * time.value / time.high, figure * time.value / time.low};
}

static double figure_of(const scaling_point *point, bool is_speedup) {
  return is_speedup ? point->speedup : 100 * point->efficiency;
}

static void draw_panel(const scaling_series *series, bool is_speedup) {
  const scaling_point *const first = series->points;
  const scaling_point *const last = first + series->point_count - 1;
  chart_panel panel = {{"Threads", first->threads / 1.2, last->threads * 1.2, 2},
                       is_speedup
                           ? (chart_axis){"Speedup", first->threads / 1.2, last->threads * 1.2, 2}
                           : (chart_axis){"Parallel efficiency, %", 0, 110, 0},
                       !is_speedup,
                       2};
  for (const scaling_point *point = first; point <= last; point++) {
    const nq_interval figure = with_interval(point, figure_of(point, is_speedup));
    panel.y.least = fmin(panel.y.least, figure.low / 1.05);
    panel.y.most = fmax(panel.y.most, figure.high * 1.05);
  }
  draw_axes(&panel);
  draw_line(&panel, panel.x.least, is_speedup ? panel.x.least : 100, panel.x.most,
            is_speedup ? panel.x.most : 100, GREY, true);
  for (int i = 0, shown = 0; i < series->marks.thread_counts; i++) {
    const int threads = series->marks.threads[i];
    if (!mark_name(series, i) || threads < first->threads) continue;
    draw_line(&panel, threads, panel.y.least, threads, panel.y.most, ORANGE, true);
    draw_label(&panel, threads, panel.y.least, shown++ % 4, ORANGE, mark_name(series, i));
  }
  for (const scaling_point *point = first; point <= last; point++) {
    if (point > first)
      draw_line(&panel, point[-1].threads, figure_of(point - 1, is_speedup), point->threads,
                figure_of(point, is_speedup), BLUE, false);
    draw_point(&panel, point->threads, with_interval(point, figure_of(point, is_speedup)), BLUE);
  }
}

bool write_scaling_plot(const char *path, const scaling_series *series, const nq_info *machine) {
  char subtitle[256];
  char caption[128];
  (void)snprintf(subtitle, sizeof subtitle, "%s; nqueens %s, workload %s, kernel %s",
                 *machine->cpu ? machine->cpu : "An unknown CPU", nq_version(), series->workload,
                 nq_kernel_name(series->last.kernel));
  (void)snprintf(
      caption, sizeof caption,
      "Measured: medians of %d runs, with %.0f%% confidence intervals. The grey line is the ideal.",
      series->repeat, 100 * series->confidence);
  if (!begin_chart(path, (chart_texts){"Speedup and efficiency against threads", subtitle, caption,
                                       &series->warnings}))
    return false;
  draw_panel(series, true);
  draw_panel(series, false);
  return end_chart(path);
}
