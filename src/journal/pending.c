#include "journal/pending.h"

#include <stdlib.h>

#include "core/clock.h"
#include "core/room.h"
#include "journal/shard.h"

static const nq_gap *gap_of(const nq_pending *pending, uint64_t index) {
  const nq_gap *first = pending->gaps;
  for (size_t count = pending->gap_count; count > 1; count -= count / 2)
    if (first[count / 2].first_index <= index) first += count / 2;
  return first;
}

uint64_t nq_pending_chunk(const nq_pending *pending, uint64_t index) {
  const nq_gap *gap = gap_of(pending, index);
  return nq_shard_chunk(gap->first_row + index - gap->first_index, pending->shard, pending->shards);
}

/* The shard's chunk is taken to cost the mean of its row. */
static double cost_of_rows(const nq_pending *pending, uint64_t first, uint64_t end) {
  const nq_plan *whole = pending->whole;
  return nq_plan_cost(whole, first * pending->shards,
                      NQ_MIN(end * pending->shards, whole->chunks)) /
         (double)pending->shards;
}

static double cost_before(const nq_plan *plan, uint64_t index) {
  const nq_pending *pending = (const nq_pending *)plan;
  if (index == plan->chunks) return pending->cost;
  const nq_gap *gap = gap_of(pending, index);
  return gap->cost_before +
         cost_of_rows(pending, gap->first_row, gap->first_row + index - gap->first_index);
}

static nq_status probe(const nq_plan *plan, uint64_t index, nq_probe_goal goal, nq_random *random,
                       nq_workspace *workspace, double *estimate) {
  const nq_pending *pending = (const nq_pending *)plan;
  return pending->whole->probe(pending->whole, nq_pending_chunk(pending, index), goal, random,
                               workspace, estimate);
}

static nq_status count(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                       nq_total *sum) {
  const nq_pending *pending = (const nq_pending *)plan;
  nq_record record = {.chunk = nq_pending_chunk(pending, index)};
  double start = nq_wall_seconds();
  nq_status status = pending->whole->count(pending->whole, record.chunk, workspace, &record.sum);
  record.seconds = (float)(nq_wall_seconds() - start);
  if (status == NQ_OK && pending->checkpoint)
    status = nq_checkpoint_append(pending->checkpoint, &pending->writer, &record);
  if (status == NQ_OK) *sum = record.sum;
  return status;
}

static void destroy(nq_plan *plan) {
  free(((nq_pending *)plan)->gaps);
  free(plan);
}

static bool add_gap(nq_pending *pending, uint64_t first_row, uint64_t end_row) {
  if (first_row == end_row) return true;
  nq_gap *gaps =
      nq_with_room(pending->gaps, pending->gap_count + 1, &pending->gap_capacity, sizeof *gaps);
  if (!gaps) return false;
  pending->gaps = gaps;
  gaps[pending->gap_count++] = (nq_gap){first_row, pending->plan.chunks, pending->cost};
  pending->plan.chunks += end_row - first_row;
  pending->cost += cost_of_rows(pending, first_row, end_row);
  return true;
}

static bool assign_rows(nq_pending *pending, uint64_t row, uint64_t end,
                        const nq_records *records) {
  const uint64_t shards = pending->shards;
  if (row == end) return true;
  pending->assigned += end - row;
  pending->assigned_cost += cost_of_rows(pending, row, end);
  for (nq_record record = {.chunk = row * shards};
       nq_records_next(records, record.chunk, &record) && record.chunk / shards < end;
       record.chunk++) {
    if (nq_shard_of(record.chunk, shards) != pending->shard) continue;
    if (!add_gap(pending, row, record.chunk / shards)) return false;
    row = record.chunk / shards + 1;
  }
  return add_gap(pending, row, end);
}

nq_pending *nq_pending_open(const nq_plan *whole, nq_assignment assignment,
                            const nq_records *records) {
  nq_pending *pending = malloc(sizeof *pending);
  if (!pending) return NULL;
  *pending = (nq_pending){.plan = {.warm_up_chunks = whole->warm_up_chunks,
                                   .cost_before = cost_before,
                                   .count = count,
                                   .probe = probe,
                                   .destroy = destroy},
                          .whole = whole,
                          .shard = assignment.shard,
                          .shards = NQ_MAX(assignment.shards, 1)};
  bool assigned =
      assignment.chosen_count > 0 ||
      assign_rows(pending, 0, nq_shard_size(whole->chunks, pending->shard, pending->shards),
                  records);
  for (size_t i = 0; i < assignment.chosen_count && assigned; i++)
    assigned =
        assign_rows(pending, assignment.chosen[i].first, assignment.chosen[i].last + 1, records);
  if (!assigned) {
    destroy(&pending->plan);
    return NULL;
  }
  if (pending->plan.chunks > 0) {
    pending->plan.least_memory = whole->least_memory;
    pending->plan.memory = whole->memory;
  }
  return pending;
}
