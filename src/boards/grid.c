/* Builds a board from rows of cells. */
#include "boards/reading.h"
#include "core/bits.h"
#include "core/room.h"

static bool is_queen(char c) {
  return c == 'Q' || c == 'q';
}

static bool is_blocked(char c) {
  return c == '*' || c == 'x' || c == 'X' || c == '#';
}

size_t nq_count_cells(const char *text, const char **end) {
  size_t cells = 0;
  for (;; text++, cells++) {
    *end = text = nq_skip_separators(text);
    if (*text != '.' && !is_queen(*text) && !is_blocked(*text)) return cells;
  }
}

static bool open_grid(nq_reading *reading, size_t width) {
  nq_grid *grid = &reading->grid;
  if (width < 1 || width > NQ_MAX_GRID_N)
    return NQ_REFUSE(reading, "this row has %zu cells, but a grid's may have from 1 to %d", width,
                     NQ_MAX_GRID_N);
  int32_t *columns = nq_with_room(grid->columns, width, &grid->capacity, sizeof *columns);
  if (!columns) return nq_lines_out_of_memory(&reading->lines);
  grid->columns = columns;
  grid->width = (int)width;
  grid->board = (nq_board){.n = grid->width};
  grid->position = (nq_position){.n = grid->width,
                                 .columns = columns,
                                 .board = width <= NQ_MAX_BOARD_N ? &grid->board : NULL,
                                 .line = reading->lines.number,
                                 .from_one = reading->options.base == NQ_BASE_1};
  return true;
}

static void mark(nq_grid *grid, nq_square square, char cell) {
  if (grid->position.board && is_blocked(cell))
    grid->board.blocked[square.row] |= nq_bit(square.column);
  if (!is_queen(cell)) return;
  if (grid->position.board) grid->board.queens[square.row] |= nq_bit(square.column);
  if (grid->columns[square.row] < 0) {
    grid->columns[square.row] = square.column;
  } else if (!grid->position.crowded) {
    grid->position.crowded = 1;
    grid->position.extra = square;
  }
}

bool nq_grid_add_row(nq_reading *reading, const char *text) {
  nq_grid *grid = &reading->grid;
  const char *end = NULL;
  const size_t width = nq_count_cells(text, &end);
  char quote[NQ_QUOTE_SIZE];
  if (*end) return NQ_REFUSE(reading, NQ_UNKNOWN_CELL, nq_quote(end, 1, quote));
  if (!nq_refuse_empty_cells(reading, text) || (grid->rows == 0 && !open_grid(reading, width)))
    return false;
  if (width != (size_t)grid->width)
    return NQ_REFUSE(reading, "this row has %zu cells, but the grid's first has %d", width,
                     grid->width);
  if (grid->rows == grid->width)
    return NQ_REFUSE(reading, "the grid has more rows than its %d columns; %s", grid->width,
                     "grids must be square and set apart");
  grid->columns[grid->rows] = -1;
  for (int column = 0; column < grid->width; column++) {
    text = nq_skip_separators(text);
    mark(grid, (nq_square){grid->rows, column}, *text++);
  }
  grid->rows++;
  return true;
}

bool nq_grid_end(nq_reading *reading) {
  nq_grid *grid = &reading->grid;
  if (grid->rows < grid->width)
    return nq_lines_fail(&reading->lines, grid->position.line,
                         "this grid has %d columns but only %d row%s", grid->width, grid->rows,
                         grid->rows == 1 ? "" : "s");
  grid->rows = 0;
  return nq_deliver(reading, &grid->position);
}
