/* The formats that go line by line: grids, with their sizes and titles, and lists of columns. */
#include <stdio.h>
#include <string.h>

#include "boards/reading.h"

enum { MOST_TITLE_LINES = 100 };

/* Text is a title only once a board follows it. Until then it may be a board with a mistake. */
typedef struct {
  int lines;
  uint64_t first_line;
  char text[NQ_QUOTE_SIZE]; /* of the first line */
  bool even;                /* all lines are as wide */
  bool numeric;             /* some line begins as a list does */
  /* Of the last line that looks most like a mistake */
  uint64_t line;
  size_t width;
  char unknown[NQ_QUOTE_SIZE];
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

static bool refuse_title(const plain *p) {
  return nq_lines_fail(
      &p->reading->lines, p->title.line, "%s '%s'; %s",
      *p->title.unknown ? "unknown character" : "the list lacks its",
      *p->title.unknown ? p->title.unknown : "]",
      p->title.numeric ? "a list holds whole numbers" : "a cell is one of . Q * x #");
}

static bool take_text(plain *p, const char *text) {
  title *t = &p->title;
  const uint64_t line = p->reading->lines.number;
  const char *unknown = NULL;
  const bool numeric = scan_list(text, &(int32_t){0}, &unknown) > 0 || p->format == LISTS;
  if (!numeric) nq_count_cells(text, &unknown);
  size_t width = 0;
  for (const char *at = nq_skip_separators(text); *at; at = nq_skip_separators(at + 1))
    width += (unsigned char)*at >> 6 != 2;
  if (t->lines++ == 0) {
    *t = (title){.lines = 1, .first_line = line, .even = true, .width = width};
    nq_quote(nq_skip_separators(text), 40, t->text);
  }
  t->even = t->even && width == t->width;
  if (!t->numeric && (t->lines == 1 || !t->even || numeric)) {
    t->numeric = numeric;
    t->line = line;
    t->width = width;
    nq_quote(unknown ? unknown : "", 1, t->unknown);
  }
  return (p->format != LISTS && t->lines <= MOST_TITLE_LINES) || refuse_title(p);
}

/* A square of text is a grid in other symbols, and no title. */
static bool accept_title(plain *p) {
  const title *t = &p->title;
  if (t->lines == 0) return true;
  if (t->even && t->lines > 1 && (size_t)t->lines == t->width) return refuse_title(p);
  char note[2 * NQ_QUOTE_SIZE];
  (void)snprintf(note, sizeof note, "skipped the title '%s'%s", t->text,
                 t->lines > 1 ? " and the text below it" : "");
  nq_note(p->reading, t->first_line, note);
  p->title.lines = 0;
  return true;
}

static bool end_grid(plain *p) {
  const nq_grid *grid = &p->reading->grid;
  if (grid->rows == 0) return true;
  if (grid->rows < grid->width)
    return p->title.lines && p->title.width == (size_t)grid->width ? refuse_title(p)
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

/* Settles that a lone number before this was no size. */
static bool begin_lists(plain *p) {
  nq_reading *reading = p->reading;
  if (p->title.lines && (p->title.numeric || (p->number_line && p->title.line > p->number_line)))
    return refuse_title(p);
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
  if (!begin_lists(p) || !nq_refuse_empty_cells(reading, text) ||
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
  if (p.format == UNKNOWN && p.number_line && !begin_lists(&p)) return false;
  if (p.title.lines) return refuse_title(&p);
  if (p.number_line && p.number != 0)
    return nq_lines_fail(&reading->lines, p.number_line, "no grid follows the size %d", p.number);
  return true;
}
