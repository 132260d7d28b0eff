/* Compares each usable kernel with the portable one, on random cases. A case is a tile of the
 * join, a problem for the search, or a cell that both engines count. That last kind also tests
 * the portable kernel itself, which on some CPUs is the only one. */
#include "api/benchmarks/selftest.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

#include "api/call.h"
#include "engines/backtrack/backtrack.h"
#include "engines/join/join.h"
#include "platform/clock.h"

enum { JOIN_TILE, SEARCH_PROBLEM, CELL, KINDS };
enum { QUICK_CASES = 80 * KINDS, DESCRIPTION_SIZE = 160 };

typedef struct {
  const nq_call *call;
  const nq_target *targets;
  int target_count;
  uint64_t seed;
  double seconds;
  _Atomic uint64_t next_case, comparisons;
  atomic_flag mismatch_claimed; /* its winner alone writes the mismatch to `result` */
  nq_selftest_result *result;
} job;

/* A cell from one of the middle layers, where most have solutions. */
static nq_slice random_cell(nq_random *random) {
  nq_slice cell = {.n = 8 + (int)nq_random_below(random, 21), .is_cell = true};
  int size = cell.n / 4 + (int)nq_random_below(random, 2);
  for (int parity = 0; parity < 2; parity++) {
    uint64_t lines = (0x55555555U << parity) & nq_low_bits(cell.n);
    int queens = size - (parity ? cell.n % 2 : 0);
    cell.rows |= (uint32_t)nq_random_subset(random, lines, queens);
    cell.columns |= (uint32_t)nq_random_subset(random, lines, queens);
  }
  return cell;
}

static nq_status count_cell(nq_random random, const nq_target *target, nq_engine engine,
                            nq_workspace *workspace, nq_total *sum, char *text) {
  nq_slice cell = random_cell(&random);
  (void)snprintf(text, DESCRIPTION_SIZE,
                 "the cell of n=%d with rows 0x%" PRIx32 " and columns 0x%" PRIx32, cell.n,
                 cell.rows, cell.columns);
  if (engine == NQ_ENGINE_BACKTRACK)
    return nq_backtrack_cell(&cell, target->search, workspace, sum);
  const nq_problem problem = nq_slice_problem(cell, engine);
  nq_plan *plan = nq_make_plan(&problem, target);
  if (!plan) return NQ_ERROR_MEMORY;
  const nq_status status = nq_sum_plan(plan, workspace, sum);
  nq_plan_free(plan);
  return status;
}

static nq_status count_case(const job *job, uint64_t number, const nq_target *target,
                            nq_engine engine, nq_workspace *workspace, nq_total *sum, char *text) {
  nq_random random = nq_random_stream(job->seed, number);
  if (number % KINDS == CELL) return count_cell(random, target, engine, workspace, sum, text);
  return engine == NQ_ENGINE_JOIN
             ? nq_join_random_case(random, target->join, workspace, sum, text, DESCRIPTION_SIZE)
             : nq_backtrack_random_case(random, target->search, workspace, sum, text,
                                        DESCRIPTION_SIZE);
}

static nq_status check_case(job *job, uint64_t number, nq_workspace *workspace) {
  const int kind = (int)(number % KINDS);
  const nq_engine engine = kind == SEARCH_PROBLEM ? NQ_ENGINE_BACKTRACK : NQ_ENGINE_JOIN;
  const nq_engine reference_engine = kind == JOIN_TILE ? NQ_ENGINE_JOIN : NQ_ENGINE_BACKTRACK;
  char text[DESCRIPTION_SIZE];
  nq_total expected = 0;
  nq_status status = count_case(job, number, &job->targets[job->target_count - 1], reference_engine,
                                workspace, &expected, text);
  /* Repeating the reference itself can still catch faulty hardware. */
  int compared = kind == CELL ? job->target_count : NQ_MAX(job->target_count - 1, 1);
  for (int i = 0; i < compared && status == NQ_OK; i++) {
    nq_total sum = 0;
    status = count_case(job, number, &job->targets[i], engine, workspace, &sum, text);
    if (status != NQ_OK) break;
    job->comparisons++;
    if (sum == expected) continue;
    status = NQ_ERROR_MISMATCH;
    if (atomic_flag_test_and_set(&job->mismatch_claimed)) break;
    nq_selftest_result *result = job->result;
    (void)snprintf(result->part, sizeof result->part, "part %" PRIu64 " of seed %" PRIu64 ", %s",
                   number, job->seed, text);
    result->engine = engine;
    result->kernel = job->targets[i].kernel;
    result->cpu = job->call->topology ? nq_topology_current_cpu(job->call->topology) : -1;
    result->count = nq_total_export(sum);
    result->expected = nq_total_export(expected);
  }
  return status;
}

static nq_status check_cases(int worker, nq_workspace *workspace, void *context) {
  (void)worker;
  job *job = context;
  nq_status status = NQ_OK;
  while (status == NQ_OK) {
    uint64_t number = job->next_case++;
    bool enough = job->seconds > 0 ? number >= KINDS && nq_call_seconds(job->call) >= job->seconds
                                   : number >= QUICK_CASES;
    if (enough) break;
    status = nq_workspace_stopped(workspace) ? NQ_STOPPED : check_case(job, number, workspace);
  }
  return status;
}

nq_status nq_selftest_targets(const nq_target *targets, int count, double seconds, uint64_t seed,
                              const nq_options *options, nq_selftest_result *result) {
  if (!result) return NQ_ERROR_ARGUMENT;
  *result = (nq_selftest_result){.cpu = -1};
  if (!(seconds >= 0)) return NQ_ERROR_ARGUMENT;
  nq_result unread;
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(&call, (nq_request){.options = options}, &unread);
  if (status == NQ_OK)
    status = nq_call_form_team(&call, nq_own_memory(NQ_SMALL_TILE_MEMORY, NQ_SMALL_TILE_MEMORY));
  if (status == NQ_OK) {
    nq_timed_call timed = {&call, seconds,
                           .deadline = seconds > 0 ? call.start + seconds + 0.3 : 0};
    call.team.tick = nq_timed_call_tick;
    call.team.tick_context = &timed;
    job job = {.call = &call,
               .targets = targets,
               .target_count = count,
               .seed = seed,
               .seconds = seconds,
               .mismatch_claimed = ATOMIC_FLAG_INIT,
               .result = result};
    nq_team_report report;
    status = nq_team_run(&call.team, check_cases, &job, &report);
    if (status == NQ_STOPPED && timed.overdue) status = NQ_OK;
    result->comparisons = job.comparisons;
    result->threads = report.threads;
    result->warnings = call.warnings | report.warnings;
  }
  result->seconds = nq_call_seconds(&call);
  return status;
}

nq_status nq_selftest(double seconds, uint64_t seed, const nq_options *options,
                      nq_selftest_result *result) {
  nq_target targets[NQ_MAX_TARGETS];
  int count = nq_usable_targets(targets);
  return nq_selftest_targets(targets, count, seconds, seed, options, result);
}
