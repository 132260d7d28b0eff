/* Holds the rows of a grid until it has ended, and then decides how all of them are read. */
#include <stdlib.h>
#include <string.h>

#include "boards/reading.h"
#include "core/bits.h"

/* Beside the bits of `dashes`: a line of '*' or '#', which is a rule unless it is as wide as the
 * grid. */
enum { STARS = 4 };

static bool add_cell(nq_reading *reading, nq_row *row, int by, char cell) {
  nq_grid *grid = &reading->grid;
  if (row->width[by]++ == 0) row->start[by] = grid->used;
  if (!NQ_GROW(reading, grid->cells, grid->used + 1, grid->cell_capacity)) return false;
  grid->cells[grid->used++] = cell;
  return true;
}

static bool read_marks(nq_reading *reading, nq_row *row, const char *text) {
  size_t blanks = 0;
  size_t dashes = 0;
  for (const char *at = text; *at; at += nq_character_size(at)) {
    const char mark = nq_mark_at(reading, at);
    const bool is_dash = mark == '.' && (*at == '-' || *at == '_');
    blanks += !mark && *at == ' ';
    dashes += is_dash;
    row->dashes |= is_dash ? 1U << (*at == '_') : 0;
    row->has_free |= mark == '.';
    if (mark && !add_cell(reading, row, NQ_MARKS, mark)) return false;
  }
  const size_t stars = strspn(text, *text == '#' ? "#" : "*");
  if (stars > 1 && !text[stars] && !reading->options.marks) row->dashes = STARS;
  row->is_dashes = row->dashes == STARS || (dashes > 0 && dashes == row->width[NQ_MARKS]);
  row->is_padded = blanks > row->width[NQ_MARKS] - 1 + (strchr(text, '|') ? 2 : 0);
  return true;
}

/* Bars at both ends are a frame. A field may be padded with '_', but holds one mark at most. */
static bool read_fields(nq_reading *reading, nq_row *row, const char *text) {
  const char separator[] = {nq_separator_of(text), '\0'};
  const char *last = strrchr(text, '|');
  const bool framed =
      *separator == '|' && text[strspn(text, " \t")] == '|' && !last[1 + strspn(last + 1, " \t")];
  const char *end = framed ? last : text + strlen(text);
  nq_row parted = *row;
  for (const char *at = framed ? strchr(text, '|') + 1 : text; *separator && at <= end; at++) {
    char cell = '\0';
    bool padded = false;
    for (const char *stop = at + strcspn(at, separator); at < stop; at += nq_character_size(at)) {
      const char mark = nq_mark_at(reading, at);
      padded |= *at == '_' && mark == '.';
      if (!mark || (*at == '_' && mark == '.')) continue;
      if (cell) return true;
      cell = mark;
    }
    parted.has_gap |= cell || padded ? parted.ends_empty : framed && row->width[NQ_MARKS] > 0;
    parted.ends_empty = !cell && !padded;
    if (!add_cell(reading, &parted, NQ_FIELDS, (char)(cell ? cell : ' '))) return false;
  }
  *row = parted;
  return true;
}

/* Spells noughts and ones as the free and the queen's mark, and keeps the separators. */
static bool read_bits(nq_reading *reading, nq_row *row, const char *text) {
  const bool as_words = nq_tokens_of(reading, text).bits > (nq_separator_of(text) ? 0U : 1U);
  char *marks = NULL;
  if (!NQ_GROW(reading, marks, 4 * strlen(text) + 1, (size_t){0})) return false;
  for (char *to = marks; (*to = *text);) {
    int32_t bit = *text == '1' || *text == 't' || *text == 'T';
    if (strchr(NQ_SEPARATORS, *text)) {
      to++, text++;
      continue;
    }
    if (!as_words || !nq_scan_number(&text, &bit))
      text += as_words ? strcspn(text, NQ_SEPARATORS) : 1;
    to = stpcpy(to, *reading->marks[bit] ? reading->marks[bit] : bit ? "Q" : ".");
  }
  const bool read = read_marks(reading, row, marks) && read_fields(reading, row, marks);
  free(marks);
  /* "0,,," is no board of one square. */
  row->has_free &= row->width[NQ_MARKS] > 2;
  return read;
}

/* One reading of the rows. */
typedef struct {
  int by; /* NQ_MARKS or NQ_FIELDS */
  size_t width, rows;
  unsigned dashes;     /* that stand for free squares */
  const nq_row *first; /* NULL if all are rules or blank */
  const nq_row *odd;   /* the first of another width, or one too many */
  bool is_doubtful;    /* this reading would drop blanks that may be squares */
  bool has_dash_row, is_all_dashes;
} layout;

