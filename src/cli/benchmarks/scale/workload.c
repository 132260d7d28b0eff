#include "cli/benchmarks/scale/workload.h"

#include <stdio.h>
#include <string.h>

#include "cli/arguments/values.h"
#include "cli/output/messages.h"

#define PARTS_ID "join-28-parts-v3"

void name_workload(workload w, char id[WORKLOAD_ID_SIZE]) {
  (void)snprintf(id, WORKLOAD_ID_SIZE, "%s-%d%s-v%d", nq_engine_name(w.engine), w.n,
                 is_parts(w) ? "-parts"
                 : w.weak    ? "-weak"
                             : "",
                 w.split);
}

static bool find_workload(const char *id, workload *found) {
  if (strcmp(id, PARTS_ID) == 0)
    return *found = (workload){NQ_PARTS_WORKLOAD_N, NQ_ENGINE_JOIN, true, 3}, true;
  for (int i = 0; i < 4 * NQ_MAX_WORKLOAD_N * NQ_MAX_SPLIT; i++) {
    const workload w = {1 + i / 4 / NQ_MAX_SPLIT, i % 2 ? NQ_ENGINE_BACKTRACK : NQ_ENGINE_JOIN,
                        i / 2 % 2, 1 + i / 4 % NQ_MAX_SPLIT};
    char name[WORKLOAD_ID_SIZE];
    name_workload(w, name);
    if (strcmp(name, id) != 0 || (w.engine == NQ_ENGINE_BACKTRACK && w.split > 1)) continue;
    *found = (workload){w.n, w.engine, w.weak || found->weak, w.split};
    return true;
  }
  complain(
      "unknown workload '%s'; there are join-N-v1 to join-N-v%d, and backtrack-N-v1, for N up to "
      "%d, and " PARTS_ID,
      id, NQ_MAX_SPLIT, NQ_MAX_WORKLOAD_N);
  return false;
}

bool choose_workload(const arguments *arguments, workload *w) {
  *w = (workload){.engine = arguments->library.engine ? arguments->library.engine : NQ_ENGINE_JOIN,
                  .weak = GIVEN(arguments, WEAK),
                  .split = arguments->library.engine == NQ_ENGINE_BACKTRACK ? 1 : NQ_MAX_SPLIT};
  if (arguments->operand_count == 0)
    return !arguments->workload || find_workload(arguments->workload, w);
  if (arguments->workload) {
    complain("a workload names its size, so '%s' does not apply", arguments->operands[0]);
    return false;
  }
  uint64_t n = 0;
  const bool valid = parse_integer("a size whose count can be checked", arguments->operands[0], 1,
                                   NQ_MAX_WORKLOAD_N, &n);
  w->n = (int)n;
  return valid;
}
