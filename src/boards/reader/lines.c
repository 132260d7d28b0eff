#include "boards/reader/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/failure.h"
#include "platform/array.h"
#include "platform/bits.h"
#include "platform/files.h"

/* The longest list of columns has 889 MB. */
enum { BLOCK_SIZE = 1 << 16, LONGEST_LINE = 1 << 20, LONGEST_LIST = 1 << 30 };

bool nq_lines_fail(nq_lines *lines, uint64_t line, const char *format, ...) {
  if (lines->status != NQ_OK) return false;
  char cause[NQ_MESSAGE_SIZE / 2];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(cause, sizeof cause, format, values);
  va_end(values);
  lines->status = nq_fail(lines->message, NQ_ERROR_INPUT, "%.400s:%" PRIu64 ": %s", lines->name,
                          NQ_MAX(line, 1), cause);
  return false;
}

bool nq_lines_grow(nq_lines *lines, void *array, size_t count, size_t *capacity, size_t size) {
  void *grown = nq_with_room(*(void **)array, count, capacity, size);
  if (grown) *(void **)array = grown;
  if (!grown && lines->status == NQ_OK) lines->status = NQ_ERROR_MEMORY;
  return grown != NULL;
}

/* Whether `count` more bytes are there, reading them if need be. */
static bool has_bytes(nq_lines *lines, size_t count) {
  size_t left = lines->next ? lines->end - lines->next : 0;
  for (ptrdiff_t got = 1; left < count && lines->file && got && lines->status == NQ_OK;) {
    if (!lines->block && !nq_lines_grow(lines, (void *)&lines->block, BLOCK_SIZE, &(size_t){0}, 1))
      break;
    if (left) memmove(lines->block, lines->next, left);
    got = nq_read_some(lines->file, lines->block + left, BLOCK_SIZE - left);
    if (got < 0 && errno != EINTR)
      lines->status = nq_fail_file(lines->message, NQ_ERROR_INPUT, "read", lines->name);
    if (got == 0) lines->file = NULL;
    left += NQ_MAX(got, 0);
    lines->next = lines->block;
    lines->end = lines->block + left;
  }
  return left >= count;
}

/* Without a byte order mark, the zero beside a first ASCII character tells. */
static void look_for_utf_16(nq_lines *lines) {
  if (!has_bytes(lines, 2)) return;
  const bool big = memcmp(lines->next, "\xfe\xff", 2) == 0 || !lines->next[0];
  if (!big && memcmp(lines->next, "\xff\xfe", 2) != 0 && lines->next[1]) return;
  lines->utf_16 = nq_open_utf_16(big);
  if (!lines->utf_16) lines->status = nq_fail_io(lines->message, "decode", lines->name);
}

/* Writes the next character, or byte, and returns its size: 0 at the end. */
static size_t next_character(nq_lines *lines, char *to) {
  if ((lines->next == lines->end && !has_bytes(lines, 1)) || !lines->next) return 0;
  if (!lines->utf_16) return *to = *lines->next++, 1;
  for (size_t units = 2; units <= 4 && has_bytes(lines, units); units += 2) {
    const size_t size = nq_decode_utf_16(lines->utf_16, lines->next, units, to);
    if (size) return lines->next += units, size;
  }
  return nq_lines_fail(lines, lines->number, "the UTF-16 text has half a character");
}

size_t nq_character_size(const char *text) {
  const unsigned char *bytes = (const unsigned char *)text;
  size_t size = 1;
  while (bytes[0] >= 0xc2 && size < 4 && bytes[size] >> 6 == 2) size++;
  return size;
}

static bool has_character(const char *text, const char *character, size_t size) {
  for (; *text; text++)
    if (strncmp(text, character, size) == 0) return true;
  return false;
}

void nq_fold(char *text) {
  /* Some characters in UTF-8, one of them in Latin-1, and what they become. */
  static const char *const folds[][3] = {
      {"\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000",
       "\xa0", " "},
      {"\u200b\u200c\u200d\u200e\u200f\ufe0e\ufe0f\ufeff", "\x1a", ""},
      {"·", "\xb7", "."},
      {"×", "\xd7", "x"},
      {"“”‘’", "", "\""},
      {"…", "", "..."},
      {"−", "", "-"},
      {"♕♛", "", "Q"},
      {"│┃║", "", "|"},
      {"─━═┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝╟╫╢╤╧╭╮╰╯", "", "="}};
  char *to = text;
  for (size_t size = 0; *text; text += size) {
    size = nq_character_size(text);
    const char *folded = NULL;
    for (size_t i = 0; (*text & 0x80 || *text < ' ') && i < NQ_LENGTH(folds); i++)
      if (size == 1 ? *text == *folds[i][1]
                    : size == 2U + ((unsigned char)*text >= 0xe0) &&
                          has_character(folds[i][0], text, size))
        folded = folds[i][2];
    for (size_t i = 0; folded ? folded[i] : i < size; i++) *to++ = (folded ? folded : text)[i];
  }
  *to = '\0';
}

bool nq_lines_next(nq_lines *lines) {
  if (lines->number == 0 && !lines->utf_16) look_for_utf_16(lines);
  size_t length = 0;
  bool ended = false;
  for (size_t longest = LONGEST_LINE; !ended && lines->status == NQ_OK;) {
    if (length + 5 > lines->capacity &&
        !nq_lines_grow(lines, (void *)&lines->text, length + 5, &lines->capacity, 1))
      break;
    char *at = lines->text + length;
    const size_t size = next_character(lines, at);
    if (size == 0) break;
    const bool skipped = *at == '\n' && lines->after_return;
    lines->after_return = *at == '\r';
    ended = !skipped && (*at == '\n' || *at == '\r');
    length += skipped || ended ? 0 : size;
    if (*at == '\0')
      nq_lines_fail(lines, lines->number + 1, "this is not text; save it as UTF-8 or UTF-16");
    if (length <= longest) continue;
    lines->text[length] = '\0';
    if (longest == LONGEST_LIST ||
        !strchr("[(-0123456789", lines->text[strspn(lines->text, " \t\"\xef\xbb\xbf")]))
      nq_lines_fail(lines, lines->number + 1, "a line may have 1 MiB, or 1 GiB for a list");
    longest = LONGEST_LIST;
  }
  if (lines->status != NQ_OK || (!ended && length == 0)) return false;
  lines->number++;
  lines->text[length] = '\0';
  nq_fold(lines->text);
  /* Markdown's fence, around a board that was pasted from a page. */
  if (strncmp(lines->text, "```", 3) == 0 && !strpbrk(lines->text, " ,.[")) lines->text[0] = '\0';
  return true;
}

void nq_lines_free(nq_lines *lines) {
  if (lines->utf_16) nq_close_utf_16(lines->utf_16);
  free(lines->block);
  free(lines->text);
}

const char *nq_quote(const char *text, int most, char quote[NQ_QUOTE_SIZE]) {
  size_t length = 0;
  for (size_t size = 0; *text && most > 0 && length + 5 < NQ_QUOTE_SIZE; most--, text += size) {
    const unsigned char *bytes = (const unsigned char *)text;
    size = nq_character_size(text);
    const bool shown =
        size == 1 ? bytes[0] >= ' ' && bytes[0] < 0x7f : bytes[0] != 0xc2 || bytes[1] >= 0xa0;
    memcpy(quote + length, shown ? text : "?", shown ? size : 1);
    length += shown ? size : 1;
  }
  quote[length] = '\0';
  return quote;
}
