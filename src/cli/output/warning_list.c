#include "cli/output/warning_list.h"

#include <stdarg.h>
#include <stdio.h>

#include "cli/output/json.h"

void add_warning(warning_list *list, const char *format, ...) {
  va_list values;
  va_start(values, format);
  if (list->count < MOST_WARNINGS)
    (void)vsnprintf(list->texts[list->count++], WARNING_SIZE, format, values);
  va_end(values);
}

json_t *warnings_json(const warning_list *list) {
  json_t *array = json_array();
  for (int i = 0; i < list->count; i++) array = json_append(array, json_string(list->texts[i]));
  return array;
}
