/* Workloads for measuring a machine. */
#include "api/benchmarks/scaling.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "api/counting/plan_list.h"
#include "api/counting/published.h"
#include "core/failure.h"
#include "engines/join/join.h"
#include "platform/clock.h"

/* What the first `threads` places of the compact order fill. */
static unsigned boundaries_at(const nq_place *places, int threads) {
  const nq_place *last = &places[threads - 1];
  const int package = NQ_DOMAIN_LEVELS - 1;
  if (last->tier < 0) return 0;
  if (last->tier != last[1].tier) return last[1].tier < 0 ? NQ_ENDS_CORES : NQ_ENDS_CORE_KIND;
  return last->domain[package] != last[1].domain[package] ? NQ_ENDS_SOCKET : 0;
}

bool nq_mark_thread_counts(const nq_topology *topology, int cpus, int most, nq_scaling *scaling) {
  nq_place *places = calloc(most, sizeof *places);
  const bool placed =
      places && (!topology || nq_topology_place(topology, NQ_BIND_COMPACT, most, places));
  int count = 0;
  int last_power = 0;
  for (int threads = 1; placed && threads <= most; threads++) {
    const unsigned ends = threads < NQ_MIN(cpus, most) ? boundaries_at(places, threads) : 0;
    const bool marks = threads == most || threads == cpus || ends;
    const bool is_power = (threads & (threads - 1)) == 0;
    const int previous = count ? scaling->threads[count - 1] : 0;
    /* A power of two that is close to a mark adds time and tells nothing. */
    const bool close = 4 * threads < 5 * previous;
    if (!marks && (!is_power || close)) continue;
    if ((close && previous == last_power) || count == NQ_LENGTH(scaling->threads)) count--;
    scaling->ends[count] = (uint8_t)ends;
    scaling->threads[count++] = threads;
    if (!marks) last_power = threads;
  }
  scaling->thread_counts = count;
  free(places);
  return placed;
}

/* By the plan's guess and not by a trial, so that a machine always gets the same workload. */
static nq_status choose_size(const nq_call *call, double parallelism, int *n) {
  /* With more threads, more of them are getting ready or waiting for the last. */
  const double enough_seconds = 0.5 * (1 + parallelism / 32);
  for (*n = 14; *n < NQ_MAX_WORKLOAD_N; ++*n) {
    const nq_problem problem = nq_call_problem(call, *n);
    nq_plan *plan = nq_make_plan(&problem, &call->target);
    if (!plan) return NQ_ERROR_MEMORY;
    const double seconds = nq_plan_cost(plan, 0, plan->chunks) * call->target.slowness;
    nq_plan_free(plan);
    if (seconds >= enough_seconds * parallelism) break;
  }
  return NQ_OK;
}

nq_status nq_suggest_scaling(int weak, const nq_options *options, nq_scaling *scaling) {
  if (!scaling) return NQ_ERROR_ARGUMENT;
  *scaling = (nq_scaling){0};
  nq_result unread;
  NQ_SCOPED_CALL call;
  nq_status status =
      nq_call_begin(&call, (nq_request){.options = options, .takes = NQ_TAKES_PLAN}, &unread);
  const int most = call.options.threads ? call.options.threads : call.machine.threads;
  if (status == NQ_OK && !nq_mark_thread_counts(call.topology, call.machine.cpus, most, scaling))
    status = NQ_ERROR_MEMORY;
  if (status == NQ_OK)
    status = choose_size(&call, weak ? 1 : nq_call_parallelism(&call, most), &scaling->n);
  return status;
}

enum { CPU_WORDS = NQ_LENGTH(((nq_timing *)NULL)->cpus) };

typedef struct {
  nq_plan plan;
  const nq_plan *one;
  const nq_topology *topology;
  _Atomic uint64_t *cpus;
} copies_plan;

static double cost_before(const nq_plan *plan, uint64_t chunk) {
  const nq_plan *one = ((const copies_plan *)plan)->one;
  if (one->chunks == 0) return 0;
  const uint64_t whole_copies = chunk / one->chunks;
  return (double)whole_copies * nq_plan_cost(one, 0, one->chunks) +
         nq_plan_cost(one, 0, chunk % one->chunks);
}

