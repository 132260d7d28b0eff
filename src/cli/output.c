#include "cli/output.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/exit_status.h"
#include "system/console.h"
#include "system/files.h"

static int first_error;
static bool silent;
static FILE *diverted;

bool may_replace(const char *path) {
  if (!nq_is_journal(path)) return true;
  complain("a report or a picture would overwrite the journal %s; name another file", path);
  return false;
}

bool begin_file(const char *path) {
  if (!may_replace(path)) return false;
  diverted = nq_open_to_write(path);
  if (!diverted) complain("cannot write %s: %s", path, strerror(errno));
  return diverted != NULL;
}

bool end_file(const char *path) {
  const bool written = !ferror(diverted);
  const bool closed = fclose(diverted) == 0;
  diverted = NULL;
  if (!written || !closed) complain("cannot write %s: %s", path, strerror(errno));
  return written && closed;
}

void fall_silent(void) {
  silent = true;
}

/* A reader such as `head` that has had enough is no failure, even where SIGPIPE is ignored. */
static void note_error(int error) {
  console_die_if_unread(error);
  if (!first_error) first_error = error;
}

void print(const char *format, ...) {
  if (silent) return;
  va_list values;
  va_start(values, format);
  if (vfprintf(diverted ? diverted : stdout, format, values) < 0 && !diverted) note_error(errno);
  va_end(values);
}

void print_csv_number(double value) {
  print(",");
  if (isfinite(value)) print("%.9g", value);
}

int print_bytes(const char *bytes, size_t size) {
  if (fwrite(bytes, 1, size, stdout) != size) note_error(errno);
  return first_error;
}

bool output_failed(void) {
  return first_error != 0;
}

bool keep_output_moving(void) {
  if (fflush(stdout) != 0) note_error(errno);
  console_die_if_unread(0);
  return !first_error;
}

void print_json(json_t *object) {
  char *text = object ? json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(9)) : NULL;
  if (text)
    print("%s\n", text);
  else
    note_error(ENOMEM);
  free(text);
  json_decref(object);
}

bool output_written(void) {
  static bool told;
  if (fflush(stdout) != 0) note_error(errno);
  if (first_error && !told) complain("cannot write the result: %s", strerror(first_error));
  told = first_error != 0;
  return !first_error;
}

void complain(const char *format, ...) {
  if (silent) return;
  char line[NQ_MESSAGE_SIZE + 256];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(line, sizeof line, format, values);
  va_end(values);
  /* A quoted argument may hold anything, and must not break the line or drive the terminal. */
  (void)fprintf(stderr, "nqueens: %s\n", nq_make_printable(line));
}

void relay(const char *prefix, const char *message) {
  char text[2 * NQ_MESSAGE_SIZE];
  char *to = text;
  while (*message) {
    const size_t length = *message == '`' ? strspn(message + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
    if (length == 0 || message[1 + length] != '`') {
      *to++ = *message++;
      continue;
    }
    *to++ = '-';
    *to++ = '-';
    for (size_t i = 1; i <= length; i++) *to++ = (char)(message[i] == '_' ? '-' : message[i]);
    message += length + 2;
  }
  *to = '\0';
  complain("%s%s", prefix, text);
}

int out_of_memory(void) {
  complain("%s", nq_status_text(NQ_ERROR_MEMORY));
  return EXIT_SYSTEM;
}

bool takes_escapes(FILE *stream) {
  const char *term = getenv("TERM");
  return console_takes_escapes(stream) && !(term && strcmp(term, "dumb") == 0);
}

bool shows_colour(FILE *stream) {
  const char *no_colour = getenv("NO_COLOR");
  return takes_escapes(stream) && !(no_colour && *no_colour);
}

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
