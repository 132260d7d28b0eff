/* Decides what each row of the input is: part of a grid, a list of columns, a board's size, a
 * ruled line, or other text. */
#include <stdlib.h>
#include <string.h>

#include "boards/reader/reading.h"
#include "platform/bits.h"

bool nq_end_board(nq_reading *reading) {
  return nq_grid_end(reading, NQ_ENDS) && nq_end_pairs(reading);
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
    return nq_refuse_character(reading, reading->lines.number, text);
  return nq_grid_end(reading, NQ_ENDS_AT_TEXT) && nq_end_pairs(reading) &&
         nq_add_text(reading, text, width);
}

/* A lone number that turns out to be no size is a list: of its digits, or of itself. */
static bool number_is_list(nq_reading *reading) {
  const uint64_t line = reading->size_line;
  reading->size_line = 0;
  bool added = nq_begin_list(reading, line);
  if (!*reading->digits) added = added && nq_add_cell(reading, reading->size);
  for (const char *digit = reading->digits; *digit; digit++)
    added = added && nq_add_cell(reading, *digit - '0');
  return added && nq_finish_list(reading);
}

/* A lone number is the next board's size, unless another follows it. */
static bool take_number(nq_reading *reading, const char *text, int32_t number) {
  if (!nq_end_board(reading)) return false;
  size_t length = strspn(text, "0123456789");
  if (length < NQ_LEAST_DIGITS || length > NQ_MOST_DIGITS || text[length] == '.') length = 0;
  const uint64_t line = reading->lines.number;
  const bool has_that_size = length && reading->size_line && (size_t)reading->size == length;
  if (has_that_size)
    nq_take_size(reading, 0);
  else if (reading->size_line && !number_is_list(reading))
    return false;
  reading->size = number;
  reading->size_line = line;
  memcpy(reading->digits, text, length);
  reading->digits[length] = '\0';
  /* "[0]" is the solution of one queen, where a bare 0 may end the input. */
  const bool is_list = has_that_size || (number == 0 && reading->depth > 0);
  return !is_list || number_is_list(reading);
}

/* A last lone number may be a board, or end the input as 0 does in judges' files, or be the number
 * of solutions, of which only some were printed. */
static bool end_number(nq_reading *reading) {
  const uint64_t line = reading->size_line;
  const int32_t number = reading->size;
  const size_t digits = strlen(reading->digits);
  const bool takes_none = reading->options.keep_faults && reading->options.size > 1;
  if (!line) return true;
  if (number == 0 && takes_none && !digits) {
    if (reading->boards == 0) reading->empty_line = line;
    return true;
  }
  if (reading->boards == 0 || reading->lists.shown_length == 1 ||
      digits == (size_t)reading->last_n || (digits && digits == reading->options.size))
    return number_is_list(reading) && nq_end_lists(reading);
  if (number == 0 || (uint64_t)number == reading->boards) return true;
  if (number < 0 || (uint64_t)number < reading->boards || number == reading->last_n ||
      reading->has_sizes)
    return NQ_REFUSE_AT(reading, line, "no board follows the size %d", number);
  nq_note(reading, line, "the last number, %d, was read as the total of all solutions", number);
  return true;
}

bool nq_end_input(nq_reading *reading) {
  if (reading->depth > 0) return NQ_REFUSE(reading, "a bracket is not closed");
  if (!nq_end_board(reading) || !nq_end_lists(reading) || !end_number(reading)) return false;
  if (reading->boards > 0 && reading->empty_line)
    nq_note(reading, reading->empty_line, "skipped an empty list");
  if (reading->boards > 0 ||
      (reading->empty_line && reading->options.keep_faults && reading->options.size) ||
      (reading->text_lines > 1 && reading->text_lines == reading->text_width))
    return nq_end_text(reading);
  if (reading->empty_line)
    return NQ_REFUSE_AT(reading, reading->empty_line,
                        "there is no board here, only an empty list%s",
                        reading->options.keep_faults ? "; give `size` to check that answer" : "");
  return NQ_REFUSE_AT(reading, reading->text_lines ? reading->text_line : 1,
                      "there is no board here%s%s%s; %s", reading->text_lines ? ", only '" : "",
                      reading->text, reading->text_lines ? "'" : "", NQ_LAYOUTS);
}

static bool take_numbers(nq_reading *reading, const char *text, const nq_tokens *t) {
  const char separator = t->separator;
  const size_t fields = separator == '|' ? 1 : t->fields;
  const char *first = t->first;
  const bool is_full =
      fields <= t->numbers + 1 && (separator == '|' || !memchr(text, separator, first - text));
  /* A spreadsheet pads a size to the width of its board. */
  const bool is_padded_size =
      !reading->size_line && first == text && (size_t)t->last_number == fields;
  if (t->numbers == 1 && (is_full || is_padded_size))
    return take_number(reading, first, t->last_number);
  if (!nq_grid_end(reading, NQ_ENDS_AT_LIST)) return false;
  nq_marked_square pair = {.column = t->last_number, .line = reading->lines.number};
  if (t->numbers == 2 && fields <= 2 && nq_scan_number(&first, &pair.row))
    return nq_add_square(reading, pair);
  return nq_end_pairs(reading) && nq_add_list(reading, text, reading->lines.number);
}

/* "100" may be a size, so a row of bits with no separators needs four, or a matrix to go on with.
 */
