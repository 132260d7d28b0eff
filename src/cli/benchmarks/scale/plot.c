#include "cli/benchmarks/scale/plot.h"

#include <math.h>
#include <stdio.h>

#include "cli/output/chart.h"

/* A figure that falls as the time rises, with the interval that the time's gives it. */
static nq_interval with_interval(const scaling_point *point, double figure) {
  const nq_interval time = point->median;
  return (nq_interval){figure, figure * time.value / time.high, figure * time.value / time.low};
}

static const char *colour_of(int curve) {
  static const char *const colours[] = {BLUE, GREEN, PURPLE, SKY_BLUE, BLACK, GREY};
  return colours[curve % (int)(sizeof colours / sizeof *colours)];
}

static const char *const loss_colours[] = {PALE, YELLOW, ORANGE};

static chart_axis thread_axis(const char *title, const scaling_series *series, int count) {
  chart_axis axis = {title, INFINITY, 0, .log_base = 2};
  for (const scaling_series *s = series; s < series + count; s++) {
    axis.least = fmin(axis.least, s->points->threads / 1.4);
    axis.most = fmax(axis.most, s->points[s->point_count - 1].threads * 1.4);
  }
  return axis;
}

static void draw_speedups(const scaling_series *series, int count) {
  chart_panel panel = {thread_axis("Threads", series, count), thread_axis("Speedup", series, count),
                       0, 2};
  for (const scaling_series *s = series; s < series + count; s++) {
    for (const scaling_point *point = s->points; point < s->points + s->point_count; point++) {
      const nq_interval speedup = with_interval(point, point->speedup);
      panel.y.least = fmin(panel.y.least, speedup.low / 1.05);
      panel.y.most = fmax(panel.y.most, speedup.high * 1.05);
    }
  }
  draw_axes(&panel);
  draw_line(&panel, panel.x.least, panel.x.least, panel.x.most, panel.x.most, GREY, true);
  for (int i = 0, shown = 0; i < series->marks.thread_counts; i++) {
    const int threads = series->marks.threads[i];
    if (!mark_name(series, i) || threads < panel.x.least) continue;
    draw_line(&panel, threads, panel.y.least, threads, panel.y.most, ORANGE, true);
    draw_label(&panel, threads, panel.y.least, shown++ % 4, ORANGE, mark_name(series, i));
  }
  for (int c = 0; c < count; c++) {
    for (const scaling_point *point = series[c].points;
         point < series[c].points + series[c].point_count; point++) {
      if (point > series[c].points)
        draw_line(&panel, point[-1].threads, point[-1].speedup, point->threads, point->speedup,
                  colour_of(c), false);
      draw_point(&panel, point->threads, with_interval(point, point->speedup), colour_of(c));
    }
  }
}

/* Each bar is the efficiency, with the losses stacked on it. A gain is not drawn, so it takes its
 * bar above 100. */
static void draw_losses(const scaling_series *series, int count) {
  chart_panel panel = {thread_axis("Threads", series, count),
                       {"Parallel efficiency and losses, %", 0, 110, .log_base = 0},
                       1,
                       2};
  double gap = 2;
  for (const scaling_series *s = series; s < series + count; s++) {
    for (const scaling_point *p = s->points; p < s->points + s->point_count; p++) {
      if (p > s->points) gap = fmin(gap, (double)p->threads / p[-1].threads);
      panel.y.most =
          fmax(panel.y.most, 105 * (p->efficiency + fmax(p->loss.idle, 0) +
                                    fmax(p->loss.repeated, 0) + fmax(p->loss.slower, 0)));
    }
  }
  draw_axes(&panel);
  for (int c = 0; c < count; c++) {
    for (const scaling_point *p = series[c].points; p < series[c].points + series[c].point_count;
         p++) {
      const double shares[] = {p->efficiency, p->loss.idle, p->loss.repeated, p->loss.slower};
      const double left = p->threads * pow(gap, 0.8 * c / count - 0.4);
      double y = 0;
      for (int i = 0; i < 4; i++) {
        if (shares[i] <= 0) continue;
        draw_box(&panel, left, y, left * pow(gap, 0.75 / count), y + 100 * shares[i],
                 i ? loss_colours[i - 1] : colour_of(c));
        y += 100 * shares[i];
      }
    }
  }
}

bool write_scaling_plot(const char *path, const scaling_series *series, int count,
                        const nq_info *machine) {
  char subtitle[256];
  char caption[128];
  (void)snprintf(subtitle, sizeof subtitle, "%s; nqueens %s, workload %s",
                 *machine->cpu ? machine->cpu : "An unknown CPU", nq_version(), series->workload);
  (void)snprintf(
      caption, sizeof caption,
      "Measured: medians of %d runs, with %.0f%% confidence intervals. The grey line is the ideal.",
      series->repeat, 100 * series->confidence);
  warning_list warnings = {0};
  for (const scaling_series *s = series; s < series + count; s++)
    for (int i = 0; i < s->warnings.count; i++)
      add_warning(&warnings, "%s%s%s", count > 1 ? s->name : "", count > 1 ? ": " : "",
                  s->warnings.texts[i]);
  if (!begin_chart(path, (chart_texts){"Speedup and efficiency against threads", subtitle, caption,
                                       &warnings, .has_key = true}))
    return false;
  draw_speedups(series, count);
  draw_losses(series, count);
  static const char *const losses[] = {"idle", "work done again", "slower work"};
  int place = 0;
  for (int i = 0; i < 3; i++) place = draw_key(place, loss_colours[i], losses[i]);
  for (int c = 0; c < count; c++)
    place = draw_key(place, colour_of(c),
                     count > 1 ? series[c].name : nq_kernel_name(series->last.kernel));
  return end_chart(path);
}
