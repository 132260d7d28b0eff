#include "journal/pending.h"

#include <stdlib.h>

#include "parallel/crew.h"
#include "platform/array.h"
#include "platform/bits.h"

static const nq_gap *gap_of(const nq_pending *pending, uint64_t index) {
  const nq_gap *first = pending->gaps;
  for (size_t count = pending->gap_count; count > 1; count -= count / 2)
    if (first[count / 2].first_index <= index) first += count / 2;
  return first;
}

uint64_t nq_pending_chunk(const nq_pending *pending, uint64_t index) {
  const nq_gap *gap = gap_of(pending, index);
  return nq_shard_chunk(pending->sharding, pending->shard,
                        gap->first_position + index - gap->first_index);
}

/* A shard's chunk is taken to cost the mean of those that all shards have at that position. */
static double cost_between(const nq_pending *pending, uint64_t first, uint64_t end) {
  const nq_plan *whole = pending->whole;
  const uint64_t shards =
      NQ_MIN(pending->sharding.shards, nq_divide_up(whole->chunks, pending->sharding.bundle));
  return nq_plan_cost(whole, NQ_MIN(first * shards, whole->chunks),
                      NQ_MIN(end * shards, whole->chunks)) /
         (double)shards;
}

static double cost_before(const nq_plan *plan, uint64_t index) {
  const nq_pending *pending = (const nq_pending *)plan;
  if (index == plan->chunks) return pending->cost;
  const nq_gap *gap = gap_of(pending, index);
  return gap->cost_before +
         cost_between(pending, gap->first_position, gap->first_position + index - gap->first_index);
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
  /* CPU time, so that a run at low priority on a busy machine reports what it really used. */
  const double start = nq_workspace_seconds(workspace);
  nq_status status = pending->whole->count(pending->whole, record.chunk, workspace, &record.sum);
  record.seconds = (float)NQ_MAX(nq_workspace_seconds(workspace) - start, 0);
  if (status == NQ_OK && pending->checkpoint)
    status = nq_checkpoint_append(pending->checkpoint, &pending->writer, &record);
  if (status == NQ_OK) *sum = record.sum;
  return status;
}

static void destroy(nq_plan *plan) {
  free(((nq_pending *)plan)->gaps);
  free(plan);
}

static bool add_gap(nq_pending *pending, uint64_t first, uint64_t end) {
  if (first == end) return true;
  nq_gap *gaps =
      nq_with_room(pending->gaps, pending->gap_count + 1, &pending->gap_capacity, sizeof *gaps);
  if (!gaps) return false;
  pending->gaps = gaps;
  gaps[pending->gap_count++] = (nq_gap){first, pending->plan.chunks, pending->cost};
  pending->plan.chunks += end - first;
  pending->cost += cost_between(pending, first, end);
  return true;
}

static bool assign(nq_pending *pending, uint64_t first, uint64_t end, const nq_records *records) {
  const nq_sharding sharding = pending->sharding;
  if (first == end) return true;
  pending->assigned += end - first;
  pending->assigned_cost += cost_between(pending, first, end);
  const uint64_t last_chunk = nq_shard_chunk(sharding, pending->shard, end - 1);
  for (nq_record record = {.chunk = nq_shard_chunk(sharding, pending->shard, first)};
       nq_records_next(records, record.chunk, &record) && record.chunk <= last_chunk;
       record.chunk++) {
    if (nq_shard_of(sharding, record.chunk) != pending->shard) continue;
    const uint64_t position = nq_shard_position(sharding, record.chunk);
    if (!add_gap(pending, first, position)) return false;
    first = position + 1;
  }
  return add_gap(pending, first, end);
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
                          .sharding = nq_sharding_of(&records->header.problem, assignment.shards)};
  bool assigned =
      assignment.chosen_count > 0 ||
      assign(pending, 0, nq_shard_size(pending->sharding, pending->shard, whole->chunks), records);
  for (size_t i = 0; i < assignment.chosen_count && assigned; i++)
    assigned = assign(pending, assignment.chosen[i].first, assignment.chosen[i].last + 1, records);
  if (!assigned) {
    destroy(&pending->plan);
    return NULL;
  }
  if (pending->plan.chunks > 0) pending->plan.needs = whole->needs;
  return pending;
}
