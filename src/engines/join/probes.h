/* Small random sublists of a chunk. Each leaves the workspace cold.
 *
 * B is drawn from the whole strip, since those of a chunk are too alike. The siblings of a tile all
 * have the same odds, so an estimate of their mean serves for any of them.
 */
#ifndef NQ_ENGINES_JOIN_PROBES_H
#define NQ_ENGINES_JOIN_PROBES_H

#include "core/random.h"
#include "engines/join/join.h"
#include "engines/join/tiling.h"

nq_status nq_probe_sum(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                       nq_workspace *workspace, double *sum);

nq_status nq_probe_seconds(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                           nq_workspace *workspace, double *seconds);

#endif
