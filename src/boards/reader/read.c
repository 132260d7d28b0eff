/* Opens a source of boards, and reads it to its end. */
#include <stdlib.h>
#include <string.h>

#include "boards/reader/reading.h"
#include "core/failure.h"
#include "platform/bits.h"
#include "platform/clock.h"
#include "platform/files.h"

static bool begins_parameters(const char *text) {
  text += strspn(text, " \t");
  const size_t length = strcspn(text, " \t");
  return *text == '$' || (length == 7 && strncmp(text, "letting", length) == 0) ||
         (length == 8 && strncmp(text, "language", length) == 0);
}

static void read_boards(nq_reading *reading) {
  nq_brackets brackets = {0};
  for (bool is_first = true; nq_lines_next(&reading->lines);) {
    char *text = reading->lines.text;
    if (is_first && begins_parameters(text)) {
      nq_read_parameters(reading);
      return;
    }
    is_first &= !text[strspn(text, " \t")];
    nq_take_line(reading, &brackets, text);
  }
  free(brackets.inner);
  if (reading->lines.status == NQ_OK) nq_end_input(reading);
}

static bool take_marks(nq_reading *reading, const char *marks) {
  for (int i = 0; i < 3; i++) {
    const size_t size = *marks ? nq_character_size(marks) : 0;
    memcpy(reading->marks[i], marks, size);
    marks += size;
    if (!nq_fold(reading->marks[i]) || !*reading->marks[i] ||
        strpbrk(reading->marks[i], "\t,;|\"'[](){}"))
      return false;
    if (i > 0 && (strcmp(reading->marks[i], reading->marks[0]) == 0 ||
                  (i == 2 && strcmp(reading->marks[2], reading->marks[1]) == 0)))
      return false;
  }
  return !*marks;
}

static bool is_past(void *deadline) {
  return nq_wall_seconds() >= *(double *)deadline;
}

static nq_status read_source(nq_lines lines, nq_position_fn visit, void *user,
                             const nq_read_options *options) {
  nq_reading reading = {.lines = lines, .visit = visit, .user = user};
  if (options) reading.options = *options;
  if (!visit || (unsigned)reading.options.base > NQ_BASE_1 ||
      !NQ_RESERVED_IS_ZERO(&reading.options))
    return NQ_ERROR_ARGUMENT;
  if (reading.options.size > NQ_MAX_COLUMNS_N)
    return nq_fail(lines.message, NQ_ERROR_ARGUMENT, "`size` must be from 1 to %d",
                   NQ_MAX_COLUMNS_N);
  if (reading.options.marks && !take_marks(&reading, reading.options.marks))
    return nq_fail(
        lines.message, NQ_ERROR_ARGUMENT,
        "`marks` must be three different characters, and no separators: free, queen and blocked");
  reading.base = reading.options.base;
  double deadline = nq_wall_seconds() + reading.options.time_limit;
  if (reading.options.time_limit > 0) reading.lines.input.should_stop = is_past;
  reading.lines.input.stop_context = &deadline;
  read_boards(&reading);
  void *const owned[] = {
      reading.grid.rows, reading.grid.cells, reading.lists.words,         reading.squares,
      reading.columns,   reading.lines.text, reading.grid.heading.numbers};
  for (size_t i = 0; i < NQ_LENGTH(owned); i++) free(owned[i]);
  return reading.lines.status;
}

nq_status nq_read_file(const char *path, nq_position_fn visit, void *user,
                       const nq_read_options *options, char message[NQ_MESSAGE_SIZE]) {
  if (!path || !message) return NQ_ERROR_ARGUMENT;
  message[0] = '\0';
  const bool piped = strcmp(path, "-") == 0;
  const nq_lines lines = {.name = piped ? "standard input" : path,
                          .message = message,
                          .input.file = piped ? nq_standard_input() : nq_open_to_read(path)};
  if (!lines.input.file) return nq_fail_file(message, NQ_ERROR_INPUT, "open", path);
  nq_status status = read_source(lines, visit, user, options);
  if (!piped) (void)fclose(lines.input.file);
  return status;
}

nq_status nq_read_text(const char *text, size_t size, nq_position_fn visit, void *user,
                       const nq_read_options *options, char message[NQ_MESSAGE_SIZE]) {
  if (!text || !message) return NQ_ERROR_ARGUMENT;
  message[0] = '\0';
  const nq_lines lines = {
      .name = "text", .message = message, .input = {.text = text, .text_size = size}};
  return read_source(lines, visit, user, options);
}
