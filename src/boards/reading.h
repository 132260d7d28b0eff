/* What the readers of all formats share. A function that returns false has set `lines.status`. */
#ifndef NQ_BOARDS_READING_H
#define NQ_BOARDS_READING_H

#include "boards/lines.h"

typedef struct {
  int width, rows; /* no grid is open while `rows` is 0 */
  int32_t *columns;
  size_t capacity;
  nq_position position;
  nq_board board;
} nq_grid;

/* Lists wait here until one shows where the columns start. */
typedef struct {
  int32_t *words; /* for each list: its length, its line in two halves, and its columns */
  size_t count, capacity;
  size_t open; /* where the list that is being read begins */
  nq_base base;
  uint64_t base_line; /* that showed it, or 0 if the caller chose */
} nq_lists;

typedef struct {
  nq_lines lines;
  const char *at; /* within the line, for the formats that ignore line ends */
  nq_read_options options;
  nq_position_fn visit;
  void *user;
  uint64_t boards;
  nq_grid grid;
  nq_lists lists;
} nq_reading;

/* Fails at the current line. */
#define NQ_REFUSE(reading, ...) \
  nq_lines_fail(&(reading)->lines, (reading)->lines.number, __VA_ARGS__)

#define NQ_UNKNOWN_CELL "unknown character '%s'; a cell is one of . Q * x #"

static inline bool nq_is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool nq_deliver(nq_reading *reading, const nq_position *position);
void nq_note(const nq_reading *reading, uint64_t line, const char *text);

/* Moves `at` past blanks, line ends and comments, which begin with `comment` unless that is NUL.
 * Returns the character there, or NUL at the end. */
char nq_peek(nq_reading *reading, char comment);

/* "expected WHAT, not ...", of the text at `at`. */
bool nq_refuse_unexpected(nq_reading *reading, const char *what);

/* Moves past a whole number, if there is one. One that is out of range saturates. */
bool nq_scan_number(const char **text, int32_t *number);

/* Moves past what may stand between cells or numbers. */
const char *nq_skip_separators(const char *text);

/* Refuses a line in which separators leave a cell empty, other than at its end. */
bool nq_refuse_empty_cells(nq_reading *reading, const char *text);

/* The number of cells up to the first character that is no cell or separator, which goes to *end.
 */
size_t nq_count_cells(const char *text, const char **end);
bool nq_grid_add_row(nq_reading *reading, const char *text);
/* Delivers the open grid, or refuses it if it is not square. */
bool nq_grid_end(nq_reading *reading);

bool nq_list_begin(nq_reading *reading, uint64_t line);
bool nq_list_add(nq_reading *reading, int32_t column);
bool nq_list_end(nq_reading *reading);
/* Delivers the lists that still wait. */
bool nq_lists_finish(nq_reading *reading);

/* Each reads from the current line to the end. */
bool nq_read_json(nq_reading *reading);
bool nq_read_parameters(nq_reading *reading);
bool nq_read_plain(nq_reading *reading);

/* Whether a line is one list of columns, with or without brackets. */
bool nq_is_list(const char *text);

#endif
