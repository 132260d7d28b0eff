/* Decides which workers share a cache. */
#ifndef NQ_PARALLEL_CREW_CHOICE_H
#define NQ_PARALLEL_CREW_CHOICE_H

#include "platform/topology.h"

/* Makes at most `most` crews of about equal size, and returns how many, or 0 if memory is short.
 * leaders[w] becomes the first worker of w's crew. If there are `places`, a crew is of neighbours,
 * and keeps to one NUMA node unless the nodes are more than `most`. */
int nq_choose_crews(const nq_place *places, int workers, int most, int *leaders);

#endif