/* Dashes alone are squares only where they are as wide as the grid, and it uses them elsewhere,
 * or has no other free square. */
static bool is_part(const layout *l, const nq_row *row) {
  if (row->is_dashes) return row->width[l->by] == l->width && (row->dashes & (l->dashes | STARS));
  return l->by == NQ_FIELDS || row->width[NQ_MARKS] > 0;
}

static layout try_layout(const nq_grid *grid, int by) {
  layout l = {.by = by, .is_all_dashes = true};
  const nq_row *const end = grid->rows + grid->count;
  bool is_full = true;
  for (const nq_row *row = grid->rows; row < end; row++) {
    if (row->is_dashes || !is_part(&l, row)) continue;
    if (l.is_all_dashes) l.width = row->width[by];
    l.is_all_dashes = false;
    l.dashes |= row->dashes;
    is_full &= !row->has_free && !row->has_gap && !row->ends_empty;
  }
  if (is_full) l.dashes = ~0U;
  if (l.is_all_dashes) l = (layout){by, end[-1].width[by], .dashes = ~0U, .is_all_dashes = true};
  bool has_free = false;
  bool has_blanks = false;
  for (const nq_row *row = grid->rows; row < end; row++) {
    has_blanks |= !row->is_dashes && (row->ends_empty || row->is_padded || !row->width[NQ_MARKS]);
    if (!is_part(&l, row)) continue;
    if (!l.first) l.first = row;
    if (!l.odd && (row->width[by] != l.width || l.rows == l.width)) l.odd = row;
    l.rows++;
    l.has_dash_row |= row->is_dashes;
    l.is_doubtful |= row->has_gap;
    has_free |= row->has_free;
  }
  l.is_doubtful = by == NQ_MARKS && (l.is_doubtful || (has_blanks && !has_free && l.width < 3));
  return l;
}

static bool is_square(layout l) {
  return l.first && !l.odd && !l.is_doubtful && l.rows == l.width &&
         (l.width > 1 || !l.is_all_dashes);
}

/* Marks go first, since a spreadsheet may pad a grid of them with empty cells. */
static layout choose_layout(const nq_grid *grid) {
  const layout marks = try_layout(grid, NQ_MARKS);
  const layout fields = try_layout(grid, NQ_FIELDS);
  if (is_square(marks)) return marks;
  return is_square(fields) || (fields.width > 0 && (marks.is_doubtful || !marks.first)) ? fields
                                                                                        : marks;
}

static bool refuse(nq_reading *reading, layout l) {
  if (l.is_doubtful)
    return NQ_REFUSE_AT(
        reading, l.first->line,
        "blanks may be squares here; write . for a free square, or part the cells by , or |");
  if (l.odd && l.odd->width[l.by] != l.width)
    return NQ_REFUSE_AT(reading, l.odd->line,
                        "this row has %zu cell%s, but the grid's first has %zu", l.odd->width[l.by],
                        l.odd->width[l.by] == 1 ? "" : "s", l.width);
  if (l.odd)
    return NQ_REFUSE_AT(
        reading, l.odd->line,
        "the grid has more rows than its %zu columns; grids must be square and set apart", l.width);
  return NQ_REFUSE_AT(reading, l.first->line, "this %s has %zu columns but only %zu row%s",
                      l.first->is_bits ? "0/1 matrix" : "grid", l.width, l.rows,
                      l.rows == 1 ? "" : "s");
}

static bool deliver(nq_reading *reading, layout l) {
  const nq_grid *grid = &reading->grid;
  const int32_t n = (int32_t)l.width;
  if (reading->size_line && reading->size != n)
    return NQ_REFUSE_AT(reading, reading->size_line,
                        "the size is %d, but the grid below has %d columns", reading->size, n);
  reading->size_line = 0;
  if (!nq_end_text(reading) || !nq_end_lists(reading) ||
      !nq_open_position(reading, n, l.first->line, reading->options.base == NQ_BASE_1))
    return false;
  uint64_t blocked_line = 0;
  int32_t number = 0;
  for (const nq_row *row = l.first; number < n; row++) {
    if (!is_part(&l, row)) continue;
    const char *cells = grid->cells + row->start[l.by];
    for (int32_t column = 0; column < n; column++)
      if (cells[column] == 'Q' || cells[column] == '*')
        nq_mark_square(reading, (nq_square){number, column}, cells[column] == '*');
    if (!blocked_line && cells[0] == '*' && memcmp(cells, cells + 1, n - 1) == 0)
      blocked_line = row->line;
    number++;
  }
  if (blocked_line && !reading->options.marks)
    nq_note(reading, blocked_line,
            "this row is wholly blocked; if its characters mean something else, name them with "
            "`marks`");
  return nq_deliver(reading);
}

