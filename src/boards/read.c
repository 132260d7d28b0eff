/* Opens a source of boards, and tells its format from its first line. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "boards/reading.h"
#include "core/bits.h"
#include "core/failure.h"

static bool begins_with_word(const char *text, const char *word) {
  const size_t length = strlen(word);
  return strncmp(text, word, length) == 0 && strchr(" \t", text[length]);
}

/* "[Board 1]" is a title, and "[1, 3, 0, 2]" a line like any other list. */
static bool begins_json(const char *text) {
  if (*text == '{') return true;
  return *text == '[' && strchr("[]\"{-0123456789", text[1 + strspn(text + 1, " \t")]) &&
         !nq_is_list(text);
}

static bool read_boards(nq_reading *reading) {
  const char first = nq_peek(reading, '\0');
  if (!first) return reading->lines.status == NQ_OK;
  if (first == '$' || begins_with_word(reading->at, "letting") ||
      begins_with_word(reading->at, "language"))
    return nq_read_parameters(reading);
  return begins_json(reading->at) ? nq_read_json(reading) : nq_read_plain(reading);
}

static nq_status read_source(nq_lines lines, nq_position_fn visit, void *user,
                             const nq_read_options *options) {
  nq_reading reading = {.lines = lines, .at = "", .visit = visit, .user = user};
  if (options) reading.options = *options;
  if (!visit || (unsigned)reading.options.base > NQ_BASE_1 ||
      !NQ_RESERVED_IS_ZERO(&reading.options))
    return NQ_ERROR_ARGUMENT;
  reading.lists.base = reading.options.base;
  if (read_boards(&reading) && nq_lists_finish(&reading) && reading.boards == 0)
    NQ_REFUSE(&reading, "there is no board here");
  free(reading.grid.columns);
  free(reading.lists.words);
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
  const unsigned char *bytes = (const unsigned char *)text;
  const nq_lines lines = {
      .name = "text", .message = message, .descriptor = -1, .next = bytes, .end = bytes + size};
  return read_source(lines, visit, user, options);
}
