/* Which shard has a chunk. Each row of K neighbouring chunks gives one to every shard, so shards
 * cost the same. The rows are rotated by multiples of the golden ratio, or a pattern in the plan
 * whose period shares a factor with K would always favour the same shards. Released: never change.
 */
#ifndef NQ_JOURNAL_SHARD_H
#define NQ_JOURNAL_SHARD_H

#include <stdint.h>

/* shards <= NQ_MAX_SHARDS */
static inline uint64_t nq_shard_rotation(uint64_t row, uint64_t shards) {
  return (uint32_t)(row * 2654435769U) * shards >> 32;
}

static inline uint64_t nq_shard_of(uint64_t chunk, uint64_t shards) {
  return (chunk % shards + nq_shard_rotation(chunk / shards, shards)) % shards;
}

/* The shard's chunk in a row. In the last row it may be past the plan's end. */
static inline uint64_t nq_shard_chunk(uint64_t row, uint64_t shard, uint64_t shards) {
  return row * shards + (shard + shards - nq_shard_rotation(row, shards)) % shards;
}

/* How many of a plan's chunks the shard has. */
static inline uint64_t nq_shard_size(uint64_t chunks, uint64_t shard, uint64_t shards) {
  return chunks / shards + (nq_shard_chunk(chunks / shards, shard, shards) < chunks);
}

#endif
