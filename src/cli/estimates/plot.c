/* Plots ln n - ln Q(n) / n against n. Simkin showed that Q(n) = ((1 + o(1)) n e^-a)^n, so that
 * curve tends to the constant a. */
#include <math.h>

#include "cli/estimates/report.h"
#include "cli/output/chart.h"
#include "cli/output/warning_list.h"

/* By Nobel, Agrawal and Boyd. */
static const double simkin_constant = 1.944001;

static double exponent_of(int n, double ln_count) {
  return log(n) - ln_count / n;
}

/* NAN if none is published, or it is 0. */
static double exact_exponent(int n) {
  nq_uint128 count = {0};
  nq_known_count(n, 0, &count);
  const double value = ldexp((double)count.high, 64) + (double)count.low;
  return value > 0 ? exponent_of(n, log(value)) : NAN;
}

bool write_estimate_plot(const char *path, const estimate *estimates, size_t count) {
  int first = 10;
  int last = NQ_MAX_N;
  double least = simkin_constant;
  for (const estimate *e = estimates; e < estimates + count; e++) {
    if (e->n < first) first = e->n;
    if (e->n > last) last = e->n;
    least = fmin(least, exponent_of(e->n, e->result.ln_count.value));
  }
  for (int n = first; n <= NQ_MAX_N; n++) least = fmin(least, exact_exponent(n));
  const double margin = (simkin_constant - least) / 12;
  const chart_panel panel = {
      {"n", first / 1.1, last * 1.1, .log_base = 10},
      {"ln n - ln Q(n) / n", least - margin, simkin_constant + margin, .log_base = 0},
      0,
      1};
  warning_list warnings = {0};
  size_t unreliable = 0;
  for (size_t i = 0; i < count; i++) unreliable += !estimates[i].result.count_reliable;
  if (unreliable)
    add_warning(&warnings, "too few samples to trust, for %zu of these sizes", unreliable);
  if (!begin_chart(
          path, (chart_texts){"How Q(n) approaches (n e^-1.944)^n",
                              "Orange: published counts. Blue: estimates.",
                              "Bars are 95% intervals, which are often smaller than their points.",
                              .warnings = &warnings}))
    return false;
  draw_axes(&panel);
  draw_line(&panel, panel.x.least, simkin_constant, panel.x.most, simkin_constant, GREY, true);
  draw_label(&panel, panel.x.most, simkin_constant, 0, GREY, "Simkin's limit, 1.944");
  for (const estimate *e = estimates; e < estimates + count; e++) {
    const nq_interval ln = e->result.ln_count;
    if (isfinite(ln.value))
      draw_point(&panel, e->n,
                 (nq_interval){exponent_of(e->n, ln.value), exponent_of(e->n, ln.high),
                               exponent_of(e->n, ln.low)},
                 BLUE);
  }
  for (int n = first; n <= NQ_MAX_N; n++) {
    const double exact = exact_exponent(n);
    if (!isnan(exact)) draw_point(&panel, n, (nq_interval){exact, exact, exact}, ORANGE);
  }
  return end_chart(path);
}
