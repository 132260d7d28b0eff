#include <string.h>

#include "build_commit.h"
#include "build_config.h"
#include "engines/targets.h"
#include "parallel/resources.h"

const char *nq_version(void) {
  return NQ_BUILD_VERSION;
}

nq_status nq_get_info(nq_info *info) {
  if (!info) return NQ_ERROR_ARGUMENT;
  nq_topology *topology = nq_topology_open();
  nq_inspect_machine(topology, "", info);
  nq_topology_close(topology);
  nq_target best;
  nq_find_target(NQ_KERNEL_AUTO, &best);
  info->kernel = best.kernel;
  info->compiler = NQ_BUILD_COMPILER;
  info->build_type = NQ_BUILD_TYPE;
  info->workload_version = NQ_MAX_SPLIT;
  info->commit = strcmp(NQ_BUILD_COMMIT, "unknown") == 0 ? NULL : NQ_BUILD_COMMIT;
  info->flags = NQ_BUILD_FLAGS;
  info->openmp_runtime = nq_openmp_runtime();
#ifdef __OPTIMIZE__
  info->optimised = !NQ_BUILD_SANITIZED;
#endif
  return NQ_OK;
}
