/* A thread for output that may block. The library reports progress from one of its workers, which a
 * paused terminal or a slow sensor must not hold up. */
#ifndef NQ_CLI_OUTPUT_BACKGROUND_H
#define NQ_CLI_OUTPUT_BACKGROUND_H

#include <stddef.h>

/* Has the thread call `job` with a copy of the message. Jobs run in order. If very many are
 * waiting, or no memory is left, this one is dropped. */
void post_job(void (*job)(const void *message), const void *message, size_t size);

/* How many jobs have not ended yet. */
size_t jobs_waiting(void);

/* Waits for all jobs, and ends the thread. */
void finish_jobs(void);

#endif