static nq_status count(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  const copies_plan *copies = (const copies_plan *)plan;
  const nq_plan *one = copies->one;
  const nq_status status = one->count(one, chunk % one->chunks, workspace, sum);
  const int cpu = copies->topology ? nq_topology_current_cpu(copies->topology) : -1;
  /* Reading first keeps the workers from passing the cache line around. */
  if (cpu >= 0 && cpu < 64 * CPU_WORDS && !(copies->cpus[cpu / 64] >> cpu % 64 & 1))
    copies->cpus[cpu / 64] |= nq_bit(cpu % 64);
  return status;
}

static nq_status run_copies(nq_call *call, const nq_plan *one, int copies, nq_timing *timing,
                            nq_total *sum) {
  _Atomic uint64_t cpus[CPU_WORDS] = {0};
  copies_plan plan = {.plan = {.chunks = one->chunks * copies,
                               .warm_up_chunks = one->warm_up_chunks,
                               .needs = one->needs,
                               .cost_before = cost_before,
                               .count = count},
                      .one = one,
                      .topology = call->topology,
                      .cpus = cpus};
  nq_plan_list list = {.call = call, .plans = {&plan.plan}};
  const nq_status status = nq_run_plan_list(&list, &timing->result);
  for (int i = 0; i < CPU_WORDS; i++) timing->cpus[i] = cpus[i];
  *sum = list.sums[NQ_MAIN];
  return status;
}

static nq_status verify(nq_total sum, nq_total expected, int copies, nq_result *result) {
  result->complete = sum == expected * copies;
  result->count = nq_total_export(sum / (result->complete ? copies : 1));
  result->expected = nq_total_export(expected * (result->complete ? 1 : copies));
  if (result->complete) return NQ_OK;
  return result->reference
             ? NQ_ERROR_MISMATCH
             : nq_fail(
                   result->message, NQ_ERROR_MISMATCH,
                   "the chunks do not have their known sums; this build or this machine is faulty");
}

nq_plan *nq_plan_workload(nq_call *call) {
  if (call->options.bind == NQ_BIND_AUTO && !nq_openmp_binds())
    call->options.bind = NQ_BIND_COMPACT;
  nq_result *result = call->result;
  const nq_problem problem = nq_call_problem(call, result->n);
  result->engine = problem.engine;
  result->kernel = call->target.kernel;
  result->split = problem.split;
  return nq_make_plan(&problem, &call->target);
}

nq_status nq_time_workload(int n, int copies, const nq_options *options, nq_timing *timing) {
  if (!timing) return NQ_ERROR_ARGUMENT;
  *timing = (nq_timing){0};
  NQ_SCOPED_CALL call;
  nq_status status =
      nq_call_begin(&call,
                    (nq_request){.options = options,
                                 .takes = NQ_TAKES_PLAN | NQ_TAKES_SCHEDULE | NQ_TAKES_TIMELINE,
                                 .n = n,
                                 .largest_n = NQ_PARTS_WORKLOAD_N},
                    &timing->result);
  if (status != NQ_OK) return status;
  if (copies < 1 || copies > NQ_MAX_THREADS) return NQ_ERROR_ARGUMENT;
  const bool is_parts = n == NQ_PARTS_WORKLOAD_N;
  if (is_parts && nq_call_problem(&call, n).split != 3)
    return nq_fail(timing->result.message, NQ_ERROR_ARGUMENT,
                   "the workload of n=%d is of the join in split 3", n);
  nq_plan *plan = nq_plan_workload(&call);
  nq_total expected = 0;
  if (is_parts) {
    nq_plan_free(plan);
    plan = nq_parts_workload(call.target.join, copies, &expected);
  } else {
    timing->result.reference = nq_published_count(n, false, &expected);
  }
  nq_total sum = 0;
  status = plan ? run_copies(&call, plan, is_parts ? 1 : copies, timing, &sum) : NQ_ERROR_MEMORY;
  nq_plan_free(plan);
  return status == NQ_OK ? verify(sum, expected, copies, &timing->result) : status;
}
