/* Counts a chunk within the memory of a workspace and its crew. A tile that is too large is counted
 * in halves. */
#ifndef NQ_ENGINES_JOIN_CHUNK_H
#define NQ_ENGINES_JOIN_CHUNK_H

#include "core/random.h"
#include "engines/join/kernel.h"
#include "engines/join/tiling.h"

/* Sets *sum. If the tile fits whole, the cache keeps it for the chunk's siblings. */
nq_status nq_count_cached(const nq_join_kernel *kernel, const nq_chunk *chunk,
                          nq_workspace *workspace, nq_total *sum);

/* Sets *sum, and leaves the workspace cold. */
nq_status nq_count_tile(const nq_join_kernel *kernel, const nq_tile *tile, nq_workspace *workspace,
                        nq_total *sum);

typedef struct {
  double prepare_seconds, count_seconds; /* CPU time */
  bool halved;
} nq_tile_times;

/* Where the tile is halved, a random half stands for both. It leaves the workspace cold. */
nq_status nq_time_tile(const nq_join_kernel *kernel, const nq_tile *tile, nq_random *random,
                       nq_workspace *workspace, nq_tile_times *times);

#endif
