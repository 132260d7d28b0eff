#include "cli/benchmarks/environment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/benchmarks/sensors.h"
#include "cli/output/json.h"
#include "cli/output/wording.h"
#include "platform/files.h"
#include "platform/host.h"

static void add_if_new(const char *path, void *names) {
  char line[LINE_SIZE];
  if (!strstr(names, read_first_line(path, line))) append_name(names, line);
}

static json_t *governor_json(void) {
  char names[NAME_LIST_SIZE] = "";
  nq_for_each_match(SYSTEM_CPUS "cpu*/cpufreq/scaling_governor", add_if_new, names);
  return text_json(names);
}

/* Intel's driver has a switch of its own, with the opposite sense. */
static json_t *boost_json(void) {
  char line[LINE_SIZE];
  if (*read_first_line(SYSTEM_CPUS "cpufreq/boost", line)) return json_boolean(line[0] == '1');
  if (*read_first_line(SYSTEM_CPUS "intel_pstate/no_turbo", line))
    return json_boolean(line[0] == '0');
  return json_null();
}

static json_t *openmp_variables_json(char **entry) {
  json_t *variables = json_object();
  for (; variables && *entry; entry++) {
    char name[LINE_SIZE];
    const size_t length = strspn(*entry, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    if ((*entry)[length] != '=' || length >= sizeof name) continue;
    (void)snprintf(name, sizeof name, "%.*s", (int)length, *entry);
    if (strstr(name, "OMP_") != name && strstr(name, "GOMP_") != name &&
        strstr(name, "KMP_") != name && strstr(name, "HWLOC_") != name)
      continue;
    if (json_object_set_new(variables, name, text_json(nq_base_name(*entry + length + 1))) == 0)
      continue;
    json_decref(variables);
    return NULL;
  }
  return variables;
}

static json_t *count_or_null(uint64_t count) {
  return count ? json_integer((json_int_t)count) : json_null();
}

json_t *environment_json(const nq_info *info) {
  const nq_host host = nq_describe_host();
  char date[QUANTITY_SIZE];
  // clang-format off
  return json_pack(
      "{ss so ss ss so sb so si  so so si si si si si so  so so so so so  so so so so  so ss si ss}",
      "version", nq_version(),
      "commit", text_json(info->commit),
      "compiler", info->compiler,
      "build_type", info->build_type,
      "flags", text_json(info->flags),
      "optimised", info->optimised,
      "openmp_runtime", text_json(info->openmp_runtime),
      "workload_version", info->workload_version,

      "cpu", text_json(info->cpu),
      "architecture", text_json(host.architecture),
      "packages", info->packages,
      "numa_nodes", info->numa_nodes,
      "cores", info->cores,
      "cpus", info->cpus,
      "core_kinds", info->core_kinds,
      "fast_cores", count_or_null(info->fast_cores),

      "governor", governor_json(),
      "boost", boost_json(),
      "cpu_quota", info->cpu_quota > 0 ? json_real(info->cpu_quota) : json_null(),
      "memory_limit", count_or_null(info->memory_limit),
      "load", host.load >= 0 ? json_real(host.load) : json_null(),

      "system", text_json(host.name),
      "system_release", text_json(host.release),
      "variables", openmp_variables_json(host.variables),
      "date", text_json(date_text(time(NULL), date)),

      "kernels", usable_kernels_json(),
      "kernel", nq_kernel_name(info->kernel),
      "threads", info->threads,
      "threads_reason", info->threads_reason);
  // clang-format on
}
