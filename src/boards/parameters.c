/* CSPLib's parameter files for problems 079 and 080, in the Essence' language. */
#include <string.h>

#include "boards/reading.h"
#include "core/board.h"

enum { COMMENT = '$' };
enum { SIZE, BLOCKS, INIT, KEYS };

typedef struct {
  nq_board board;
  bool given[KEYS];
  /* The size may come last, so the square that needs the largest board is kept, as written. */
  int needed;
  nq_square farthest;
  uint64_t farthest_line;
} parameters;

static size_t word_length(const char *text) {
  return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

static bool take(nq_reading *reading, const char *token) {
  nq_peek(reading, COMMENT);
  const size_t length = strlen(token);
  if (strncmp(reading->at, token, length) != 0) return false;
  if (word_length(token) > 0 && word_length(reading->at) != length) return false;
  reading->at += length;
  return true;
}

static bool take_number(nq_reading *reading, int32_t *number) {
  nq_peek(reading, COMMENT);
  return nq_scan_number(&reading->at, number);
}

static bool read_square(nq_reading *reading, parameters *p, int key) {
  nq_square square = {0};
  if (!take(reading, "[") || !take_number(reading, &square.row) || !take(reading, ",") ||
      !take_number(reading, &square.column) || !(take(reading, ","), take(reading, "]")))
    return nq_refuse_unexpected(reading, "a square such as [1, 2]");
  const int first = key == BLOCKS;
  if (NQ_MIN(square.row, square.column) < first ||
      NQ_MAX(square.row, square.column) >= NQ_MAX_BOARD_N + first)
    return NQ_REFUSE(reading, "[%d, %d] is off the board; %s counts from %d", square.row,
                     square.column, first ? "blocks" : "init", first);
  const int row = square.row - first;
  const int column = square.column - first;
  (first ? p->board.blocked : p->board.queens)[row] |= nq_bit(column);
  if (p->board.blocked[row] & p->board.queens[row])
    return NQ_REFUSE(reading, "[%d, %d] is both blocked and given a queen", square.row,
                     square.column);
  if (NQ_MAX(row, column) >= p->needed) {
    p->needed = NQ_MAX(row, column) + 1;
    p->farthest = square;
    p->farthest_line = reading->lines.number;
  }
  return true;
}

static bool read_squares(nq_reading *reading, parameters *p, int key) {
  if (!take(reading, "[")) return nq_refuse_unexpected(reading, "a list of squares");
  while (!take(reading, "]")) {
    if (!read_square(reading, p, key)) return false;
    if (!take(reading, ",") && *reading->at != ']')
      return nq_refuse_unexpected(reading, "',' or ']'");
  }
  return true;
}

static bool read_statement(nq_reading *reading, parameters *p) {
  static const char *const names[KEYS] = {"n", "blocks", "init"};
  if (take(reading, "language")) {
    reading->at = "";
    return true;
  }
  if (!take(reading, "letting")) return nq_refuse_unexpected(reading, "'letting'");
  int key = 0;
  while (key < KEYS && !take(reading, names[key])) key++;
  char quote[NQ_QUOTE_SIZE];
  if (key == KEYS)
    return NQ_REFUSE(reading, "unsupported key '%s'; the keys are n, blocks and init",
                     nq_quote(reading->at, (int)NQ_MIN(word_length(reading->at), 40), quote));
  if (p->given[key]) return NQ_REFUSE(reading, "%s is given twice", names[key]);
  p->given[key] = true;
  if (!take(reading, "=") && !take(reading, "be")) return nq_refuse_unexpected(reading, "'='");
  if (key != SIZE) return read_squares(reading, p, key);
  int32_t n = 0;
  if (!take_number(reading, &n) || n < 1 || n > NQ_MAX_BOARD_N)
    return NQ_REFUSE(reading, "n must be a whole number from 1 to %d", NQ_MAX_BOARD_N);
  p->board.n = n;
  return true;
}

bool nq_read_parameters(nq_reading *reading) {
  const uint64_t line = reading->lines.number;
  parameters p = {0};
  while (nq_peek(reading, COMMENT))
    if (!read_statement(reading, &p)) return false;
  if (reading->lines.status != NQ_OK) return false;
  if (!p.given[SIZE]) return NQ_REFUSE(reading, "the size is missing; add 'letting n = ...'");
  if (p.needed > p.board.n)
    return nq_lines_fail(&reading->lines, p.farthest_line, "[%d, %d] is off the %d x %d board",
                         p.farthest.row, p.farthest.column, p.board.n, p.board.n);
  int32_t columns[NQ_MAX_BOARD_N];
  nq_position position = nq_board_position(&p.board, columns);
  position.line = line;
  position.from_one = reading->options.base == NQ_BASE_1;
  return nq_deliver(reading, &position);
}
