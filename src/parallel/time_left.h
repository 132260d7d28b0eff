/* Forecasts the time left in a run. Progress comes a whole chunk at a time, so a forecast from
 * the pace alone would jump up and down. This one counts down by the clock, and moves
 * gradually towards each new measurement. */
#ifndef NQ_PARALLEL_TIME_LEFT_H
#define NQ_PARALLEL_TIME_LEFT_H

#include "platform/bits.h"

/* Start with `cost` and `guessed_pace`, and the rest zero. */
typedef struct {
  double cost;
  double guessed_pace; /* seconds for a unit of cost */
  double done, seconds;
  double measured_end, shown_end;
} nq_time_left;

static inline double nq_seconds_left(nq_time_left *t, double seconds, double done) {
  /* The guess counts as this many seconds of measurement. */
  const double guess_weight = 1;
  const double pace = (seconds + guess_weight) / (done + guess_weight / t->guessed_pace);
  if (done > t->done || t->measured_end <= seconds)
    t->measured_end = seconds + NQ_MAX(t->cost - done, 0) * (done > 0 ? pace : t->guessed_pace);
  const double settling = NQ_MAX(NQ_MIN(seconds, t->shown_end - seconds) / 8, 1e-3);
  const double step = t->shown_end > 0 ? NQ_MIN((seconds - t->seconds) / settling, 1) : 1;
  t->shown_end += step * (t->measured_end - t->shown_end);
  t->done = done;
  t->seconds = seconds;
  return NQ_MAX(t->shown_end - seconds, 0);
}

#endif
