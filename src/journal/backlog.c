#include "journal/backlog.h"

#include <stdlib.h>

#include "core/clock.h"
#include "journal/shard.h"

/* How many finished rows come before the index-th unfinished one. */
static size_t finished_before(const nq_backlog *backlog, uint64_t index) {
  size_t low = 0;
  for (size_t high = backlog->finished_count; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (backlog->finished[middle].row - middle <= index)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

uint64_t nq_backlog_chunk(const nq_backlog *backlog, uint64_t index) {
  return nq_shard_chunk(index + finished_before(backlog, index), backlog->shard, backlog->shards);
}

/* The shard's chunk is taken to cost the mean of its row. */
static double cost_before_row(const nq_backlog *backlog, uint64_t row) {
  const nq_plan *whole = backlog->whole;
  return whole->cost_before(whole, NQ_MIN(row * backlog->shards, whole->chunks)) /
         (double)backlog->shards;
}

static double cost_of_first(const nq_backlog *backlog, size_t finished) {
  return finished ? backlog->finished[finished - 1].cost_so_far : 0;
}

double nq_backlog_cost_done(const nq_backlog *backlog) {
  return cost_of_first(backlog, backlog->finished_count);
}

static double cost_before(const nq_plan *plan, uint64_t index) {
  const nq_backlog *backlog = (const nq_backlog *)plan;
  size_t finished = finished_before(backlog, index);
  return cost_before_row(backlog, index + finished) - cost_of_first(backlog, finished);
}

static nq_status count(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                       nq_total *sum) {
  const nq_backlog *backlog = (const nq_backlog *)plan;
  nq_record record = {.chunk = nq_backlog_chunk(backlog, index)};
  double start = nq_wall_seconds();
  nq_status status = backlog->whole->count(backlog->whole, record.chunk, workspace, &record.sum);
  record.seconds = (float)(nq_wall_seconds() - start);
  if (status == NQ_OK && backlog->checkpoint)
    status = nq_checkpoint_append(backlog->checkpoint, &backlog->writer, &record);
  if (status == NQ_OK) *sum = record.sum;
  return status;
}

static void destroy(nq_plan *plan) {
  free(((nq_backlog *)plan)->finished);
  free(plan);
}

nq_backlog *nq_backlog_open(const nq_plan *whole, uint64_t shard, uint64_t shards,
                            const nq_ledger *ledger) {
  nq_backlog *backlog = malloc(sizeof *backlog);
  nq_finished_row *finished = malloc((ledger->count + 1) * sizeof *finished);
  if (!backlog || !finished) {
    free(backlog);
    free(finished);
    return NULL;
  }
  *backlog = (nq_backlog){.whole = whole,
                          .shard = shard,
                          .shards = shards,
                          .rows = whole->chunks / shards,
                          .finished = finished};
  backlog->rows += nq_shard_chunk(backlog->rows, shard, shards) < whole->chunks;
  double cost = 0;
  for (size_t i = 0; i < ledger->count; i++) {
    if (nq_shard_of(ledger->records[i].chunk, shards) != shard) continue;
    uint64_t row = ledger->records[i].chunk / shards;
    cost += cost_before_row(backlog, row + 1) - cost_before_row(backlog, row);
    finished[backlog->finished_count++] = (nq_finished_row){row, cost};
  }
  const uint64_t chunks = backlog->rows - backlog->finished_count;
  backlog->plan = (nq_plan){.chunks = chunks,
                            .warm_up_chunks = whole->warm_up_chunks,
                            .least_memory = chunks ? whole->least_memory : 0,
                            .memory = chunks ? whole->memory : 0,
                            .cost_before = cost_before,
                            .count = count,
                            .destroy = destroy};
  return backlog;
}
