#include "cli/output/json.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output/print.h"

void print_json(json_t *object) {
  char *text = object ? json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(9)) : NULL;
  if (text)
    print("%s\n", text);
  else
    note_output_error(ENOMEM);
  free(text);
  json_decref(object);
}

json_t *json_append(json_t *array, json_t *item) {
  if (json_array_append_new(array, item) == 0) return array;
  json_decref(array);
  return NULL;
}

json_t *decimal_json(nq_uint128 value) {
  char text[NQ_DECIMAL_SIZE];
  return json_string(nq_to_decimal(value, text));
}

json_t *real_json(double value) {
  return isfinite(value) ? json_real(value) : json_null();
}

json_t *lines_json(uint32_t lines) {
  json_t *array = json_array();
  for (; lines; lines &= lines - 1) array = json_append(array, json_integer(__builtin_ctz(lines)));
  return array;
}

json_t *text_json(const char *text) {
  if (!text || !*text) return json_null();
  json_t *string = json_string(text);
  char *ascii = string ? NULL : strdup(text);
  if (!ascii) return string;
  for (char *c = ascii; *c; c++)
    if ((unsigned char)*c >= 0x80) *c = '?';
  string = json_string(ascii);
  free(ascii);
  return string;
}

json_t *usable_kernels_json(void) {
  json_t *names = json_array();
  for (nq_kernel kernel = NQ_KERNEL_PORTABLE; nq_kernel_name(kernel); kernel++)
    if (nq_kernel_usable(kernel)) names = json_append(names, json_string(nq_kernel_name(kernel)));
  return names;
}
