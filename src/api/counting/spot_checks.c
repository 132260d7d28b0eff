#include "api/counting/spot_checks.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/counting/self_check.h"
#include "engines/cross_check.h"
#include "platform/clock.h"

enum { RECOUNTING, SEARCHING, ACCOUNTS };

typedef struct {
  _Atomic int64_t microseconds[ACCOUNTS]; /* that each kind of check may still spend */
  atomic_flag mismatch_claimed;           /* its winner alone writes the message */
} budget;

typedef struct {
  nq_plan plan;
  nq_plan *inner, *by_other_kernel;
  nq_kernel other_kernel;
  const nq_problem *problem;
  const nq_call *call;
  double share;
  char *message;
  budget own_budget, *budget; /* a plan is constant to its workers */
} checked_plan;

static double cost_before(const nq_plan *plan, uint64_t chunk) {
  const nq_plan *inner = ((const checked_plan *)plan)->inner;
  return inner->cost_before(inner, chunk);
}

static uint64_t first_sibling(const nq_plan *plan, uint64_t chunk) {
  const nq_plan *inner = ((const checked_plan *)plan)->inner;
  return inner->first_sibling ? inner->first_sibling(inner, chunk) : chunk;
}

static nq_status recount(const checked_plan *p, uint64_t chunk, nq_total sum,
                         nq_workspace *workspace, char *mismatch) {
  nq_total again = 0;
  nq_workspace_clear(workspace);
  const nq_status status = p->by_other_kernel->count(p->by_other_kernel, chunk, workspace, &again);
  nq_workspace_clear(workspace);
  if (status != NQ_OK || again == sum) return status;
  char sums[2][NQ_DECIMAL_SIZE];
  (void)snprintf(mismatch, NQ_MESSAGE_SIZE, "chunk %" PRIu64 " gave %s, and then %s by %s", chunk,
                 nq_to_decimal(nq_total_export(sum), sums[0]),
                 nq_to_decimal(nq_total_export(again), sums[1]), nq_kernel_name(p->other_kernel));
  return NQ_ERROR_MISMATCH;
}

static nq_status search_cells(const checked_plan *p, uint64_t chunk, nq_workspace *workspace,
                              char *mismatch) {
  nq_comparison comparison = {p->problem, &p->call->target, .random = {chunk}};
  const nq_status status = nq_compare_random_cells(p->inner, chunk, workspace, &comparison);
  memcpy(mismatch, comparison.message, NQ_MESSAGE_SIZE);
  return status;
}

static int64_t add_seconds(_Atomic int64_t *account, double seconds) {
  const int64_t microseconds = (int64_t)(1e6 * seconds);
  return atomic_fetch_add(account, microseconds) + microseconds;
}

static nq_status count(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  const checked_plan *p = (const checked_plan *)plan;
  const double start = nq_wall_seconds();
  nq_total counted = 0;
  nq_status status = p->inner->count(p->inner, chunk, workspace, &counted);
  const double seconds = nq_wall_seconds() - start;
  const int accounts = p->problem->engine == NQ_ENGINE_JOIN ? ACCOUNTS : 1;
  char mismatch[NQ_MESSAGE_SIZE];
  for (int kind = 0; kind < accounts && status == NQ_OK; kind++) {
    _Atomic int64_t *account = &p->budget->microseconds[kind];
    /* Either check also loses the prepared tile, which is part of its price. */
    const double price = 0.05 + (kind == RECOUNTING ? 2 : 0.25) * seconds;
    if ((double)add_seconds(account, p->share / accounts * seconds) < 1e6 * price) continue;
    add_seconds(account, -price);
    const double begun = nq_wall_seconds();
    status = kind == RECOUNTING ? recount(p, chunk, counted, workspace, mismatch)
                                : search_cells(p, chunk, workspace, mismatch);
    add_seconds(account, NQ_MIN(price - (nq_wall_seconds() - begun), 0));
    if (status == NQ_ERROR_MISMATCH && !atomic_flag_test_and_set(&p->budget->mismatch_claimed))
      nq_blame_cpu(p->call, mismatch, p->message);
  }
  if (status == NQ_OK) *sum = counted;
  return status;
}

static void destroy(nq_plan *plan) {
  checked_plan *p = (checked_plan *)plan;
  nq_plan_free(p->inner);
  nq_plan_free(p->by_other_kernel);
  free(p);
}

nq_plan *nq_with_spot_checks(nq_plan *plan, const nq_problem *problem, const nq_call *call,
                             double share, char *message) {
  const nq_target other = nq_other_target(call->target.kernel);
  nq_plan *again = plan ? nq_make_plan(problem, &other) : NULL;
  checked_plan *p = again ? malloc(sizeof *p) : NULL;
  if (!p) {
    nq_plan_free(plan);
    nq_plan_free(again);
    return NULL;
  }
  *p = (checked_plan){.plan = *plan,
                      .inner = plan,
                      .by_other_kernel = again,
                      .other_kernel = other.kernel,
                      .problem = problem,
                      .call = call,
                      .share = share,
                      .message = message,
                      .own_budget.mismatch_claimed = ATOMIC_FLAG_INIT,
                      .budget = &p->own_budget};
  p->plan.cost_before = cost_before;
  p->plan.count = count;
  p->plan.probe = NULL;
  p->plan.layer = NULL;
  p->plan.first_sibling = first_sibling;
  p->plan.destroy = destroy;
  return &p->plan;
}
