#include "cli/benchmarks/sensors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files.h"

const char *read_first_line(const char *path, char line[LINE_SIZE]) {
  FILE *file = nq_open_to_read(path);
  if (!file || !fgets(line, LINE_SIZE, file)) line[0] = '\0';
  if (file) (void)fclose(file);
  line[strcspn(line, "\n")] = '\0';
  return line;
}

typedef struct {
  double sum, count, most;
} readings;

static void add_reading(const char *path, void *user) {
  char line[LINE_SIZE];
  readings *r = user;
  const double value = strtod(read_first_line(path, line), NULL);
  if (value > 0) *r = (readings){r->sum + value, r->count + 1, fmax(r->most, value)};
}

static void visit_files(const char *folder, int length, const char *pattern,
                        void (*visit)(const char *path, void *user), readings *r) {
  char path[1024];
  (void)snprintf(path, sizeof path, "%.*s%s", length, folder, pattern);
  nq_for_each_match(path, visit, r);
}

static readings read_all(const char *root, const char *pattern,
                         void (*visit)(const char *path, void *user)) {
  readings r = {0};
  visit_files(root, (int)strlen(root), pattern, visit, &r);
  return r;
}

uint64_t thermal_throttles(const char *root) {
  return (uint64_t)read_all(root, SYSTEM_CPUS "cpu*/thermal_throttle/*_throttle_count", add_reading)
      .sum;
}

double cpu_megahertz(const char *root) {
  const readings kilohertz =
      read_all(root, SYSTEM_CPUS "cpu*/cpufreq/scaling_cur_freq", add_reading);
  return kilohertz.count > 0 ? kilohertz.sum / kilohertz.count / 1e3 : NAN;
}

/* Disks and boards have sensors too, so this names the drivers of CPUs. */
static void add_sensor(const char *name_file, void *user) {
  static const char *const drivers[] = {"coretemp", "k10temp", "zenpower", "cpu_thermal"};
  char name[LINE_SIZE];
  read_first_line(name_file, name);
  for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++)
    if (strcmp(name, drivers[i]) == 0)
      visit_files(name_file, (int)(nq_base_name(name_file) - name_file), "temp*_input", add_reading,
                  user);
}

double cpu_celsius(const char *root) {
  const readings millidegrees = read_all(root, "/sys/class/hwmon/hwmon*/name", add_sensor);
  return millidegrees.count > 0 ? millidegrees.most / 1e3 : NAN;
}
