/* Holds the rows of a grid until it has ended, and then decides how all of them are read. */
#include <stdlib.h>
#include <string.h>

#include "boards/reader/reading.h"
#include "platform/bits.h"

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

/* Moves past a character or a word, and returns its mark, or NUL if it is no cell. */
static char scan_cell(const nq_reading *reading, nq_spelling how, const char **text) {
  const char *at = *text;
  *text += nq_character_size(at);
  if (how == NQ_AS_MARKS) return nq_mark_at(reading, at);
  if (strchr(NQ_SEPARATORS, *at)) return '\0';
  int32_t bit = *at == '1' || *at == 't' || *at == 'T';
  if (how == NQ_AS_WORDS) {
    *text = at + strcspn(at, NQ_SEPARATORS);
    nq_scan_number(&at, &bit);
  }
  return bit ? 'Q' : '.';
}

static bool read_marks(nq_reading *reading, nq_row *row, nq_spelling how, const char *text) {
  size_t blanks = 0;
  size_t dashes = 0;
  for (const char *at = text; *at;) {
    const char first = *at;
    const char mark = scan_cell(reading, how, &at);
    const bool is_dash = how == NQ_AS_MARKS && mark == '.' && (first == '-' || first == '_');
    blanks += !mark && first == ' ';
    dashes += is_dash;
    row->dashes |= is_dash ? 1U << (first == '_') : 0;
    row->has_free |= mark == '.';
    if (mark && !add_cell(reading, row, NQ_MARKS, mark)) return false;
  }
  /* "0,,," is no board of one square. */
  row->has_free &= how == NQ_AS_MARKS || row->width[NQ_MARKS] > 2;
  const size_t stars = strspn(text, *text == '#' ? "#" : "*");
  if (stars > 1 && !text[stars] && !reading->options.marks) row->dashes = STARS;
  row->is_dashes = row->dashes == STARS || (dashes > 0 && dashes == row->width[NQ_MARKS]);
  row->is_padded = blanks > row->width[NQ_MARKS] - 1 + (strchr(text, '|') ? 2 : 0);
  return true;
}

