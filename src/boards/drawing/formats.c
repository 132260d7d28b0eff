/* Writes solutions in each format. */
#include "boards/check.h"
#include "boards/drawing/picture.h"
#include "core/board.h"
#include "platform/array.h"

struct nq_sheet {
  int n;
  nq_sheet_options options;
  nq_board board; /* n is 0 if there is none */
  size_t count;
  nq_figure **held; /* for a picture, whose size depends on their number */
  size_t held_count, capacity;
  nq_output output;
};

static void write_columns(nq_sheet *sheet, const int32_t *columns) {
  const uint32_t first = sheet->options.base == NQ_BASE_1;
  nq_output *output = &sheet->output;
  for (int row = 0; row < sheet->n; row++) {
    char *const to = nq_output_room(output);
    uint32_t value = (uint32_t)columns[row] + first;
    int digits = 1 + (value >= 10);
    if (value < 100) {
      /* With no branch on the digits, which would be mispredicted half of the time. */
      to[0] = (char)('0' + value / 10);
      to[digits - 1] = (char)('0' + value % 10);
    } else {
      for (uint32_t rest = value / 100; rest; rest /= 10) digits++;
      for (int i = digits - 1; i >= 0; i--, value /= 10) to[i] = (char)('0' + value % 10);
    }
    to[digits] = row + 1 < sheet->n ? ' ' : '\n';
    output->size += digits + 1;
  }
}

static char mark_of(const nq_sheet *sheet, int row, int column) {
  return sheet->board.n ? nq_square_mark(&sheet->board, row, column) : '.';
}

static void write_row(nq_sheet *sheet, int row, int queen, bool spaced) {
  for (int column = 0; column < sheet->n; column++) {
    char *const to = nq_output_room(&sheet->output);
    to[0] = column == queen ? 'Q' : mark_of(sheet, row, column) == '*' ? '*' : '.';
    to[1] = ' ';
    sheet->output.size += 1 + (spaced && column + 1 < sheet->n);
  }
}

/* The characters stay those of the plain format, so a copy from the screen can be read back. */
static void write_coloured_row(nq_sheet *sheet, int row, int queen) {
  for (int column = 0; column < sheet->n; column++) {
    const char mark = mark_of(sheet, row, column);
    nq_output_text(&sheet->output, (row + column) % 2 ? "\033[48;5;180m" : "\033[48;5;230m");
    if (column == queen)
      nq_output_text(&sheet->output, mark == 'Q' ? "\033[1;38;5;124mQ " : "\033[1;38;5;16mQ ");
    else
      nq_output_text(&sheet->output, mark == '*' ? "\033[22;97;100m* " : "\033[22;38;5;137m. ");
  }
  nq_output_text(&sheet->output, "\033[0m");
}

static void write_board(nq_sheet *sheet, const int32_t *columns) {
  if (sheet->count > 0) nq_output_text(&sheet->output, "\n");
  for (int row = 0; row < sheet->n; row++) {
    if (sheet->options.colour)
      write_coloured_row(sheet, row, columns[row]);
    else
      write_row(sheet, row, columns[row], true);
    nq_output_text(&sheet->output, "\n");
  }
}

static void write_json(nq_sheet *sheet, const int32_t *columns) {
  nq_output_text(&sheet->output, sheet->count ? ",\n [\"" : "[[\"");
  for (int row = 0; row < sheet->n; row++) {
    write_row(sheet, row, columns[row], false);
    nq_output_text(&sheet->output, row + 1 < sheet->n ? "\",\"" : "\"]");
  }
}

/* A '!' follows each queen that is attacked. */
static void write_figure(nq_sheet *sheet, const nq_figure *figure) {
  const nq_queen *queen = figure->queens;
  if (sheet->count > 0) nq_output_text(&sheet->output, "\n");
  for (int row = 0; row < sheet->n; row++) {
    for (int column = 0; column < sheet->n; column++) {
      const bool here = queen < figure->queens + figure->count && queen->square.row == row &&
                        queen->square.column == column;
      const bool blocked = sheet->n <= NQ_MAX_BOARD_N && figure->blocked[row] >> column & 1;
      const char *attacked = sheet->options.colour ? "\033[1;31mQ!\033[0m" : "Q!";
      nq_output_text(&sheet->output, here      ? queen->is_attacked ? attacked : "Q"
                                     : blocked ? "*"
                                               : ".");
      if (column + 1 < sheet->n && !(here && queen->is_attacked))
        nq_output_text(&sheet->output, " ");
      queen += here;
    }
    nq_output_text(&sheet->output, "\n");
  }
}

