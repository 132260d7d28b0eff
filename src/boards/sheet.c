/* Writes solutions in each format. */
#include "boards/picture.h"
#include "core/board.h"
#include "core/room.h"

struct nq_sheet {
  int n;
  nq_sheet_options options;
  nq_board board; /* n is 0 if there is none */
  size_t count;
  int32_t *held; /* for a picture, whose size depends on `count` */
  size_t capacity;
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

static bool picture_fits(int n, size_t count) {
  return (uint64_t)n * n * count <= NQ_MAX_SHEET_SQUARES;
}

static nq_status hold(nq_sheet *sheet, const int32_t *columns) {
  const size_t n = sheet->n;
  if (!picture_fits(sheet->n, sheet->count + 1)) return NQ_ERROR_TOO_LARGE;
  int32_t *held = nq_with_room(sheet->held, (sheet->count + 1) * n, &sheet->capacity, sizeof *held);
  if (!held) return NQ_ERROR_MEMORY;
  sheet->held = held;
  memcpy(held + sheet->count * n, columns, n * sizeof *held);
  return NQ_OK;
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
  if (options->format == NQ_FORMAT_SVG ? !picture_fits(n, 1)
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
  if (format == NQ_FORMAT_SVG) sheet->output.status = hold(sheet, columns);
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
    nq_draw_picture(output, sheet->n, &sheet->board, sheet->held, (int)sheet->count);
  nq_output_flush(output);
  const nq_status status = output->status;
  free(sheet->held);
  free(sheet);
  return status;
}
