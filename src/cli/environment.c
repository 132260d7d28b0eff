#include "cli/environment.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#include "cli/output.h"

#define CPUS "/sys/devices/system/cpu/"

enum { WORD_SIZE = 64 };

extern char **environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

/* The file's first line, or "". */
static const char *read_word(const char *path, char word[WORD_SIZE]) {
  FILE *file = fopen(path, "re");
  if (!file || !fgets(word, WORD_SIZE, file)) word[0] = '\0';
  if (file) (void)fclose(file);
  word[strcspn(word, "\n")] = '\0';
  return word;
}

static void for_each_file(const char *pattern, void (*visit)(const char *word, void *),
                          void *user) {
  glob_t paths = {0};
  char word[WORD_SIZE];
  if (glob(pattern, 0, NULL, &paths) == 0)
    for (size_t i = 0; i < paths.gl_pathc; i++) visit(read_word(paths.gl_pathv[i], word), user);
  globfree(&paths);
}

static void add_number(const char *word, void *sum) {
  *(uint64_t *)sum += strtoull(word, NULL, 10);
}

uint64_t thermal_throttles(void) {
  uint64_t count = 0;
  for_each_file(CPUS "cpu*/thermal_throttle/*_throttle_count", add_number, &count);
  return count;
}

typedef struct {
  double sum, count, most;
} readings;

static void add_reading(const char *word, void *user) {
  readings *r = user;
  const double value = strtod(word, NULL);
  if (value > 0) *r = (readings){r->sum + value, r->count + 1, fmax(r->most, value)};
}

double cpu_megahertz(void) {
  readings kilohertz = {0};
  for_each_file(CPUS "cpu*/cpufreq/scaling_cur_freq", add_reading, &kilohertz);
  return kilohertz.count > 0 ? kilohertz.sum / kilohertz.count / 1e3 : NAN;
}

/* Disks and boards have sensors too, so this names the drivers of Intel's and AMD's CPUs. */
double cpu_celsius(void) {
  readings millidegrees = {0};
  for_each_file("/sys/bus/platform/drivers/coretemp/*.*/hwmon/*/temp*_input", add_reading,
                &millidegrees);
  for_each_file("/sys/bus/pci/drivers/k10temp/*:*/hwmon/*/temp*_input", add_reading, &millidegrees);
  return millidegrees.count > 0 ? millidegrees.most / 1e3 : NAN;
}

const char *time_of_day(char text[TIME_TEXT_SIZE]) {
  struct tm now;
  if (!gmtime_r(&(time_t){time(NULL)}, &now) || !strftime(text, TIME_TEXT_SIZE, "%FT%TZ", &now))
    text[0] = '\0';
  return text;
}

static void add_if_new(const char *word, void *names) {
  if (!strstr(names, word)) append_name(names, word);
}

static json_t *governor_json(void) {
  char names[NAME_LIST_SIZE] = "";
  for_each_file(CPUS "cpu*/cpufreq/scaling_governor", add_if_new, names);
  return text_json(names);
}

/* Intel's driver has a switch of its own, with the opposite sense. */
static json_t *boost_json(void) {
  char word[WORD_SIZE];
  if (*read_word(CPUS "cpufreq/boost", word)) return json_boolean(word[0] == '1');
  if (*read_word(CPUS "intel_pstate/no_turbo", word)) return json_boolean(word[0] == '0');
  return json_null();
}

static json_t *openmp_variables_json(void) {
  json_t *variables = json_object();
  for (char **entry = environ; variables && *entry; entry++) {
    char name[WORD_SIZE];
    const size_t length = strspn(*entry, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    if ((*entry)[length] != '=' || length >= sizeof name) continue;
    (void)snprintf(name, sizeof name, "%.*s", (int)length, *entry);
    if (strstr(name, "OMP_") != name && strstr(name, "GOMP_") != name &&
        strstr(name, "KMP_") != name && strstr(name, "HWLOC_") != name)
      continue;
    if (json_object_set_new(variables, name, text_json(*entry + length + 1)) == 0) continue;
    json_decref(variables);
    return NULL;
  }
  return variables;
}

static json_t *count_or_null(uint64_t count) {
  return count ? json_integer((json_int_t)count) : json_null();
}

json_t *environment_json(const nq_info *info) {
  struct utsname system = {0};
  (void)uname(&system);
  double load = 0;
  const bool has_load = getloadavg(&load, 1) == 1;
  char date[TIME_TEXT_SIZE];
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
      "architecture", text_json(system.machine),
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
      "load", has_load ? json_real(load) : json_null(),

      "system", text_json(system.sysname),
      "system_release", text_json(system.release),
      "variables", openmp_variables_json(),
      "date", text_json(time_of_day(date)),

      "kernels", usable_kernels_json(),
      "kernel", nq_kernel_name(info->kernel),
      "threads", info->threads,
      "threads_reason", info->threads_reason);
  // clang-format on
}
