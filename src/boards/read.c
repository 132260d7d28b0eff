/* Opens a source of boards, and reads it to its end. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "boards/reading.h"
#include "core/bits.h"
#include "core/failure.h"

static bool begins_parameters(const char *text) {
  text += strspn(text, " \t");
  const size_t length = strcspn(text, " \t");
  return *text == '$' || (length == 7 && strncmp(text, "letting", length) == 0) ||
         (length == 8 && strncmp(text, "language", length) == 0);
}

/* "0 1 2 3" is a list, unless it stands right above or below a grid. So it waits for one line. */
static bool take_line_or_heading(nq_reading *reading, char **heading) {
  char *text = reading->lines.text;
  const nq_tokens t = nq_tokens_of(reading, text);
  const bool is_row =
      t.marks > t.others ? !t.ascends && strpbrk(text, ".Qq|+") : t.bits > 2 && t.bits == t.numbers;
  const bool is_ruled = text[strspn(text, " ")] == '+' || strchr(text, '|');
  reading->lines.number--;
  const bool taken =
      !*heading || ((is_row || is_ruled) && t.words + t.bits > 0) || nq_take_row(reading, *heading);
  reading->lines.number++;
  free(*heading);
  *heading = NULL;
  if (!taken || !t.ascends || t.words > 0 || reading->depth > 0)
    return taken && nq_take_line(reading, text);
  if (reading->grid.count > 0 && !reading->grid.rows->is_dashes)
    return nq_grid_end(reading, NQ_ENDS);
  *heading = strdup(text);
  if (!*heading) reading->lines.status = NQ_ERROR_MEMORY;
  return *heading != NULL;
}

/* A last lone number may end the input, as 0 does in judges' files, or be the number of boards. */
static bool finish(nq_reading *reading) {
  if (reading->depth > 0) return NQ_REFUSE(reading, "a bracket is not closed");
  if (!nq_end_board(reading) || !nq_end_lists(reading)) return false;
  const uint64_t line = reading->size_line;
  reading->size_line = 0;
  if (line && (reading->boards == 0 || reading->lists.shown_length == 1)) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", reading->size);
    if (!nq_add_list(reading, text, line) || !nq_end_lists(reading)) return false;
  } else if (line && reading->size != 0 && (uint64_t)reading->size != reading->boards) {
    return NQ_REFUSE_AT(reading, line, "no board follows the size %d", reading->size);
  }
  if (reading->boards > 0 ||
      (reading->text_lines > 1 && reading->text_lines == reading->text_width))
    return nq_end_text(reading);
  return NQ_REFUSE_AT(reading, reading->text_lines ? reading->text_line : 1,
                      "there is no board here%s%s%s; %s", reading->text_lines ? ", only '" : "",
                      reading->text, reading->text_lines ? "'" : "", NQ_LAYOUTS);
}

static void read_boards(nq_reading *reading) {
  char *heading = NULL;
  bool is_first = true;
  while (nq_lines_next(&reading->lines)) {
    const char *text = reading->lines.text;
    if (is_first && begins_parameters(text)) {
      nq_read_parameters(reading);
      return;
    }
    is_first &= !text[strspn(text, " \t")];
    take_line_or_heading(reading, &heading);
  }
  if (reading->lines.status == NQ_OK && (!heading || nq_take_row(reading, heading)))
    finish(reading);
  free(heading);
}

static bool take_marks(nq_reading *reading, const char *marks) {
  for (int i = 0; i < 3; i++) {
    const size_t size = *marks ? nq_character_size(marks) : 0;
    memcpy(reading->marks[i], marks, size);
    marks += size;
    nq_fold(reading->marks[i]);
    if (!*reading->marks[i] || strpbrk(reading->marks[i], "\t,;|\"'[](){}")) return false;
    if (i > 0 && (strcmp(reading->marks[i], reading->marks[0]) == 0 ||
                  (i == 2 && strcmp(reading->marks[2], reading->marks[1]) == 0)))
      return false;
  }
  return !*marks;
}

static nq_status read_source(nq_lines lines, nq_position_fn visit, void *user,
                             const nq_read_options *options) {
  nq_reading reading = {.lines = lines, .visit = visit, .user = user};
  if (options) reading.options = *options;
  if (!visit || (unsigned)reading.options.base > NQ_BASE_1 ||
      !NQ_RESERVED_IS_ZERO(&reading.options))
    return NQ_ERROR_ARGUMENT;
  if (reading.options.marks && !take_marks(&reading, reading.options.marks))
    return nq_fail(
        lines.message, NQ_ERROR_ARGUMENT,
        "`marks` must be three different characters, and no separators: free, queen and blocked");
  reading.lists.base = reading.options.base;
  read_boards(&reading);
  void *const owned[] = {reading.grid.rows, reading.grid.cells, reading.lists.words,
                         reading.squares,   reading.columns,    reading.inner};
  for (size_t i = 0; i < NQ_LENGTH(owned); i++) free(owned[i]);
  nq_lines_free(&reading.lines);
  return reading.lines.status;
}

nq_status nq_read_file(const char *path, nq_position_fn visit, void *user,
                       const nq_read_options *options, char message[NQ_MESSAGE_SIZE]) {
  if (!path || !message) return NQ_ERROR_ARGUMENT;
  message[0] = '\0';
  const bool piped = strcmp(path, "-") == 0;
  const nq_lines lines = {.name = piped ? "standard input" : path,
                          .message = message,
                          .descriptor = piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC)};
  if (lines.descriptor < 0) return nq_fail_file(message, NQ_ERROR_INPUT, "open", path);
  nq_status status = read_source(lines, visit, user, options);
  if (!piped) close(lines.descriptor);
  return status;
}

nq_status nq_read_text(const char *text, size_t size, nq_position_fn visit, void *user,
                       const nq_read_options *options, char message[NQ_MESSAGE_SIZE]) {
  if (!text || !message) return NQ_ERROR_ARGUMENT;
  message[0] = '\0';
  const nq_lines lines = {
      .name = "text", .message = message, .descriptor = -1, .next = text, .end = text + size};
  return read_source(lines, visit, user, options);
}
