/* Which shard has a chunk. Chunks are dealt out in bundles of neighbours, and each row of K bundles
 * gives one to every shard, so shards cost about the same. The rows are rotated by multiples of the
 * golden ratio, or a pattern in the plan whose period shares a factor with K would always favour
 * the same shards. Released: never change.
 */
#ifndef NQ_JOURNAL_SHARD_H
#define NQ_JOURNAL_SHARD_H

#include "core/problem.h"
#include "platform/bits.h"

typedef struct {
  uint64_t shards; /* from 1 to NQ_MAX_SHARDS */
  uint64_t bundle; /* chunks */
} nq_sharding;

/* A bundle of 32 chunks mostly has one tile, and takes some 40 times as long as preparing that. */
static inline nq_sharding nq_sharding_of(const nq_problem *problem, uint64_t shards) {
  return (nq_sharding){NQ_MAX(shards, 1), problem->split >= 3 && problem->n >= 23 ? 32 : 1};
}

static inline uint64_t nq_shard_rotation(nq_sharding s, uint64_t row) {
  return (uint32_t)(row * 2654435769U) * s.shards >> 32;
}

static inline uint64_t nq_shard_of(nq_sharding s, uint64_t chunk) {
  const uint64_t bundle = chunk / s.bundle;
  return (bundle % s.shards + nq_shard_rotation(s, bundle / s.shards)) % s.shards;
}

/* How many earlier chunks are in the same shard. */
static inline uint64_t nq_shard_position(nq_sharding s, uint64_t chunk) {
  return chunk / s.bundle / s.shards * s.bundle + chunk % s.bundle;
}

/* The shard's chunk at a position. In the last row it may be past the plan's end. */
static inline uint64_t nq_shard_chunk(nq_sharding s, uint64_t shard, uint64_t position) {
  const uint64_t row = position / s.bundle;
  const uint64_t bundle =
      row * s.shards + (shard + s.shards - nq_shard_rotation(s, row)) % s.shards;
  return bundle * s.bundle + position % s.bundle;
}

/* How many of a plan's chunks the shard has. */
static inline uint64_t nq_shard_size(nq_sharding s, uint64_t shard, uint64_t chunks) {
  const uint64_t in_whole_rows = chunks / s.bundle / s.shards * s.bundle;
  const uint64_t next = nq_shard_chunk(s, shard, in_whole_rows);
  return in_whole_rows + (next < chunks ? NQ_MIN(chunks - next, s.bundle) : 0);
}

#endif