static bool take_as_lists(nq_reading *reading) {
  const nq_grid *grid = &reading->grid;
  for (const nq_row *row = grid->rows; row < grid->rows + grid->count; row++) {
    const int by = row->width[NQ_FIELDS] ? NQ_FIELDS : NQ_MARKS;
    char text[4 * NQ_MAX_GRID_N + 1];
    char *to = text;
    for (const char *cell = grid->cells + row->start[by];
         cell < grid->cells + row->start[by] + row->width[by]; cell++)
      to = stpcpy(to, *cell == ' ' ? "," : *cell == 'Q' ? "1," : "0,");
    if (row->is_bits) to[-1] = '\0';
    if (row->is_bits && !nq_add_list(reading, text, row->line)) return false;
  }
  return true;
}

/* Noughts and ones that are not square may be lists, if nothing makes them look like a matrix. */
static bool are_lists(const nq_reading *reading, nq_ending ending) {
  const nq_grid *grid = &reading->grid;
  size_t rows = 0;
  size_t single_ones = 0;
  for (const nq_row *row = grid->rows; row < grid->rows + grid->count; row++) {
    size_t ones = 0;
    for (size_t i = 0; i < row->width[NQ_MARKS]; i++)
      ones += grid->cells[row->start[NQ_MARKS] + i] == 'Q';
    if (!row->is_bits && !row->is_dashes) return false;
    rows += row->is_bits;
    single_ones += row->is_bits && ones == 1 && row->width[NQ_MARKS] > 3;
  }
  return rows > 0 &&
         (reading->options.base || (ending == NQ_ENDS_AT_LIST ? single_ones < rows : rows == 1));
}

bool nq_grid_end(nq_reading *reading, nq_ending ending) {
  nq_grid *grid = &reading->grid;
  if (grid->count == 0) return true;
  const layout l = choose_layout(grid);
  if (ending == NQ_MAY_END && !is_square(l) && !l.odd) return true;
  bool sound = true;
  if (is_square(l))
    sound = deliver(reading, l);
  else if (are_lists(reading, ending))
    sound = take_as_lists(reading);
  else if (l.rows > 2 || (l.first && try_layout(grid, NQ_MARKS).first && !l.is_all_dashes))
    sound = refuse(reading, l);
  grid->count = grid->used = 0;
  return sound;
}

/* Whether a row of dashes or empty cells comes after the end of the grid. */
static bool ends_grid(const nq_grid *grid, const nq_row *row) {
  if (grid->count == 0 || (!row->is_dashes && row->width[NQ_MARKS] > 0)) return false;
  const layout l = choose_layout(grid);
  if (!is_square(l)) return false;
  return row->is_dashes ? !is_part(&l, row) || !l.has_dash_row : l.by == NQ_MARKS && l.width > 1;
}

bool nq_grid_add_row(nq_reading *reading, const char *text, bool is_bits) {
  nq_grid *grid = &reading->grid;
  nq_row row = {.line = reading->lines.number, .is_bits = is_bits};
  if (is_bits ? !read_bits(reading, &row, text)
              : !read_marks(reading, &row, text) || !read_fields(reading, &row, text))
    return false;
  if (row.width[NQ_MARKS] > NQ_MAX_GRID_N || row.width[NQ_FIELDS] > 2 * (size_t)NQ_MAX_GRID_N)
    return NQ_REFUSE(reading, "this row has %zu cells, but a grid's may have from 1 to %d",
                     NQ_MAX(row.width[NQ_MARKS], row.width[NQ_FIELDS]), NQ_MAX_GRID_N);
  if (ends_grid(grid, &row)) return nq_grid_end(reading, NQ_ENDS);
  if (!NQ_GROW(reading, grid->rows, grid->count + 1, grid->capacity)) return false;
  grid->rows[grid->count++] = row;
  /* A grid that has run on is refused before it fills the memory. */
  return grid->count <= 2 * NQ_MAX(row.width[NQ_MARKS], row.width[NQ_FIELDS]) + 8 ||
         nq_grid_end(reading, NQ_MAY_END);
}