static bool is_bits(const nq_reading *reading, const nq_tokens *t) {
  const size_t words = t->numbers + t->words;
  const char *first = t->first;
  const size_t cells = NQ_MAX(words, t->fields);
  if (t->bits == words && cells > 2) return cells <= NQ_MAX_GRID_N;
  if (words > 1) return false;
  const size_t length = strspn(first, "01");
  return length == t->longest_word && length > (*first == '0' || reading->grid.count ? 2U : 3U);
}

/* The cells of a row that begins with its number, or NULL. Only a heading and numbers that rise
 * tell those of a 0/1 matrix from its cells. */
static const char *after_row_number(nq_reading *reading, const char *text, const nq_tokens *t,
                                    bool *is_bits) {
  nq_grid *grid = &reading->grid;
  const size_t width = grid->heading.width;
  const char *rest = text + strspn(text, " |\"");
  int32_t number = 0;
  const bool fits_heading = width && t->numbers + t->words == width + 1;
  if ((t->numbers != 1 && !fits_heading) || !nq_scan_number(&rest, &number)) return NULL;
  rest += *rest == '"';
  const nq_tokens cells = nq_tokens_of(reading, rest);
  rest += *rest == ',' || *rest == ';' || *rest == '\t';
  *is_bits = fits_heading && cells.bits == width &&
             (grid->heading.has_labels ? number == grid->heading.next_label
                                       : grid->count == 0 && (number == 0 || number == 1));
  if (!*is_bits && (cells.others > 0 || (cells.marks < 2 && !strchr(rest, '|')))) return NULL;
  grid->heading.has_labels = width > 0;
  grid->heading.next_label = number + (number < INT32_MAX);
  return rest;
}

/* pandas writes a header such as ",0,1,2,3", and then an index before each row. With no index, or
 * as it prints a table, the header could as well be a board. */
bool nq_take_table_line(nq_reading *reading, const char *text, const nq_tokens *t) {
  nq_grid *grid = &reading->grid;
  const size_t width = grid->heading.width;
  const size_t cells = NQ_MAX(t->numbers, t->fields);
  const bool has_corner =
      t->separator && t->separator != '|' && text[strspn(text, "\"")] == t->separator;
  const bool is_first_row = width && grid->count == 0 && t->words == 0 &&
                            t->numbers > t->bits + (cells > width) && reading->last_n == 0;
  if (is_first_row && cells == width + 1 && grid->heading.has_corner &&
      (!reading->options.size || reading->options.size == width)) {
    reading->table_width = width;
    free(grid->heading.numbers);
    memset(&grid->heading, 0, sizeof grid->heading);
  } else if (is_first_row && grid->heading.numbers &&
             (cells == width + 1 || (cells == width && t->separator))) {
    if (!reading->options.size || cells > reading->options.size)
      return !NQ_REFUSE_AT(
          reading, grid->heading.line,
          "this line may be a header; delete it%s, or give `size` if it is a board",
          cells > width ? " and the number of each row" : "");
    nq_note(reading, grid->heading.line, "this line was read as a board, but it may be a header");
  }
  if (reading->table_width && t->words == 0 && t->fields == reading->table_width + 1 &&
      !has_corner) {
    if (!reading->size_line)
      reading->size = (int32_t)reading->table_width, reading->size_line = reading->lines.number;
    return nq_add_list(reading, strchr(text, t->separator) + 1, reading->lines.number), true;
  }
  /* "0 1 2 3" is a list, unless it stands right above or below a grid. */
  if (t->words == 0
          ? !t->ascends
          : !has_corner || t->numbers || t->words < 3 || !(t->ascends || nq_is_header(text)))
    return false;
  nq_grid_add_heading(reading, text, t);
  grid->heading.has_corner = has_corner;
  return true;
}

bool nq_take_row(nq_reading *reading, const char *text, const nq_tokens *t) {
  const bool is_rule = !text[strspn(text, " \t-_|+=~:")] && strpbrk(text, "+=~:") && t->others > 0;
  const bool is_blank = t->marks + t->others == 0 && !t->separator && !nq_mark_at(reading, text);
  if (is_rule || is_blank)
    return nq_grid_end(reading, is_blank && reading->grid.count == 0 ? NQ_ENDS : NQ_MAY_END) &&
           (reading->depth > 0 || nq_end_pairs(reading));
  /* After a size of four digits comes a row at least that long, or a pair, or text. */
  if (reading->size_line && *reading->digits &&
      (t->others == 0 || (t->words == 0 && t->numbers > 2)) &&
      strlen(text) < (size_t)reading->size && !number_is_list(reading))
    return false;
  bool has_bits = false;
  const char *cells = t->others == 0 && (t->words > 0 || t->numbers != 1 || t->marks > 1)
                          ? text
                          : after_row_number(reading, text, t, &has_bits);
  if (!cells && is_bits(reading, t)) {
    cells = text;
    has_bits = true;
  }
  const nq_spelling bits = t->bits > (t->separator ? 0U : 1U) ? NQ_AS_WORDS : NQ_AS_DIGITS;
  if (cells)
    return nq_end_pairs(reading) && nq_grid_add_row(reading, cells, has_bits ? bits : NQ_AS_MARKS);
  if (t->words == 0) return take_numbers(reading, text, t);
  if (t->ascends) return nq_grid_add_heading(reading, text, t);
  if (!nq_are_chess_squares(text)) return take_text(reading, text, t);
  return nq_end_board(reading) && nq_add_chess_squares(reading, text);
}