static nq_status add_figure(nq_sheet *sheet, const nq_position *position) {
  const bool is_picture = sheet->options.format == NQ_FORMAT_SVG;
  if (is_picture && !nq_picture_fits(sheet->n, sheet->held_count + 1)) return NQ_ERROR_TOO_LARGE;
  nq_figure **held = (nq_figure **)nq_with_room((void *)sheet->held, sheet->held_count + 1,
                                                &sheet->capacity, sizeof(void *));
  if (held) sheet->held = held;
  nq_figure *figure = held ? nq_figure_of(position, sheet->board.n ? &sheet->board : NULL) : NULL;
  if (!figure) return NQ_ERROR_MEMORY;
  if (is_picture) {
    held[sheet->held_count++] = figure;
  } else {
    write_figure(sheet, figure);
    free(figure);
  }
  return sheet->output.status;
}

nq_status nq_sheet_open(nq_sheet **sheet, int n, nq_write_fn write, void *user,
                        const nq_sheet_options *options) {
  static const nq_sheet_options defaults;
  if (!sheet) return NQ_ERROR_ARGUMENT;
  *sheet = NULL;
  if (!options) options = &defaults;
  const nq_board *board = options->board;
  if (n < 1 || n > NQ_MAX_COLUMNS_N || !write || !nq_format_name(options->format) ||
      (unsigned)options->base > NQ_BASE_1 || !NQ_RESERVED_IS_ZERO(options) ||
      (board && (!nq_board_is_sound(board) || board->n != n)))
    return NQ_ERROR_ARGUMENT;
  if (options->format == NQ_FORMAT_SVG ? !nq_picture_fits(n, 1)
                                       : options->format != NQ_FORMAT_COLUMNS && n > NQ_MAX_GRID_N)
    return NQ_ERROR_TOO_LARGE;
  *sheet = malloc(sizeof **sheet);
  if (!*sheet) return NQ_ERROR_MEMORY;
  **sheet = (nq_sheet){.n = n, .options = *options, .output = {.write = write, .user = user}};
  if (board) (*sheet)->board = *board;
  return NQ_OK;
}

nq_status nq_sheet_add(nq_sheet *sheet, const int32_t *columns) {
  if (!sheet || !columns) return NQ_ERROR_ARGUMENT;
  if (sheet->output.status != NQ_OK) return sheet->output.status;
  for (int row = 0; row < sheet->n; row++)
    if (columns[row] < 0 || columns[row] >= sheet->n) return NQ_ERROR_ARGUMENT;
  const nq_format format = sheet->options.format;
  if (format == NQ_FORMAT_COLUMNS) write_columns(sheet, columns);
  if (format == NQ_FORMAT_BOARD) write_board(sheet, columns);
  if (format == NQ_FORMAT_JSON) write_json(sheet, columns);
  if (format == NQ_FORMAT_SVG)
    sheet->output.status = add_figure(sheet, &(nq_position){.n = sheet->n, .columns = columns});
  sheet->count++;
  nq_output_flush(&sheet->output);
  return sheet->output.status;
}

static bool is_drawable(const nq_sheet *sheet, const nq_position *position) {
  const nq_format format = sheet->options.format;
  const nq_square extra = position->extra;
  return (format == NQ_FORMAT_BOARD || format == NQ_FORMAT_SVG) && position->n == sheet->n &&
         nq_position_is_sound(position) &&
         (!position->board ||
          (position->board->n == sheet->n && nq_board_is_sound(position->board))) &&
         (!position->crowded || (extra.column >= 0 && extra.column < sheet->n));
}

nq_status nq_sheet_add_position(nq_sheet *sheet, const nq_position *position) {
  if (!sheet || !position || !is_drawable(sheet, position)) return NQ_ERROR_ARGUMENT;
  if (sheet->output.status == NQ_OK) sheet->output.status = add_figure(sheet, position);
  sheet->count++;
  nq_output_flush(&sheet->output);
  return sheet->output.status;
}

nq_status nq_sheet_close(nq_sheet *sheet) {
  if (!sheet) return NQ_OK;
  nq_output *output = &sheet->output;
  if (sheet->options.format == NQ_FORMAT_JSON)
    nq_output_text(output, sheet->count ? "]\n" : "[]\n");
  if (sheet->options.format == NQ_FORMAT_SVG && output->status == NQ_OK)
    nq_draw_picture(output, sheet->n, sheet->options.base == NQ_BASE_1, sheet->held,
                    (int)sheet->held_count);
  nq_output_flush(output);
  const nq_status status = output->status;
  for (size_t i = 0; i < sheet->held_count; i++) free(sheet->held[i]);
  free((void *)sheet->held);
  free(sheet);
  return status;
}
