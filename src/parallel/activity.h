/* Keeps account of what one worker spends its time on, and if asked, of when. */
#ifndef NQ_PARALLEL_ACTIVITY_H
#define NQ_PARALLEL_ACTIVITY_H

#include <stdbool.h>

#include "nqueens.h"

enum { NQ_ACTIVITIES = NQ_ACTIVITY_HELPING_TO_PREPARE + 1 };

/* A span of one activity, or several that were merged. */
typedef struct {
  double begin, end;
  double seconds[NQ_ACTIVITIES];
  int64_t chunk;
  uint64_t steals;
} nq_stretch;

/* One worker's part of a timeline. */
typedef struct {
  nq_stretch *stretches;
  size_t count, capacity;
  double grain; /* neighbours that are no longer than this together get merged */
} nq_track;

typedef struct {
  nq_activity current;
  double since; /* by the clock */
  int64_t chunk;
  uint64_t steals; /* since the last change */
  double seconds[NQ_ACTIVITIES];
  nq_track *track; /* NULL unless there is a timeline */
} nq_activity_log;

/* Returns the activity that has now ended. */
nq_activity nq_begin_activity(nq_activity_log *log, nq_activity activity);

static inline double nq_preparing_seconds(const double seconds[NQ_ACTIVITIES]) {
  return seconds[NQ_ACTIVITY_PREPARING] + seconds[NQ_ACTIVITY_HELPING_TO_PREPARE];
}

static inline double nq_busy_seconds(const double seconds[NQ_ACTIVITIES]) {
  return nq_preparing_seconds(seconds) + seconds[NQ_ACTIVITY_COUNTING] +
         seconds[NQ_ACTIVITY_HELPING_TO_COUNT];
}

/* A track for each worker, in about 3 MiB. One `free` frees all. NULL if memory is short. */
nq_track *nq_open_tracks(int workers);

/* Visits the spans of all tracks, with their times counted from `start`, and empties the tracks. */
void nq_drain_tracks(nq_track *tracks, int workers, double start,
                     void (*visit)(const nq_span *span, void *context), void *context);

#endif
