/* What a run has left to do: its chunks that have no record yet, renumbered from 0. It is a plan
 * itself, which records each chunk that it counts, so the scheduler needs to know nothing of
 * journals or shards. */
#ifndef NQ_JOURNAL_PENDING_H
#define NQ_JOURNAL_PENDING_H

#include "journal/checkpoint.h"
#include "journal/shard.h"
#include "parallel/plan.h"

/* A run's chunks: those of one shard, or else the chosen ones, if there are any. */
typedef struct {
  uint64_t shard, shards;
  const nq_range *chosen; /* rising, apart, and within the plan */
  size_t chosen_count;
} nq_assignment;

/* Some chunks to count, at neighbouring positions in the shard. */
typedef struct {
  uint64_t first_position, first_index;
  double cost_before;
} nq_gap;

typedef struct {
  nq_plan plan;
  const nq_plan *whole;
  nq_sharding sharding;
  uint64_t shard;
  uint64_t assigned;    /* chunks, with or without a record */
  double assigned_cost; /* of those */
  nq_gap *gaps;
  size_t gap_count, gap_capacity;
  double cost;
  nq_checkpoint *checkpoint; /* may be NULL */
  nq_writer writer;
} nq_pending;

/* The caller then sets `checkpoint` and `writer`. Frees with nq_plan_free, which leaves `whole`
 * alone. NULL if memory is short. */
nq_pending *nq_pending_open(const nq_plan *whole, nq_assignment assignment,
                            const nq_records *records);

/* The number in the whole plan of a pending chunk. */
uint64_t nq_pending_chunk(const nq_pending *pending, uint64_t index);

#endif
