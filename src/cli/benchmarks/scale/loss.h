/* Explains why a run's parallel efficiency is below 1. The shortfall is split among three
 * causes: idle threads, work that was repeated, and work that ran slower. */
#ifndef NQ_CLI_BENCHMARKS_SCALE_LOSS_H
#define NQ_CLI_BENCHMARKS_SCALE_LOSS_H

/* Seconds of all threads together, for the same amount of work in any two that are compared. */
typedef struct {
  double idle, preparing, counting;
} thread_time;

/* Shares of the threads' time. One is negative where more threads do better than the fewest did. */
typedef struct {
  double idle, repeated, slower;
} loss;

/* Every run counts the same chunks, so their time shows how much slower the same work has become.
 * Preparing that this does not explain was done more often. */
static inline loss loss_between(thread_time fewest, thread_time more) {
  const double all = more.idle + more.preparing + more.counting;
  const double slowness = fewest.counting > 0 ? more.counting / fewest.counting : 1;
  const double preparing_once = fewest.preparing * slowness;
  return (loss){(more.idle - fewest.idle) / all, (more.preparing - preparing_once) / all,
                (more.counting - fewest.counting + preparing_once - fewest.preparing) / all};
}

#endif
