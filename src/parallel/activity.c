#include "parallel/activity.h"

#include <stdlib.h>

#include "platform/bits.h"
#include "platform/clock.h"

static void append(nq_track *track, const nq_stretch *next) {
  nq_stretch *last = track->stretches + track->count - (track->count > 0);
  if (track->count == 0 || next->end - last->begin > track->grain) {
    track->stretches[track->count++] = *next;
    return;
  }
  last->end = next->end;
  last->steals += next->steals;
  if (last->chunk != next->chunk) last->chunk = -1;
  for (int i = 0; i < NQ_ACTIVITIES; i++) last->seconds[i] += next->seconds[i];
}

/* Any two neighbours are then longer than the grain, so about half the room is free again. */
static void coarsen(nq_track *track) {
  const size_t count = track->count;
  track->grain = 4 * (track->stretches[count - 1].end - track->stretches->begin) / (double)count;
  track->count = 0;
  for (size_t i = 0; i < count; i++) append(track, &track->stretches[i]);
}

nq_activity nq_begin_activity(nq_activity_log *log, nq_activity activity) {
  const nq_activity ended = log->current;
  const double now = nq_wall_seconds();
  log->seconds[ended] += now - log->since;
  if (log->track) {
    const bool is_own = ended == NQ_ACTIVITY_COUNTING || ended == NQ_ACTIVITY_PREPARING;
    nq_stretch stretch = {log->since, now, .chunk = is_own ? log->chunk : -1,
                          .steals = log->steals};
    stretch.seconds[ended] = now - log->since;
    if (log->track->count == log->track->capacity) coarsen(log->track);
    append(log->track, &stretch);
  }
  log->current = activity;
  log->since = now;
  log->steals = 0;
  return ended;
}

nq_track *nq_open_tracks(int workers) {
  const size_t capacity = NQ_MAX(40000 / workers, 16);
  nq_track *tracks = malloc(workers * (sizeof *tracks + capacity * sizeof(nq_stretch)));
  for (int w = 0; tracks && w < workers; w++)
    tracks[w] = (nq_track){(nq_stretch *)(tracks + workers) + w * capacity, .capacity = capacity};
  return tracks;
}

void nq_drain_tracks(nq_track *tracks, int workers, double start,
                     void (*visit)(const nq_span *span, void *context), void *context) {
  for (int w = 0; w < workers; w++) {
    for (const nq_stretch *s = tracks[w].stretches; s < tracks[w].stretches + tracks[w].count;
         s++) {
      nq_span span = {w, .end = s->begin - start, .chunk = s->chunk, .steals = s->steals};
      for (int i = 0; i < NQ_ACTIVITIES; i++) {
        if (s->seconds[i] <= 0 && (i + 1 < NQ_ACTIVITIES || !span.steals)) continue;
        span.activity = (nq_activity)i;
        span.begin = span.end;
        span.end += s->seconds[i];
        visit(&span, context);
        span.steals = 0;
      }
    }
    tracks[w].count = 0;
    tracks[w].grain = 0;
  }
}
