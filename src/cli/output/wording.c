#include "cli/output/wording.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

void append_name(char list[NAME_LIST_SIZE], const char *name) {
  size_t length = strlen(list);
  (void)snprintf(list + length, NAME_LIST_SIZE - length, "%s%s", length ? ", " : "", name);
}

const char *usable_kernels(char list[NAME_LIST_SIZE]) {
  list[0] = '\0';
  for (nq_kernel kernel = NQ_KERNEL_PORTABLE; nq_kernel_name(kernel); kernel++)
    if (nq_kernel_usable(kernel)) append_name(list, nq_kernel_name(kernel));
  return list;
}

const char *duration_text(double seconds, char text[QUANTITY_SIZE]) {
  static const struct {
    const char *name;
    double seconds;
  } units[] = {
      {"years", 365.25 * 86400}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1}};
  size_t unit = 0;
  while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds) unit++;
  double value = seconds / units[unit].seconds;
  if (value < 0.001)
    (void)snprintf(text, QUANTITY_SIZE, "under 0.001 seconds");
  else if (value < 1 || value >= 1e6)
    (void)snprintf(text, QUANTITY_SIZE, "%.2g %s", value, units[unit].name);
  else
    (void)snprintf(text, QUANTITY_SIZE, "%.*f %s", value < 10, value, units[unit].name);
  return text;
}

const char *bytes_text(double bytes, char text[QUANTITY_SIZE]) {
  double mib = ceil(bytes / 0x1p20);
  if (mib < 10240)
    (void)snprintf(text, QUANTITY_SIZE, "%.0f MiB", mib);
  else
    (void)snprintf(text, QUANTITY_SIZE, "%.0f GiB", ceil(mib / 1024));
  return text;
}

const char *date_text(uint64_t seconds_since_1970, char text[QUANTITY_SIZE]) {
  const struct tm *date = gmtime(&(time_t){(time_t)seconds_since_1970});
  if (!date || !strftime(text, QUANTITY_SIZE, "%Y-%m-%dT%H:%M:%SZ", date)) text[0] = '\0';
  return text;
}
