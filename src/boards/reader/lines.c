#include "boards/reader/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/failure.h"
#include "platform/array.h"
#include "platform/bits.h"
#include "platform/text.h"

/* The longest list of columns has 889 MB. */
enum { LONGEST_LINE = 1 << 20, LONGEST_LIST = 1 << 30 };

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

/* Sets `next` and `end` to more of the text. False at its end, or after a failure. */
static bool decode_more(nq_lines *lines) {
  nq_input *input = &lines->input;
  bool has_more = nq_input_refill(input);
  if (lines->encoding == NQ_NOT_BEGUN) {
    if (has_more && input->end == 1 && input->block[0] & 0x80) nq_input_refill(input);
    lines->encoding = memcmp(input->block, "\xff\xfe", 2) == 0   ? NQ_UTF_16_LITTLE
                      : memcmp(input->block, "\xfe\xff", 2) == 0 ? NQ_UTF_16_BIG
                                                                 : NQ_UTF_8;
  }
  errno = input->error;
  if (errno) lines->status = nq_fail_file(lines->message, NQ_ERROR_INPUT, "read", lines->name);
  if (input->stopped) lines->status = NQ_STOPPED;
  ptrdiff_t size = (ptrdiff_t)(input->next = input->end);
  lines->next = input->block;
  if (lines->encoding != NQ_UTF_8) {
    /* The first half of a pair of surrogates waits for the second. */
    const bool is_big = lines->encoding == NQ_UTF_16_BIG;
    input->next -= input->end % 2;
    if (input->next && (input->block[input->next - 1 - is_big] & 0xfc) == 0xd8) input->next -= 2;
    size = nq_decode_utf_16(input->block, input->next, is_big, lines->decoded);
    lines->next = lines->decoded;
    if (size < 0 || (!has_more && input->end > 0))
      has_more = nq_lines_fail(lines, lines->number + 1, "the UTF-16 text has half a character");
  }
  lines->end = lines->next + NQ_MAX(size, 0);
  return has_more && lines->status == NQ_OK;
}

bool nq_fold(char *text) {
  static const char *const folds[][2] = {
      {"\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " "},
      {"\u200b\u200c\u200d\u200e\u200f\ufe0e\ufe0f\ufeff\x1a", ""},
      {"·", "."},
      {"×", "x"},
      {"“”‘’", "\""},
      {"…", "..."},
      {"−", "-"},
      {"♕♛", "Q"},
      {"│┃║", "|"},
      {"─━═┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝╟╫╢╤╧╭╮╰╯", "="}};
  char *to = text;
  for (size_t size = 0; *text; text += size) {
    size = nq_character_size(text);
    if (size == 1 && *text & 0x80) return false;
    char character[5] = "";
    const char *folded = memcpy(character, text, size);
    for (size_t i = 0; (size > 1 || *text < ' ') && i < NQ_LENGTH(folds); i++)
      if (strstr(folds[i][0], character)) folded = folds[i][1];
    while (*folded) *to++ = *folded++;
  }
  *to = '\0';
  return true;
}

bool nq_lines_next(nq_lines *lines) {
  size_t length = 0;
  bool ended = false;
  for (size_t longest = LONGEST_LINE; !ended && lines->status == NQ_OK;) {
    if (lines->next == lines->end && !decode_more(lines)) break;
    if (!nq_lines_grow(lines, (void *)&lines->text, length + sizeof lines->decoded + 1,
                       &lines->capacity, 1))
      break;
    while (!ended && lines->next < lines->end) {
      const char c = *lines->next++;
      const bool skipped = c == '\n' && lines->after_return;
      lines->after_return = c == '\r';
      ended = !skipped && (c == '\n' || c == '\r');
      if (!skipped && !ended) lines->text[length++] = c;
      if (!c)
        return nq_lines_fail(
            lines, lines->number + 1,
            "this is not text, or is UTF-16 with no byte order mark; save it as UTF-8");
    }
    lines->text[length] = '\0';
    if (length <= longest) continue;
    if (longest == LONGEST_LIST ||
        !strchr("[(-0123456789", lines->text[strspn(lines->text, " \t\"\xef\xbb\xbf")]))
      nq_lines_fail(lines, lines->number + 1, "a line may have 1 MiB, or 1 GiB for a list");
    longest = LONGEST_LIST;
  }
  if (lines->status != NQ_OK || (!ended && length == 0)) return false;
  lines->number++;
  if (!nq_fold(lines->text))
    return nq_lines_fail(lines, lines->number,
                         "this is not UTF-8, but perhaps ANSI or Latin-1; save it as UTF-8");
  /* Markdown's fence, around a board that was pasted from a page. */
  if (strncmp(lines->text, "```", 3) == 0 && !strpbrk(lines->text, " ,.[")) lines->text[0] = '\0';
  return true;
}

const char *nq_quote(const char *text, int most, char quote[NQ_QUOTE_SIZE]) {
  int length = 0;
  for (; text[length] && most > 0 && length + 5 < NQ_QUOTE_SIZE; most--)
    length += (int)nq_character_size(text + length);
  (void)snprintf(quote, NQ_QUOTE_SIZE, "%.*s", length, text);
  return nq_make_printable(quote);
}
