/* Cuts what a count still needs into parts of equal cost. */
#include <math.h>
#include <stdlib.h>

#include "api/long_runs/gather.h"
#include "core/failure.h"
#include "engines/choice.h"
#include "journal/pending.h"
#include "platform/array.h"

/* The chunks to deal out, as a plan. It is NULL if memory is short, or if none was counted once. */
static nq_status open_wanted(const nq_plan *plan, const nq_records *records, bool again,
                             nq_pending **wanted) {
  nq_range *once = NULL;
  size_t count = 0;
  size_t capacity = 0;
  for (nq_record record = {0}; again && nq_records_next(records, record.chunk, &record);
       record.chunk++) {
    if (nq_records_of(records, record.chunk, (nq_record[NQ_MOST_RECORDS]){0}) > 1) continue;
    if (count == 0 || once[count - 1].last + 1 < record.chunk) {
      nq_range *grown = nq_with_room(once, count + 1, &capacity, sizeof *once);
      if (!grown) return free(once), NQ_ERROR_MEMORY;
      once = grown;
      once[count++].first = record.chunk;
    }
    once[count - 1].last = record.chunk;
  }
  if (again && count == 0) return NQ_OK;
  const nq_records none = {.header = records->header};
  *wanted = nq_pending_open(plan, (nq_assignment){.chosen = once, .chosen_count = count},
                            again ? &none : records);
  free(once);
  return *wanted ? NQ_OK : NQ_ERROR_MEMORY;
}

static bool splits_a_tile(const nq_pending *wanted, uint64_t index) {
  return index < wanted->plan.chunks &&
         nq_are_siblings(wanted->whole, nq_pending_chunk(wanted, index - 1),
                         nq_pending_chunk(wanted, index));
}

/* Where the first of `parts` equal parts from `begin` ends. Two parts that share a tile must both
 * prepare it, so the end moves to that of a tile if that changes the part by a tenth at most. */
static uint64_t end_of_part(const nq_pending *wanted, uint64_t begin, uint64_t parts) {
  const nq_plan *plan = &wanted->plan;
  if (parts <= 1) return plan->chunks;
  const uint64_t last = plan->chunks - (parts - 1); /* leaves a chunk for each other part */
  const double cost = nq_plan_cost(plan, begin, plan->chunks) / (double)parts;
  uint64_t end = nq_plan_chunk_at(plan, begin, last, plan->cost_before(plan, begin) + cost);
  if (end == begin ||
      2 * cost > nq_plan_cost(plan, begin, end) + nq_plan_cost(plan, begin, end + 1))
    end++;
  for (uint64_t step = 0;; step++) {
    const bool may_shrink = step < end - begin && nq_plan_cost(plan, end - step, end) <= cost / 10;
    const bool may_grow = end + step <= last && nq_plan_cost(plan, end, end + step) <= cost / 10;
    if (may_shrink && !splits_a_tile(wanted, end - step)) return end - step;
    if (may_grow && !splits_a_tile(wanted, end + step)) return end + step;
    if (!may_shrink && !may_grow) return end;
  }
}

/* The seconds for a unit of the plan's cost. */
static double pace_of(const nq_call *call, const nq_records *records, const nq_plan *plan) {
  double cost = 0;
  NQ_FOR_EACH_RECORD(records, record) cost += nq_plan_cost(plan, record.chunk, record.chunk + 1);
  return cost > 0 && records->seconds > 0 ? records->seconds / cost : call->target.slowness;
}

static nq_status visit_parts(nq_call *call, const nq_pending *wanted, const nq_records *records,
                             const nq_todo_options *todo) {
  const nq_plan *plan = &wanted->plan;
  const double pace = pace_of(call, records, wanted->whole);
  const double asked =
      todo->parts ? (double)todo->parts : ceil(wanted->cost * pace / todo->core_seconds);
  uint64_t parts = (uint64_t)fmin(asked, (double)plan->chunks);
  nq_range *ranges = malloc(NQ_MAX_PART_RANGES * sizeof *ranges);
  nq_status status = ranges ? NQ_OK : NQ_ERROR_MEMORY;
  for (uint64_t index = 0; index < plan->chunks && status == NQ_OK;) {
    const uint64_t begin = index;
    const uint64_t end = end_of_part(wanted, begin, NQ_MIN(parts, plan->chunks - begin));
    uint64_t count = 0;
    for (; index < end; index++) {
      const uint64_t chunk = nq_pending_chunk(wanted, index);
      const bool is_apart = count == 0 || ranges[count - 1].last + 1 < chunk;
      if (is_apart && count == NQ_MAX_PART_RANGES) break;
      if (is_apart) ranges[count++].first = chunk;
      ranges[count - 1].last = chunk;
    }
    parts -= parts > 1;
    const nq_part part = {nq_problem_board(&records->header.problem), ranges, count,
                          .core_seconds = pace * nq_plan_cost(plan, begin, index)};
    if (todo->visit(&part, todo->user) || nq_call_poll(call)) status = NQ_STOPPED;
  }
  free(ranges);
  return status;
}

static nq_status deal(nq_call *call, nq_records *records, const nq_todo_options *todo) {
  nq_plan *plan = nq_make_plan(&records->header.problem, &call->target);
  if (!plan) return NQ_ERROR_MEMORY;
  records->header.chunks = plan->chunks;
  nq_describe_records(records, call->result);
  nq_pending *wanted = NULL;
  nq_status status = open_wanted(plan, records, todo->again, &wanted);
  if (wanted) status = visit_parts(call, wanted, records, todo);
  if (wanted) nq_plan_free(&wanted->plan);
  nq_plan_free(plan);
  return status;
}

nq_status nq_todo(const char *const *paths, size_t count, const nq_todo_options *todo,
                  const nq_options *options, nq_result *result) {
  const nq_board *board = todo ? todo->board : NULL;
  const unsigned takes = board ? NQ_TAKES_ENGINE | NQ_TAKES_SPLIT : 0;
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(&call, (nq_request){options, takes, .board = board}, result);
  if (status != NQ_OK) return status;
  if (!todo || !todo->visit || !NQ_RESERVED_IS_ZERO(todo)) return NQ_ERROR_ARGUMENT;
  if ((todo->parts > 0) == (todo->core_seconds > 0))
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "give either a number of parts or their time");
  if (board && (count > 0 || todo->again))
    return nq_fail(result->message, NQ_ERROR_ARGUMENT,
                   "a new count has no journals, and nothing to count again");
  nq_records records = {.keep_details = todo->again};
  if (board)
    records.header.problem = nq_choose_engine(nq_problem_of(board->n, board), &call.options, NULL);
  else
    status = nq_gather(&call, &(nq_inputs){.paths = paths, .count = count}, &records, result);
  if (status == NQ_OK) status = deal(&call, &records, todo);
  nq_records_free(&records);
  return status;
}
