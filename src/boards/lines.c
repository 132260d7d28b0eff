#include "boards/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/bits.h"
#include "core/failure.h"
#include "core/room.h"

enum {
  BLOCK_SIZE = 1 << 16,
  LONGEST_LINE = 1 << 20,
  /* For a list or an array. The longest list of columns has 889 MB. */
  LONGEST_LIST = 1 << 30,
  END = -1,
  REPLACEMENT = 0xfffd
};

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

bool nq_lines_out_of_memory(nq_lines *lines) {
  if (lines->status == NQ_OK) lines->status = NQ_ERROR_MEMORY;
  return false;
}

/* Whether `count` more bytes are there, reading them if need be. */
static bool has_bytes(nq_lines *lines, size_t count) {
  size_t left = lines->next ? lines->end - lines->next : 0;
  while (left < count && lines->descriptor >= 0 && !lines->drained && lines->status == NQ_OK) {
    if (!lines->block) lines->block = malloc(BLOCK_SIZE);
    if (!lines->block) return nq_lines_out_of_memory(lines);
    if (left) memmove(lines->block, lines->next, left);
    ssize_t got = read(lines->descriptor, lines->block + left, BLOCK_SIZE - left);
    if (got < 0 && errno != EINTR)
      lines->status = nq_fail_file(lines->message, NQ_ERROR_INPUT, "read", lines->name);
    lines->drained = got == 0;
    left += NQ_MAX(got, 0);
    lines->next = lines->block;
    lines->end = lines->block + left;
  }
  return left >= count;
}

/* Without a byte order mark, the zero beside a first ASCII character tells. */
static void detect_encoding(nq_lines *lines) {
  lines->encoding = NQ_UTF_8;
  if (!has_bytes(lines, 2)) return;
  const unsigned char *start = lines->next;
  if ((start[0] == 0xff && start[1] == 0xfe) || start[1] == 0) lines->encoding = NQ_UTF_16_LITTLE;
  if ((start[0] == 0xfe && start[1] == 0xff) || start[0] == 0) lines->encoding = NQ_UTF_16_BIG;
}

/* A byte that begins no sequence is taken for Latin-1. */
static int32_t next_utf_8(nq_lines *lines) {
  const unsigned first = *lines->next;
  const int more = first < 0xc2 || first > 0xf4 ? 0 : 1 + (first >= 0xe0) + (first >= 0xf0);
  bool sound = more > 0 && has_bytes(lines, 1 + more);
  uint32_t character = first & 0x3f >> more;
  for (int i = 1; sound && i <= more; i++) {
    sound = lines->next[i] >> 6 == 2;
    character = character << 6 | (lines->next[i] & 0x3f);
  }
  sound = sound && character >= 0x80;
  lines->next += sound ? 1 + more : 1;
  return (int32_t)(sound ? character : first);
}

static int32_t next_character(nq_lines *lines) {
  if (lines->next == lines->end && !has_bytes(lines, 1)) return END;
  if (lines->encoding == NQ_UTF_8) return *lines->next < 0x80 ? *lines->next++ : next_utf_8(lines);
  if (!has_bytes(lines, 2)) {
    nq_lines_fail(lines, lines->number, "the UTF-16 text ends in half a character");
    return END;
  }
  const int big = lines->encoding == NQ_UTF_16_BIG;
  lines->next += 2;
  return lines->next[-2 + big] | lines->next[-1 - big] << 8;
}

int nq_fold(uint32_t character, char *to) {
  static const struct {
    uint32_t first, last;
    char text[4];
  } folds[] = {{0x1a, 0x1a, ""},        /* the end mark of DOS */
               {0xa0, 0xa0, " "},       /* no-break space */
               {0xb7, 0xb7, "."},       /* middle dot */
               {0xd7, 0xd7, "x"},       /* times */
               {0x2000, 0x200a, " "},   /* spaces of other widths */
               {0x200b, 0x200f, ""},    /* zero width */
               {0x201c, 0x201d, "\""},  /* curly quotes */
               {0x2026, 0x2026, "..."}, /* ellipsis */
               {0x202f, 0x202f, " "},   /* narrow no-break space */
               {0x2212, 0x2212, "-"},   /* minus */
               {0x2655, 0x2655, "Q"},   /* white queen */
               {0x265b, 0x265b, "Q"},   /* black queen */
               {0x3000, 0x3000, " "},   /* wide space */
               {0xfe0e, 0xfe0f, ""},    /* variation selectors */
               {0xfeff, 0xfeff, ""}};   /* byte order mark */
  for (size_t i = 0; i < NQ_LENGTH(folds) && character >= folds[i].first; i++) {
    if (character > folds[i].last) continue;
    int length = 0;
    for (; folds[i].text[length]; length++) to[length] = folds[i].text[length];
    return length;
  }
  if (character > 0xffff || character >> 11 == 0xd800 >> 11) character = REPLACEMENT;
  const int more = (character >= 0x80) + (character >= 0x800);
  to[0] = (char)((more ? 0xff80 >> more : 0) | character >> 6 * more);
  for (int i = 1; i <= more; i++) to[i] = (char)(0x80 | (character >> 6 * (more - i) & 0x3f));
  return 1 + more;
}

static bool begins_list(const char *text) {
  return strspn(text + strspn(text, " \t\""), "[(-0123456789") > 0;
}

bool nq_lines_next(nq_lines *lines) {
  if (lines->encoding == NQ_UNDETECTED) detect_encoding(lines);
  int32_t character = next_character(lines);
  if (character == '\n' && lines->after_return) character = next_character(lines);
  if (character == END || lines->status != NQ_OK) return false;
  lines->number++;
  for (size_t length = 0, longest = LONGEST_LINE;; character = next_character(lines)) {
    char *text = nq_with_room(lines->text, length + 5, &lines->capacity, 1);
    if (!text) return nq_lines_out_of_memory(lines);
    lines->text = text;
    if (character >= ' ' && character < 0x80) {
      text[length++] = (char)character;
    } else if (character == END || character == '\n' || character == '\r') {
      text[length] = '\0';
      /* Markdown's fence, around a board that was pasted from a page. */
      if (strncmp(text, "```", 3) == 0) text[0] = '\0';
      lines->after_return = character == '\r';
      return lines->status == NQ_OK;
    } else if (character == 0) {
      return nq_lines_fail(lines, lines->number, "this is not text; save it as UTF-8 or UTF-16");
    } else {
      length += nq_fold((uint32_t)character, text + length);
    }
    if (length <= longest) continue;
    text[length] = '\0';
    if (longest == LONGEST_LIST || !begins_list(text))
      return nq_lines_fail(lines, lines->number, "a line may have 1 MiB, or 1 GiB for a list");
    longest = LONGEST_LIST;
  }
}

void nq_lines_free(nq_lines *lines) {
  free(lines->block);
  free(lines->text);
}

const char *nq_quote(const char *text, int most, char quote[NQ_QUOTE_SIZE]) {
  size_t length = 0;
  for (; *text && most > 0 && length + 4 < NQ_QUOTE_SIZE; most--) {
    const unsigned char *bytes = (const unsigned char *)text;
    const bool control =
        bytes[0] < ' ' || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
    size_t size = 1;
    while (size < 3 && bytes[size] >> 6 == 2) size++;
    memcpy(quote + length, control ? "?" : text, control ? 1 : size);
    length += control ? 1 : size;
    text += size;
  }
  quote[length] = '\0';
  return quote;
}
