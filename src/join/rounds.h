/* Counts a tile within a workspace's memory, in as many rounds as that takes. */
#ifndef NQ_JOIN_ROUNDS_H
#define NQ_JOIN_ROUNDS_H

#include "core/random.h"
#include "join/layout.h"

/* Sets *sum. The workspace keeps the tile for the next chunk. */
nq_status nq_count_chunk(const nq_join_kernel *kernel, const nq_chunk *chunk,
                         nq_workspace *workspace, nq_total *sum);

typedef struct {
  int rounds;                            /* that the tile needs */
  double prepare_seconds, count_seconds; /* CPU time */
} nq_round_times;

/* Counts one random round of a chunk. All is zero if the bound rules the chunk out. */
nq_status nq_time_one_round(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                            nq_workspace *workspace, nq_round_times *times);

#endif
