/* The formats that go line by line: grids, with their sizes and titles, and lists of columns. */
#include <stdio.h>
#include <string.h>

#include "boards/reading.h"

enum { MOST_TITLE_LINES = 100 };

/* A line that is neither a row nor a list, and where it would go wrong as either. */
typedef struct {
  uint64_t line;
  size_t characters, numbers;
  char as_row[NQ_QUOTE_SIZE], as_list[NQ_QUOTE_SIZE];
} text_line;

/* Text is a title only once a board follows it. Until then it may be a board with a mistake. */
typedef struct {
  int lines;
  char text[NQ_QUOTE_SIZE]; /* of the first line */
  text_line first, last, most_numeric;
  bool even; /* all lines are as wide */
} title;

typedef struct {
  nq_reading *reading;
  enum { UNKNOWN, GRIDS, LISTS } format;
  title title;
  uint64_t number_line; /* of a lone number that may be a size, or 0 */
  int32_t number;
} plain;

static const char *skip_opening(const char *text) {
  text = nq_skip_separators(text);
  return *text == '[' || *text == '(' ? text + 1 : text;
}

/* Returns how many numbers begin the line. *end is where the list goes wrong, or else NULL. */
static size_t scan_list(const char *text, int32_t *last, const char **end) {
  const char *at = skip_opening(text);
  const char *closing = at == nq_skip_separators(text) ? NULL : at[-1] == '[' ? "]" : ")";
  size_t count = 0;
  for (at = nq_skip_separators(at); nq_scan_number(&at, last); at = nq_skip_separators(at)) count++;
  const bool closed = !closing || *at == *closing;
  if (closing && closed) at = nq_skip_separators(at + 1);
  *end = closed && *at == '\0' ? NULL : at;
  return count;
}

bool nq_is_list(const char *text) {
  const char *end = NULL;
  return scan_list(text, &(int32_t){0}, &end) > 0 && !end;
}

static bool refuse_as_row(const plain *p, const text_line *text) {
  return nq_lines_fail(&p->reading->lines, text->line, NQ_UNKNOWN_CELL, text->as_row);
}

static bool refuse_as_list(const plain *p, const text_line *text) {
  if (!*text->as_list)
    return nq_lines_fail(&p->reading->lines, text->line, "a bracket is not closed");
  return nq_lines_fail(&p->reading->lines, text->line, "expected a whole number, not '%s'",
                       text->as_list);
}

/* For text that no board follows. */
static bool refuse_text(const plain *p, const text_line *text) {
  const bool numeric = p->format == UNKNOWN ? text->numbers > 1 : p->format == LISTS;
  return numeric ? refuse_as_list(p, text) : refuse_as_row(p, text);
}

static text_line describe(uint64_t line, const char *text) {
  text_line described = {.line = line};
  for (const char *at = nq_skip_separators(text); *at; at = nq_skip_separators(at + 1)) {
    described.characters += (unsigned char)*at >> 6 != 2;
    described.numbers += nq_is_digit(at[0]) && !nq_is_digit(at[1]);
  }
  const char *wrong = NULL;
  nq_count_cells(text, &wrong);
  nq_quote(wrong, 1, described.as_row);
  scan_list(text, &(int32_t){0}, &wrong);
  nq_quote(wrong ? wrong : "", 12, described.as_list);
  return described;
}

static bool take_text(plain *p, const char *text) {
  title *t = &p->title;
  const text_line line = describe(p->reading->lines.number, text);
  if (t->lines == 0) {
    *t = (title){.first = line, .most_numeric = line, .even = true};
    nq_quote(nq_skip_separators(text), 40, t->text);
  }
  t->lines++;
  t->last = line;
  t->even = t->even && line.characters == t->first.characters;
  if (line.numbers > t->most_numeric.numbers) t->most_numeric = line;
  return (p->format != LISTS && t->lines <= MOST_TITLE_LINES) || refuse_text(p, &t->first);
}

