/* Estimates a chunk's sum or time from a small random part of it. A probe leaves no prepared
 * tile in the workspace.
 *
 * The sets B are drawn from the whole strip, since those of one chunk are too alike. Chunks
 * that differ only in B are all equally likely to be sampled, so an estimate of their mean
 * serves for any of them.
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
