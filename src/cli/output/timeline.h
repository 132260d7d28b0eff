/* The file of --timeline: Chrome's trace format, which Perfetto opens, or a picture. */
#ifndef NQ_CLI_OUTPUT_TIMELINE_H
#define NQ_CLI_OUTPUT_TIMELINE_H

#include <nqueens.h>
#include <stdbool.h>

/* Start from {0}. */
typedef struct {
  nq_span *spans;
  size_t count, capacity;
  bool out_of_memory;
} timeline;

/* For nq_options.timeline. */
void add_span(const nq_span *span, void *timeline);

/* Writes the timeline of the call that gave this result, and frees it. On failure, says why and
 * returns false. */
bool write_timeline(const char *path, timeline *timeline, const nq_result *result,
                    nq_schedule schedule);

#endif
