/* Sorts rows into those of grids, lists, sizes, rules and text. */
#include <stdio.h>
#include <string.h>

#include "boards/reading.h"
#include "core/bits.h"

enum { MOST_TEXT_LINES = 100 };

bool nq_end_board(nq_reading *reading) {
  return nq_grid_end(reading, NQ_ENDS) && nq_end_pairs(reading);
}

static bool refuse_character(nq_reading *reading, uint64_t line, const char *text) {
  char quote[NQ_QUOTE_SIZE];
  const char *other = nq_tokens_of(reading, text).first_other;
  return NQ_REFUSE_AT(reading, line,
                      "unknown character '%s'; a cell is one of %s, unless `marks` names others",
                      nq_quote(other ? other : text, 1, quote),
                      reading->options.marks ? "`marks`" : ". _ - Q * x #");
}

/* A square of text is a grid in other symbols, and no label. */
bool nq_end_text(nq_reading *reading) {
  const size_t lines = reading->text_lines;
  reading->text_lines = 0;
  if (lines > 1 && lines == reading->text_width)
    return refuse_character(reading, reading->text_line, reading->text);
  if (lines == 0 || reading->text_noted) return true;
  char note[2 * NQ_QUOTE_SIZE];
  reading->text_noted = reading->boards + reading->lists.sized > 0;
  (void)snprintf(note, sizeof note,
                 reading->text_noted ? "skipped '%s', and any later text between boards"
                                     : "skipped the title '%s'",
                 reading->text);
  nq_note(reading, reading->text_line, note);
  return true;
}

/* Text that is mostly marks, single characters or numbers is a board with a mistake. */
static bool take_text(nq_reading *reading, const char *text, const nq_tokens *t) {
  const size_t width = t->marks + t->others;
  const nq_grid *grid = &reading->grid;
  const bool fits_grid = grid->count > 0 && !grid->rows[grid->count - 1].is_dashes &&
                         grid->rows[grid->count - 1].width[NQ_MARKS] == width &&
                         grid->count < width;
  char quote[NQ_QUOTE_SIZE];
  if (t->numbers >= 3 && t->numbers >= 2 * t->words)
    return NQ_REFUSE(reading, "expected a whole number, not '%s'",
                     nq_quote(t->first_word, 12, quote));
  if (fits_grid || reading->depth > 1 || (t->longest_word == 1 && width > 3) ||
      (t->marks > t->others && t->others <= 2 && t->numbers == 0))
    return refuse_character(reading, reading->lines.number, text);
  if (!nq_end_board(reading)) return false;
  if (reading->text_lines++ == 0) {
    reading->text_line = reading->lines.number;
    reading->text_width = width;
    nq_quote(text + strspn(text, NQ_SEPARATORS), 40, reading->text);
  }
  if (width != reading->text_width) reading->text_width = 0;
  return reading->text_lines <= MOST_TEXT_LINES ||
         NQ_REFUSE_AT(reading, reading->text_line, "there is no board in %d lines; %s",
                      MOST_TEXT_LINES, NQ_LAYOUTS);
}

/* A lone number is the next board's size, unless another follows it. Then it was a list. */
static bool take_number(nq_reading *reading, int32_t number) {
  if (!nq_end_board(reading)) return false;
  if (reading->size_line) {
    char text[16];
    (void)snprintf(text, sizeof text, "%d", reading->size);
    const uint64_t line = reading->size_line;
    reading->size_line = 0;
    if (!nq_add_list(reading, text, line)) return false;
  }
  reading->size = number;
  reading->size_line = reading->lines.number;
  return true;
}

static size_t count_fields(const char *text) {
  const char separator = nq_separator_of(text);
  size_t fields = 1;
  for (; separator && (text = strchr(text, separator)); text++) fields++;
  return fields;
}

static bool take_numbers(nq_reading *reading, const char *text, const nq_tokens *t) {
  const char separator = nq_separator_of(text);
  const size_t fields = separator == '|' ? 1 : count_fields(text);
  const char *first = text + strspn(text, NQ_SEPARATORS);
  const bool is_full =
      fields <= t->numbers + 1 && (separator == '|' || !memchr(text, separator, first - text));
  /* A spreadsheet pads a size to the width of its board. */
  const bool is_padded_size =
      !reading->size_line && first == text && (size_t)t->last_number == fields;
  if (t->numbers == 1 && (is_full || is_padded_size)) return take_number(reading, t->last_number);
  if (!nq_grid_end(reading, NQ_ENDS_AT_LIST)) return false;
  nq_marked_square pair = {.column = t->last_number, .line = reading->lines.number};
  if (t->numbers == 2 && fields <= 2 && nq_scan_number(&first, &pair.row))
    return nq_add_square(reading, pair);
  return nq_end_pairs(reading) && nq_add_list(reading, text, reading->lines.number);
}

/* "100" may be a size, so a row of bits with no separators needs four, or a matrix to go on with.
 */
static bool is_bits(const nq_reading *reading, const char *text, const nq_tokens *t) {
  const size_t words = t->numbers + t->words;
  const char *first = text + strspn(text, NQ_SEPARATORS);
  const size_t cells = NQ_MAX(words, count_fields(text));
  if (t->bits == words && cells > 2) return cells <= NQ_MAX_GRID_N;
  if (words > 1) return false;
  const size_t length = strspn(first, "01");
  return length == t->longest_word && length > (*first == '0' || reading->grid.count ? 2U : 3U);
}

/* The marks of a row that begins with its number, or NULL. */
static const char *after_row_number(const nq_reading *reading, const char *text,
                                    const nq_tokens *t) {
  const char *rest = text + strspn(text, " |");
  if (t->numbers != 1 || !nq_scan_number(&rest, &(int32_t){0})) return NULL;
  const nq_tokens marks = nq_tokens_of(reading, rest);
  rest += *rest == ',' || *rest == ';' || *rest == '\t';
  return marks.others == 0 && (marks.marks > 1 || strchr(rest, '|')) ? rest : NULL;
}

bool nq_take_row(nq_reading *reading, const char *text) {
  const nq_tokens t = nq_tokens_of(reading, text);
  const bool is_rule = !text[strspn(text, " \t-_|+=~:")] && strpbrk(text, "+=~:") && t.others > 0;
  const bool is_blank =
      t.marks + t.others == 0 && !nq_separator_of(text) && !nq_mark_at(reading, text);
  if (is_rule || is_blank)
    return nq_grid_end(reading, NQ_MAY_END) && (reading->depth > 0 || nq_end_pairs(reading));
  const char *marks = t.others == 0 && (t.words > 0 || t.numbers != 1 || t.marks > 1)
                          ? text
                          : after_row_number(reading, text, &t);
  if (marks || is_bits(reading, text, &t))
    return nq_end_pairs(reading) && nq_grid_add_row(reading, marks ? marks : text, !marks);
  if (t.words == 0) return take_numbers(reading, text, &t);
  return t.ascends ? nq_grid_end(reading, NQ_MAY_END) : take_text(reading, text, &t);
}
