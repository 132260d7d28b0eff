#include "engines/engines.h"

#include "engines/backtrack/backtrack.h"
#include "engines/join/join.h"

static nq_plan *backtrack_plan(const nq_problem *problem, nq_search search) {
  if (problem->kind == NQ_GIVEN_BOARD) return nq_completion_plan(&problem->board, search);
  if (problem->kind == NQ_SLICE) return nq_backtrack_slice_plan(&problem->slice, search);
  return nq_backtrack_plan(problem->n, search);
}

nq_plan *nq_make_plan(const nq_problem *problem, const nq_target *target) {
  nq_plan *plan = problem->engine == NQ_ENGINE_JOIN ? nq_join_plan(problem, target->join)
                                                    : backtrack_plan(problem, target->search);
  if (plan) plan->split = problem->split;
  return plan;
}