/* Bars at both ends are a frame. A field may be padded with '_', but holds one mark at most. */
static bool read_fields(nq_reading *reading, nq_row *row, nq_spelling how, const char *text) {
  const char separator[] = {nq_separator_of(text), '\0'};
  const char *last = strrchr(text, '|');
  const bool framed =
      *separator == '|' && text[strspn(text, " \t")] == '|' && !last[1 + strspn(last + 1, " \t")];
  const char *end = framed ? last : text + strlen(text);
  nq_row parted = *row;
  for (const char *at = framed ? strchr(text, '|') + 1 : text; *separator && at <= end; at++) {
    char cell = '\0';
    bool padded = false;
    for (const char *stop = at + strcspn(at, separator); at < stop;) {
      const bool is_underscore = *at == '_';
      const char mark = scan_cell(reading, how, &at);
      padded |= is_underscore && mark == '.';
      if (!mark || (is_underscore && mark == '.')) continue;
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

/* A line of dashes is usually a rule between rows. It is a row of free squares only if it is as
 * wide as the grid, and the other rows write their free squares as dashes too, or have none. */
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

static bool is_empty_from(const nq_grid *grid, const nq_row *row, size_t column) {
  for (; column < row->width[NQ_FIELDS]; column++)
    if (grid->cells[row->start[NQ_FIELDS] + column] != ' ') return false;
  return true;
}

/* A known size tells a grid's own empty fields from those that a spreadsheet put after them. Spare
 * rows could be above it just as well, unless the first has a mark. */
static bool fits_size(const nq_grid *grid, layout l, size_t n) {
  if (l.by != NQ_FIELDS || l.has_dash_row || n == 0 || l.rows < n || grid->count != l.rows ||
      (l.rows > n && l.first->width[NQ_MARKS] == 0))
    return false;
  for (size_t i = 0; i < l.rows; i++)
    if ((i < n && grid->rows[i].width[NQ_FIELDS] < n) ||
        !is_empty_from(grid, &grid->rows[i], i < n ? n : 0))
      return false;
  return true;
}

static bool refuse(nq_reading *reading, layout l, nq_ending ending) {
  const nq_grid *grid = &reading->grid;
  bool ends_empty = l.by == NQ_FIELDS;
  bool has_empty_row = false;
  for (const nq_row *row = grid->rows; row < grid->rows + grid->count; row++) {
    ends_empty &= row->ends_empty && is_empty_from(grid, row, l.rows);
    has_empty_row |= l.by == NQ_FIELDS && row->width[NQ_MARKS] == 0;
  }
  if (l.is_doubtful)
    return NQ_REFUSE_AT(
        reading, l.first->line,
        "blanks may be squares here; write . for a free square, or part the cells by , or |");
  if (l.odd && l.odd->width[l.by] != l.width)
    return NQ_REFUSE_AT(reading, l.odd->line,
                        "this row has %zu cell%s, but the grid's first has %zu", l.odd->width[l.by],
                        l.odd->width[l.by] == 1 ? "" : "s", l.width);
  if (l.odd && has_empty_row && l.width > 1)
    return NQ_REFUSE_AT(reading, l.odd->line,
                        "the grid has %zu columns but %zu rows, some of them empty; delete the "
                        "empty rows that are not its own",
                        l.width, l.rows);
  if (l.odd)
    return NQ_REFUSE_AT(
        reading, l.odd->line,
        "the grid has more rows than its %zu columns; grids must be square and set apart", l.width);
  if (ending == NQ_ENDS_AT_TEXT)
    return NQ_REFUSE(reading,
                     "this row of text cuts off the grid above, which has %zu columns but only %zu "
                     "row%s%s",
                     l.width, l.rows, l.rows == 1 ? "" : "s",
                     has_empty_row ? "; delete any empty rows around a title" : "");
  return NQ_REFUSE_AT(
      reading, l.first->line, "this %s has %zu columns but only %zu row%s%s",
      l.first->is_bits ? "0/1 matrix" : "grid", l.width, l.rows, l.rows == 1 ? "" : "s",
      ends_empty ? "; if each row has trailing separators, delete them or give `size`" : "");
}

/* Numbers above a grid name its columns if they are as many. Otherwise they were a list. */
static bool end_heading(nq_reading *reading, size_t grid_width) {
  nq_grid *grid = &reading->grid;
  char *numbers = grid->heading.numbers;
  const uint64_t line = grid->heading.line;
  const bool names_columns = grid->heading.width == grid_width;
  if (numbers && names_columns && !grid->heading.has_labels)
    nq_note(reading, line, "these numbers were read as the heading of the grid below");
  memset(&grid->heading, 0, sizeof grid->heading);
  const bool sound = !numbers || names_columns || nq_add_list(reading, numbers, line);
  free(numbers);
  return sound;
}

static bool deliver(nq_reading *reading, layout l) {
  const nq_grid *grid = &reading->grid;
  const int32_t n = (int32_t)l.width;
  if (!end_heading(reading, l.width)) return false;
  if (reading->size_line && reading->size != n)
    return NQ_REFUSE_AT(reading, reading->size_line,
                        "the size is %d, but the grid below has %d columns", reading->size, n);
  nq_take_size(reading, n);
  if (!nq_end_text(reading) || !nq_end_lists(reading) ||
      !nq_open_position(reading, n, l.first->line, reading->options.base == NQ_BASE_1))
    return false;
  int32_t number = 0;
  int64_t queens = 0;
  int32_t rows_with_no_free = 0;
  int32_t rows_with_one_block = 0;
  bool has_blocked_row = false;
  for (const nq_row *row = l.first; number < n; row++) {
    if (!is_part(&l, row)) continue;
    const char *cells = grid->cells + row->start[l.by];
    int32_t marked[2] = {0};
    for (int32_t column = 0; column < n; column++) {
      if (cells[column] != 'Q' && cells[column] != '*') continue;
      nq_mark_square(reading, (nq_square){number, column}, cells[column] == '*');
      marked[cells[column] == '*']++;
    }
    queens += marked[0];
    rows_with_no_free += marked[1] > 0 && marked[0] + marked[1] == n;
    rows_with_one_block += marked[1] == 1;
    has_blocked_row |= marked[1] == n;
    number++;
  }
  if (!reading->options.marks && nq_is_to_complete(reading) &&
      (has_blocked_row || rows_with_no_free == n))
    return NQ_REFUSE_AT(
        reading, l.first->line,
        "%s, so * x and # may mean free squares; give `marks` to say which is free, a queen and "
        "blocked",
        has_blocked_row ? "a row of this grid is wholly blocked" : "this grid has no free square");
  if (!reading->options.marks && reading->options.keep_faults && queens == 0 &&
      rows_with_one_block == n)
    return NQ_REFUSE_AT(reading, l.first->line,
                        "this grid has no queen, so * x and # may mean queens; give `marks` to say "
                        "which is free, a queen and blocked");
  return nq_deliver(reading);
}

static bool take_as_lists(nq_reading *reading) {
  const nq_grid *grid = &reading->grid;
  for (const nq_row *row = grid->rows; row < grid->rows + grid->count; row++) {
    if (!row->is_bits) continue;
    const int by = row->width[NQ_FIELDS] ? NQ_FIELDS : NQ_MARKS;
    const char *cells = grid->cells + row->start[by];
    bool added = nq_begin_list(reading, row->line);
    for (size_t i = 0; added && i < row->width[by]; i++)
      added = nq_add_cell(reading, cells[i] == ' ' ? NQ_EMPTY_CELL : cells[i] == 'Q');
    if (!added || !nq_finish_list(reading)) return false;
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
  return rows > 0 && !grid->heading.has_labels &&
         (reading->options.base || (ending == NQ_ENDS_AT_LIST ? single_ones < rows : rows == 1));
}

bool nq_grid_end(nq_reading *reading, nq_ending ending) {
  nq_grid *grid = &reading->grid;
  if (grid->count == 0) return ending == NQ_MAY_END || end_heading(reading, 0);
  layout l = choose_layout(grid);
  const size_t size = reading->size_line ? (size_t)reading->size : reading->options.size;
  if (!is_square(l) && fits_size(grid, l, size))
    l = (layout){NQ_FIELDS, size, size, .first = l.first};
  if (ending == NQ_MAY_END && !is_square(l) && !l.odd) return true;
  bool sound = true;
  if (is_square(l))
    sound = deliver(reading, l);
  else if (are_lists(reading, ending))
    sound = end_heading(reading, 0) && take_as_lists(reading);
  else if (l.rows > 2 || (l.first && try_layout(grid, NQ_MARKS).first && !l.is_all_dashes))
    sound = refuse(reading, l, ending);
  else
    sound = end_heading(reading, 0);
  grid->count = grid->used = 0;
  return sound;
}

bool nq_grid_add_heading(nq_reading *reading, const char *text, const nq_tokens *t) {
  nq_grid *grid = &reading->grid;
  const size_t width = t->numbers + t->words;
  if (grid->count > 0 && !grid->rows->is_bits) {
    const layout l = choose_layout(grid);
    if (is_square(l) && l.width == width) {
      if (t->numbers && !grid->heading.width)
        nq_note(reading, reading->lines.number, "these numbers were read as the grid's footer");
      return nq_grid_end(reading, NQ_ENDS);
    }
  }
  if (!nq_grid_end(reading, t->numbers ? NQ_ENDS_AT_LIST : NQ_ENDS) || !nq_end_pairs(reading))
    return false;
  grid->heading.width = width;
  grid->heading.line = reading->lines.number;
  if (t->numbers && !(grid->heading.numbers = strdup(text)))
    reading->lines.status = NQ_ERROR_MEMORY;
  return reading->lines.status == NQ_OK;
}

/* Whether a row of dashes or empty cells comes after the end of the grid. */
static bool ends_grid(const nq_grid *grid, const nq_row *row) {
  if (grid->count == 0 || (!row->is_dashes && row->width[NQ_MARKS] > 0)) return false;
  const layout l = choose_layout(grid);
  if (!is_square(l)) return false;
  return row->is_dashes ? !is_part(&l, row) || !l.has_dash_row : l.by == NQ_MARKS && l.width > 1;
}

bool nq_grid_add_row(nq_reading *reading, const char *text, nq_spelling how) {
  nq_grid *grid = &reading->grid;
  nq_row row = {.line = reading->lines.number, .is_bits = how != NQ_AS_MARKS};
  if (!read_marks(reading, &row, how, text) || !read_fields(reading, &row, how, text)) return false;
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
