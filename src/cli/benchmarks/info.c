#include <stdlib.h>

#include "cli/benchmarks/environment.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/messages.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"

static void print_text(const nq_info *info) {
  char kernels[NAME_LIST_SIZE];
  char memory[QUANTITY_SIZE];
  print("Version:      %s, commit %s\n", nq_version(), info->commit ? info->commit : "unknown");
  print("Build:        %s, %s\n", info->compiler, info->build_type);
  print("CPU:          %s\n", info->cpu[0] ? info->cpu : "unknown");
  print("Topology:     packages %d, NUMA nodes %d, cores %d, CPUs %d, core kinds %d\n",
        info->packages, info->numa_nodes, info->cores, info->cpus, info->core_kinds);
  if (info->cpu_quota > 0) print("CPU quota:    %.3g\n", info->cpu_quota);
  if (info->memory_limit)
    print("Memory limit: %s\n", bytes_text((double)info->memory_limit, memory));
  print("Kernels:      %s\n", usable_kernels(kernels));
  print("Kernel:       %s\n", nq_kernel_name(info->kernel));
  print("Threads:      %d, from %s\n", info->threads, info->threads_reason);
}

static int run(const arguments *arguments) {
  nq_info info;
  nq_status status = nq_get_info(&info);
  if (status != NQ_OK) {
    complain("%s", nq_status_text(status));
    return EXIT_SYSTEM;
  }
  if (GIVEN(arguments, JSON))
    print_json(environment_json(&info));
  else
    print_text(&info);
  return EXIT_SUCCESS;
}

const command info_command = {
    .name = "info",
    .summary = "show the build, the machine and the defaults",
    .usage = "",
    .details =
        "Shows the version, the CPUs that this process may use, the usable kernels, and\n"
        "the default thread count with its reason.\n",
    .example = "  $ nqueens info --json\n",
    .options = TAKES(JSON),
    .run = run};
