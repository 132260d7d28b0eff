/* Small random parts of a chunk. Each leaves the workspace cold.
 *
 * B is drawn from the whole strip, since those of a run are too alike. The runs of a tile all have
 * the same odds, so an estimate of their mean serves for any of them.
 */
#ifndef NQ_JOIN_PROBES_H
#define NQ_JOIN_PROBES_H

#include "core/random.h"
#include "join/join.h"
#include "join/layout.h"

nq_status nq_probe_sum(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                       nq_workspace *workspace, double *sum);

nq_status nq_probe_seconds(const nq_join_kernel *kernel, const nq_chunk *chunk, nq_random *random,
                           nq_workspace *workspace, double *seconds);

#endif
