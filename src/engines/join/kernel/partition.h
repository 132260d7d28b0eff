/* Splits masks, with their owners, into those that have a diagonal and those that lack it. */
#ifndef NQ_ENGINES_JOIN_KERNEL_PARTITION_H
#define NQ_ENGINES_JOIN_KERNEL_PARTITION_H

#include "engines/join/kernel/masks.h"

#define nq_partition NQ_PER_TARGET(nq_partition)

/* Moves the masks that have the diagonal to the front, and sets *having to their number. */
nq_status nq_partition(nq_masks masks, int diagonal, nq_workspace *workspace, size_t *having);

#endif
