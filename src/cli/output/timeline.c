#include "cli/output/timeline.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "cli/output/chart.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/report_file.h"
#include "cli/output/wording.h"
#include "platform/array.h"

void add_span(const nq_span *span, void *user) {
  timeline *t = user;
  nq_span *spans = nq_with_room(t->spans, t->count + 1, &t->capacity, sizeof *spans);
  t->out_of_memory |= !spans;
  if (!spans) return;
  t->spans = spans;
  spans[t->count++] = *span;
}

/* Whole microseconds, so that rounding cannot make neighbours overlap. */
static void print_event(int thread, nq_activity activity, double begin, double end, int64_t chunk) {
  const double first = round(1e6 * begin);
  if (round(1e6 * end) <= first) return;
  print(
      ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"name\":\"%s\",\"cat\":\"%s\",\"ts\":%.0f,\"dur\":%."
      "0f",
      thread + 1, nq_activity_name(activity), activity ? "busy" : "idle", first,
      round(1e6 * end) - first);
  print(chunk < 0 ? "}" : ",\"args\":{\"chunk\":%" PRId64 "}}", chunk);
}

/* A thread also waits while the run is set up, and after its last span. */
static bool write_trace(const char *path, const timeline *t, const nq_result *result,
                        const char *title) {
  static double ends[NQ_MAX_THREADS];
  if (!begin_file(path)) return false;
  print(TIMELINE_START
        "\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":"
        "\"%s\"}}",
        title);
  for (const nq_span *s = t->spans; s < t->spans + t->count; s++) {
    print_event(s->thread, NQ_ACTIVITY_WAITING, ends[s->thread], s->begin, -1);
    print_event(s->thread, s->activity, s->begin, s->end, s->chunk);
    ends[s->thread] = s->end;
    if (s->steals)
      print(
          ",\n{\"ph\":\"i\",\"s\":\"t\",\"pid\":1,\"tid\":%d,\"name\":\"steal\",\"ts\":%.0f,"
          "\"args\":{\"steals\":%" PRIu64 "}}",
          s->thread + 1, 1e6 * s->begin, s->steals);
  }
  for (int thread = 0; thread < result->threads; thread++) {
    print_event(thread, NQ_ACTIVITY_WAITING, ends[thread], result->seconds, -1);
    print(
        ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\",\"args\":{\"name\":"
        "\"thread %d\"}}",
        thread + 1, thread);
  }
  print("\n]}\n");
  return end_file(path);
}

enum { COLUMNS = 400, KINDS = NQ_ACTIVITY_HELPING_TO_PREPARE + 1 };
static const char *const colours[KINDS] = {PALE, BLUE, ORANGE, SKY_BLUE, YELLOW};

/* A row is cut into columns, each in the colour of its main activity, so that the file stays small
 * however many spans there are. A column passes what it could not show on to the next. */
static void draw_row(const chart_panel *panel, const timeline *t, int thread) {
  double seconds[COLUMNS][KINDS] = {{0}};
  const double width = panel->x.most / COLUMNS;
  for (const nq_span *s = t->spans; s < t->spans + t->count; s++)
    for (int c = (int)(s->begin / width);
         s->thread == thread && s->activity && c < COLUMNS && c * width < s->end; c++)
      seconds[c][s->activity] += fmin(s->end, (c + 1) * width) - fmax(s->begin, c * width);
  const double half = panel->y.most > 64 ? 0.5 : 0.42;
  double owed[KINDS] = {0};
  for (int c = 0, first = 0, shown = 0; c <= COLUMNS; c++) {
    int most = 0;
    owed[NQ_ACTIVITY_WAITING] += width;
    for (int kind = 1; c < COLUMNS && kind < KINDS; kind++) {
      owed[kind] += seconds[c][kind];
      owed[NQ_ACTIVITY_WAITING] -= seconds[c][kind];
    }
    for (int kind = 1; kind < KINDS; kind++) most = owed[kind] > owed[most] ? kind : most;
    owed[most] -= width;
    if (c < COLUMNS && most == shown) continue;
    if (c > first)
      draw_box(panel, first * width, thread - half, c * width, thread + half, colours[shown]);
    first = c;
    shown = most;
  }
}

static bool write_picture(const char *path, const timeline *t, const nq_result *result,
                          const char *title) {
  char caption[128];
  (void)snprintf(caption, sizeof caption,
                 "Measured: the threads were busy for %.1f%% of the time, and stole %" PRIu64
                 " time%s.",
                 100 * result->busy_seconds / result->seconds / fmax(result->threads, 1),
                 result->steals, plural(result->steals));
  const chart_panel panel = {{"Seconds", 0, fmax(result->seconds, 1e-6), .log_base = 0},
                             {"Thread", -0.5, fmax(result->threads, 1) - 0.5, 0, .is_whole = true},
                             0,
                             1};
  if (!begin_chart(path,
                   (chart_texts){"What each thread did", title, caption, NULL, .has_key = true}))
    return false;
  draw_axes(&panel);
  for (int thread = 0; thread < result->threads; thread++) draw_row(&panel, t, thread);
  for (const nq_span *s = t->spans; s < t->spans + t->count; s++)
    if (s->steals)
      draw_box(&panel, s->begin, s->thread - 0.5, s->begin + panel.x.most / COLUMNS,
               s->thread + 0.5, BLACK);
  int x = 0;
  for (int kind = 1; kind <= KINDS; kind++)
    x = draw_key(x, colours[kind % KINDS], nq_activity_name(kind % KINDS));
  draw_key(x, BLACK, "a steal");
  return end_chart(path);
}

bool write_timeline(const char *path, timeline *t, const nq_result *result, nq_schedule schedule) {
  char title[160];
  (void)snprintf(title, sizeof title, "nqueens %s: n=%d by %s on %d thread%s, schedule %s",
                 nq_version(), result->n, nq_engine_name(result->engine), result->threads,
                 plural(result->threads), nq_schedule_name(schedule));
  const bool is_picture = strcasecmp(strrchr(path, '.'), ".svg") == 0;
  if (t->out_of_memory) out_of_memory();
  const bool written =
      !t->out_of_memory && (is_picture ? write_picture : write_trace)(path, t, result, title);
  free(t->spans);
  t->spans = NULL;
  return written;
}