/* A square of text is a grid in other symbols, and no title. */
static bool accept_title(plain *p) {
  const title *t = &p->title;
  if (t->lines == 0) return true;
  if (t->even && t->lines > 1 && (size_t)t->lines == t->first.characters)
    return refuse_as_row(p, &t->first);
  char note[2 * NQ_QUOTE_SIZE];
  (void)snprintf(note, sizeof note, "skipped the title '%s'%s", t->text,
                 t->lines > 1 ? " and the text below it" : "");
  nq_note(p->reading, t->first.line, note);
  p->title.lines = 0;
  return true;
}

static bool end_grid(plain *p) {
  const nq_grid *grid = &p->reading->grid;
  if (grid->rows == 0) return true;
  if (grid->rows < grid->width)
    return p->title.lines && p->title.last.characters == (size_t)grid->width
               ? refuse_as_row(p, &p->title.last)
               : nq_grid_end(p->reading);
  return accept_title(p) && nq_grid_end(p->reading);
}

static bool take_row(plain *p, const char *text) {
  nq_reading *reading = p->reading;
  if (p->format == LISTS) return NQ_REFUSE(reading, "a grid cannot follow lists of columns");
  p->format = GRIDS;
  if (!nq_grid_add_row(reading, text)) return false;
  if (p->number_line && p->number != reading->grid.width)
    return nq_lines_fail(&reading->lines, p->number_line,
                         "the size is %d, but the grid below has %d columns", p->number,
                         reading->grid.width);
  p->number_line = 0;
  return true;
}

/* Settles that a lone number before this was no size. Text with about as many numbers as the first
 * list has is a list with a mistake. */
static bool begin_lists(plain *p, size_t length) {
  nq_reading *reading = p->reading;
  const title *t = &p->title;
  if (t->lines && (t->most_numeric.numbers + 1 >= length || p->number_line))
    return refuse_as_list(p, &t->most_numeric);
  p->format = LISTS;
  const uint64_t line = p->number_line;
  p->number_line = 0;
  return accept_title(p) && (!line || (nq_list_begin(reading, line) &&
                                       nq_list_add(reading, p->number) && nq_list_end(reading)));
}

static bool take_list(plain *p, const char *text, size_t count, int32_t last) {
  nq_reading *reading = p->reading;
  if (count == 1 && p->format != LISTS && !p->number_line) {
    p->number_line = reading->lines.number;
    p->number = last;
    return true;
  }
  if (p->format == GRIDS)
    return NQ_REFUSE(reading, "expected a grid; lists of columns need a file of their own");
  if (!begin_lists(p, count) || !nq_refuse_empty_cells(reading, text) ||
      !nq_list_begin(reading, reading->lines.number))
    return false;
  text = nq_skip_separators(skip_opening(text));
  for (int32_t column = 0; nq_scan_number(&text, &column); text = nq_skip_separators(text))
    if (!nq_list_add(reading, column)) return false;
  return nq_list_end(reading);
}

static bool take_line(plain *p, const char *text) {
  const nq_grid *grid = &p->reading->grid;
  const bool inside_grid = grid->rows > 0 && grid->rows < grid->width;
  const char *end = NULL;
  const size_t cells = nq_count_cells(text, &end);
  if (*end == '\0' && cells > 0) return take_row(p, text);
  if (*end == '\0') return inside_grid || end_grid(p);
  int32_t last = 0;
  const size_t numbers = scan_list(text, &last, &end);
  const bool is_list = numbers > 0 && !end;
  if (inside_grid && !is_list) return take_row(p, text);
  return end_grid(p) && (is_list ? take_list(p, text, numbers, last) : take_text(p, text));
}

bool nq_read_plain(nq_reading *reading) {
  plain p = {.reading = reading};
  do {
    if (!take_line(&p, reading->lines.text)) return false;
  } while (nq_lines_next(&reading->lines));
  if (reading->lines.status != NQ_OK || !end_grid(&p)) return false;
  if (p.format == UNKNOWN && p.number_line && !begin_lists(&p, 1)) return false;
  if (p.title.lines) return refuse_text(&p, &p.title.first);
  if (p.number_line && p.number != 0)
    return nq_lines_fail(&reading->lines, p.number_line, "no grid follows the size %d", p.number);
  return true;
}
