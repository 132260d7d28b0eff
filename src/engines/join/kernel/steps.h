/* The inner loops. A step matches one streamed placement against one block, and adds a bit to the
 * counter of each lane that it is compatible with. */
#ifndef NQ_ENGINES_JOIN_KERNEL_STEPS_H
#define NQ_ENGINES_JOIN_KERNEL_STEPS_H

#include "engines/join/kernel/counters.h"
#include "engines/join/kernel/tables.h"

#define nq_steps_run NQ_PER_TARGET(nq_steps_run)

/* Runs the words from `words` to `end`, which must be at least one. If there are counters, it sets
 * those of the words' groups, from `first_group` on. Some carries may be left to add. */
void nq_steps_run(const nq_plane *tables, int queens, const char *words, const char *end,
                  int first_group, nq_counters *counters);

#endif
