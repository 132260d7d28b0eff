#include "api/counting/self_check.h"

#include <inttypes.h>
#include <stdio.h>

#include "api/counting/published.h"
#include "core/failure.h"

/* By backtracking. They use each width of the counters, and the last has quarters of over 8 queens.
 */
static const struct {
  nq_slice slice;
  uint64_t count;
} known_slices[] = {{{22, 0x3a9494, 0, false}, 3732158},
                    {{24, 0x70428f, 0, false}, 12356388},
                    {{25, 0x8611ed, 0, false}, 171490734},
                    {{30, 0x2932253d, 0xbf42271, true}, 66316},
                    {{29, 0x1a179bf1, 0x1f6de027, true}, 4216}};

typedef struct {
  const nq_call *call;
  const nq_problem *problem;
  char *message;
} checking;

nq_status nq_blame_cpu(const nq_call *call, const char *mismatch, char *message) {
  char cpu[32] = "an unknown CPU";
  const int number = call->topology ? nq_topology_current_cpu(call->topology) : -1;
  if (number >= 0) (void)snprintf(cpu, sizeof cpu, "CPU %d", number);
  return nq_fail(
      message, NQ_ERROR_MISMATCH,
      "the %s kernel failed a check on %s (%s): %.600s; this build or this CPU is faulty",
      nq_kernel_name(call->target.kernel), cpu, call->machine.cpu, mismatch);
}

static nq_status expect(const checking *c, const nq_problem *problem, nq_total expected,
                        nq_workspace *workspace) {
  nq_plan *plan = nq_make_plan(problem, &c->call->target);
  nq_total total = 0;
  const nq_status status = plan ? nq_sum_plan(plan, workspace, &total) : NQ_ERROR_MEMORY;
  nq_plan_free(plan);
  if (status != NQ_OK || total == expected) return status;
  char mismatch[128];
  (void)snprintf(mismatch, sizeof mismatch, "it counts %" PRIu64 " for %sn=%d, not %" PRIu64,
                 (uint64_t)total, problem->kind == NQ_SLICE ? "a slice of " : "", problem->n,
                 (uint64_t)expected);
  return nq_blame_cpu(c->call, mismatch, c->message);
}

/* A small problem needs less: its total will meet a published value, or is soon counted again. */
static nq_status check(int worker, nq_workspace *workspace, void *context) {
  (void)worker;
  const checking *c = context;
  const nq_problem *problem = c->problem;
  nq_status status = NQ_OK;
  const int largest = problem->n > 20 ? 14 : NQ_MIN(problem->n, 12);
  for (int n = NQ_MAX(largest - 1, 1); n <= largest && status == NQ_OK; n++) {
    nq_total expected = 0;
    nq_published_count(n, false, &expected);
    const nq_problem small = nq_empty_board(n, problem->engine, problem->split);
    status = expect(c, &small, expected, workspace);
  }
  const bool large_join = problem->engine == NQ_ENGINE_JOIN && problem->n > 20;
  for (size_t i = 0; large_join && i < 2 * NQ_LENGTH(known_slices) && status == NQ_OK; i++) {
    /* Each is counted in the widest passes, and in those for the least cache. */
    workspace->cache_bytes = i % 2;
    const nq_problem known = nq_slice_problem(known_slices[i / 2].slice, NQ_ENGINE_JOIN);
    status = expect(c, &known, known_slices[i / 2].count, workspace);
  }
  return status;
}

nq_status nq_self_check(const nq_call *call, const nq_problem *problem, char *message) {
  const nq_team team = {.threads = 1, .memory = NQ_MIN(call->team.memory, NQ_SMALL_TILE_MEMORY)};
  return nq_team_run(&team, check, &(checking){call, problem, message}, &(nq_team_report){0});
}
