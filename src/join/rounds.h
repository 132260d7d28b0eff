/* Counts a tile within a workspace's memory, in as many rounds as that takes. */
#ifndef NQ_JOIN_ROUNDS_H
#define NQ_JOIN_ROUNDS_H

#include "core/plan.h"
#include "join/layout.h"

/* Sets *sum. The workspace keeps the tile for the next chunk. */
nq_status nq_count_chunk(const nq_join_kernel *kernel, const nq_chunk *chunk,
                         nq_workspace *workspace, nq_total *sum);

/* Counts one random round against a few of the chunk's odd-row sets, from cold. */
nq_status nq_probe_chunk(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                         nq_workspace *workspace, nq_probe *probe);

#endif
