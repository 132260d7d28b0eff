/* Handles the text around boards, such as titles and totals. It is skipped with a note, unless
 * it could be a board in a layout that we do not know. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "boards/reader/reading.h"
#include "platform/bits.h"

enum { MOST_TEXT_LINES = 100 };

#define DIGITS "0123456789"
#define PUNCTUATION NQ_SEPARATORS "[](){}<>"

/* Whole numbers, with or without other text between them. */
typedef struct {
  size_t count, words, longest_run;
  size_t with_value[NQ_MAX_BOARD_N];
  bool has_columns;
} numbers;

static numbers numbers_in(const nq_reading *reading, const char *text, const char *end) {
  numbers found = {0};
  for (size_t run = 0, length = 0; text < end; text += NQ_MAX(length, 1)) {
    length = strspn(text, DIGITS);
    if (length == 0) {
      found.words += isalpha((unsigned char)*text) && !isalpha((unsigned char)text[1]);
      if (!strchr(PUNCTUATION, *text)) run = 0;
    } else if (text[length] == '.' && isdigit((unsigned char)text[length + 1])) {
      length += 1 + strspn(text + length + 1, DIGITS);
      run = 0;
    } else if (text[length] == ',' && strspn(text + length + 1, DIGITS) == 3) {
      length = strspn(text, DIGITS ","); /* thousands */
    } else {
      const unsigned long value = strtoul(text, NULL, 10);
      found.count++;
      run++;
      found.longest_run = NQ_MAX(found.longest_run, run);
      if (value < NQ_MAX_BOARD_N) found.with_value[value]++;
      found.has_columns |= nq_are_columns(reading, text, length);
    }
  }
  return found;
}

/* The numbers of a board stand side by side, or are no larger than there are many of them. */
static bool has_numbers_of_board(const nq_reading *reading, const char *text, const char *end) {
  const numbers found = numbers_in(reading, text, end);
  size_t small = 0;
  size_t distinct = 0;
  for (size_t value = 0; value <= found.count && value < NQ_MAX_BOARD_N; value++) {
    small += found.with_value[value];
    distinct += found.with_value[value] > 0;
  }
  return found.longest_run >= 3 || found.has_columns ||
         (small >= 4 && 2 * small >= found.count && (distinct >= 4 || small > found.words));
}

/* Four marks in a row, of which some are free and one is a queen. */
static bool has_marks_of_board(const nq_reading *reading, const char *text, const char *end) {
  size_t free = 0;
  size_t queens = 0;
  for (; text < end; text += nq_character_size(text)) {
    const char mark = nq_mark_at(reading, text);
    if (!mark && !strchr(PUNCTUATION, *text)) free = queens = 0;
    free += mark == '.' && *text != '-' && *text != '_';
    queens += mark == 'Q';
    if (queens && free >= 3 && (text + 1 == end || !isalpha((unsigned char)text[1]))) return true;
  }
  return false;
}

bool nq_is_header(const char *text) {
  text += strspn(text, NQ_SEPARATORS);
  if (!isalpha((unsigned char)*text)) return false;
  const char *name = text + strcspn(text, DIGITS);
  if (!*name) return false;
  const size_t stem = name - text;
  unsigned long next = strtoul(name, NULL, 10);
  if (next > 1) return false;
  for (name = text; *text && strncmp(text, name, stem) == 0; next++) {
    char *end = NULL;
    if (strtoul(text + stem, &end, 10) != next) return false;
    text = end + strspn(end, NQ_SEPARATORS);
  }
  return !*text;
}

bool nq_could_be_board(const nq_reading *reading, const char *text, size_t length) {
  return has_marks_of_board(reading, text, text + length) ||
         (has_numbers_of_board(reading, text, text + length) && !nq_is_header(text));
}

bool nq_refuse_character(nq_reading *reading, uint64_t line, const char *text) {
  char quote[NQ_QUOTE_SIZE];
  const char *other = nq_tokens_of(reading, text).first_other;
  return NQ_REFUSE_AT(reading, line,
                      "unknown character '%s'; a cell is one of %s, unless `marks` names others",
                      nq_quote(other ? other : text, 1, quote),
                      reading->options.marks ? "`marks`" : ". _ - Q * x #");
}

bool nq_add_text(nq_reading *reading, const char *text, size_t width) {
  char quote[NQ_QUOTE_SIZE];
  nq_quote(text + strspn(text, NQ_SEPARATORS), 40, quote);
  if (nq_could_be_board(reading, text, strlen(text)))
    return NQ_REFUSE(reading, "'%s' may be a board, but not in a known layout; %s", quote,
                     NQ_LAYOUTS);
  if (reading->text_lines++ == 0) {
    reading->text_line = reading->lines.number;
    reading->text_width = width;
    memcpy(reading->text, quote, sizeof quote);
  }
  if (width != reading->text_width) reading->text_width = 0;
  return reading->text_lines <= MOST_TEXT_LINES ||
         NQ_REFUSE_AT(reading, reading->text_line, "there is no board in %d lines; %s",
                      MOST_TEXT_LINES, NQ_LAYOUTS);
}

/* A square of text is a grid in other symbols, and no label. */
bool nq_end_text(nq_reading *reading) {
  const size_t lines = reading->text_lines;
  reading->text_lines = 0;
  if (lines > 1 && lines == reading->text_width)
    return nq_refuse_character(reading, reading->text_line, reading->text);
  if (lines == 0 || reading->text_noted) return true;
  reading->text_noted = reading->last_n > 0;
  nq_note(reading, reading->text_line,
          reading->text_noted ? "skipped '%s', and any later text between boards"
                              : "skipped the title '%s'",
          reading->text);
  return true;
}
