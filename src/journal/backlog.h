/* What a run has left to do: the chunks of one shard that have no record yet, renumbered from 0.
 * It is a plan itself, which records each chunk that it counts, so the scheduler needs to know
 * nothing of journals or shards. */
#ifndef NQ_JOURNAL_BACKLOG_H
#define NQ_JOURNAL_BACKLOG_H

#include "core/plan.h"
#include "journal/checkpoint.h"

typedef struct {
  uint64_t row;
  double cost_so_far; /* of this row and the finished ones before it */
} nq_finished_row;

typedef struct {
  nq_plan plan;
  const nq_plan *whole;
  uint64_t shard, shards;
  uint64_t rows; /* in which the shard has a chunk */
  nq_finished_row *finished;
  size_t finished_count;
  nq_checkpoint *checkpoint; /* may be NULL */
  nq_writer writer;
} nq_backlog;

/* `ledger` is settled, and may be empty. The caller then sets `checkpoint` and `writer`. Frees with
 * nq_plan_free, which leaves `whole` alone. NULL if memory is short. */
nq_backlog *nq_backlog_open(const nq_plan *whole, uint64_t shard, uint64_t shards,
                            const nq_ledger *ledger);

/* The number in the whole plan of a chunk of the backlog. */
uint64_t nq_backlog_chunk(const nq_backlog *backlog, uint64_t index);

/* The cost of the shard's chunks that were finished before. */
double nq_backlog_cost_done(const nq_backlog *backlog);

#endif
