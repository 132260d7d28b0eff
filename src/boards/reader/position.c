/* Builds the board that was read, and hands it to the caller. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "boards/reader/reading.h"
#include "platform/bits.h"

void nq_note(const nq_reading *reading, uint64_t line, const char *format, ...) {
  char note[NQ_MESSAGE_SIZE];
  const int length = snprintf(note, sizeof note, "%.400s:%" PRIu64 ": ", reading->lines.name, line);
  va_list values;
  va_start(values, format);
  (void)vsnprintf(note + length, sizeof note - length, format, values);
  va_end(values);
  if (reading->options.note) reading->options.note(note, reading->options.user);
}

int32_t nq_take_size(nq_reading *reading, int32_t otherwise) {
  if (!reading->size_line) return otherwise;
  reading->size_line = 0;
  reading->has_sizes = true;
  return reading->size;
}

bool nq_open_position(nq_reading *reading, int32_t n, uint64_t line, bool from_one) {
  const int32_t stated = (int32_t)reading->options.size;
  if (stated && stated != n && !reading->options.keep_faults)
    return NQ_REFUSE_AT(reading, line, "this board is %d x %d, but `size` is %d", n, n, stated);
  reading->last_n = n;
  if (!NQ_GROW(reading, reading->columns, n, reading->column_capacity)) return false;
  memset(reading->columns, -1, n * sizeof *reading->columns);
  reading->board = (nq_board){.n = n};
  reading->position = (nq_position){.n = n,
                                    .columns = reading->columns,
                                    .board = n <= NQ_MAX_BOARD_N ? &reading->board : NULL,
                                    .line = line,
                                    .from_one = from_one};
  return true;
}

void nq_mark_square(nq_reading *reading, nq_square square, bool blocked) {
  nq_position *position = &reading->position;
  if (NQ_MIN(square.row, square.column) < 0 || NQ_MAX(square.row, square.column) >= position->n) {
    if (!position->has_stray) position->stray = square;
    position->has_stray = 1;
    return;
  }
  if (position->board)
    (blocked ? reading->board.blocked : reading->board.queens)[square.row] |= nq_bit(square.column);
  if (blocked) return;
  if (reading->columns[square.row] < 0) {
    reading->columns[square.row] = square.column;
  } else if (!position->crowded) {
    position->crowded = 1;
    position->extra = square;
  }
}

bool nq_follow_base(nq_reading *reading, int32_t least, int32_t most, int32_t n, uint64_t line) {
  const nq_base shown = least == 0 ? NQ_BASE_0 : most == n ? NQ_BASE_1 : NQ_BASE_AUTO;
  const bool is_on_a_board = least >= 0 && most - (shown == NQ_BASE_1) < n;
  if (shown && is_on_a_board && reading->base_line && reading->base != shown)
    return NQ_REFUSE_AT(reading, line,
                        "this board counts from %d, but line %" PRIu64
                        " was read from %d; give `base` for all of them",
                        shown == NQ_BASE_1, reading->base_line, shown != NQ_BASE_1);
  if (!shown || reading->base) return true;
  reading->base = shown;
  reading->base_line = line;
  if (shown == NQ_BASE_1)
    nq_note(reading, line, "counting from 1, since this board reaches its own size");
  return true;
}

/* Bare numbers that were meant otherwise, such as with 0 for an empty row or with a size in front,
 * nearly always give queens that attack each other. Nobody sets such a board to be completed. */
static bool is_plausible(nq_reading *reading) {
  const nq_position *p = &reading->position;
  if (!p->notation || reading->options.size || !nq_is_to_complete(reading)) return true;
  nq_verdict verdict;
  char fault[NQ_VERDICT_SIZE];
  if ((reading->lines.status = nq_check(p, &verdict)) != NQ_OK) return false;
  return verdict.fault < NQ_FAULT_ROW ||
         NQ_REFUSE_AT(reading, p->line,
                      "read as %s, %s; give `size` if that is meant, or else write a grid",
                      p->notation == NQ_NOTATION_PAIRS ? "each queen's row and column"
                                                       : "the column of each row's queen",
                      nq_verdict_text(&verdict, p->from_one, fault));
}

bool nq_deliver(nq_reading *reading) {
  if (reading->lines.status != NQ_OK || !is_plausible(reading)) return false;
  if (reading->position.notation && !reading->base) {
    reading->base = NQ_BASE_0;
    reading->base_line = reading->position.line;
  }
  reading->boards++;
  if (reading->visit(&reading->position, reading->user)) reading->lines.status = NQ_STOPPED;
  return reading->lines.status == NQ_OK;
}

bool nq_add_square(nq_reading *reading, nq_marked_square square) {
  if (reading->square_count == NQ_MAX_COLUMNS_N)
    return NQ_REFUSE(reading, "a list may have at most %d squares", NQ_MAX_COLUMNS_N);
  if (!NQ_GROW(reading, reading->squares, reading->square_count + 1, reading->square_capacity))
    return false;
  reading->squares[reading->square_count++] = square;
  return true;
}

static int in_reading_order(const void *first, const void *second) {
  const nq_marked_square *a = first;
  const nq_marked_square *b = second;
  if (a->row != b->row) return a->row > b->row ? 1 : -1;
  return (a->column > b->column) - (a->column < b->column);
}

bool nq_deliver_squares(nq_reading *reading, int32_t n, uint64_t line, const int first[2],
                        nq_notation notation) {
  nq_marked_square *const squares = reading->squares;
  const size_t count = reading->square_count;
  reading->square_count = 0;
  for (size_t i = 0; i < count; i++) {
    nq_marked_square *s = &squares[i];
    const int least = first[s->blocked];
    const bool is_off = NQ_MIN(s->row, s->column) < least || NQ_MAX(s->row, s->column) - least >= n;
    if (is_off && (s->blocked || !reading->options.keep_faults))
      return NQ_REFUSE_AT(
          reading, s->line, "[%d, %d] is off the %d x %d board, which counts from %d%s", s->row,
          s->column, n, n, least,
          (size_t)n == count && !reading->options.size ? "; give `size` for another size" : "");
    s->row -= least;
    s->column -= least;
  }
  if (count > 0) qsort(squares, count, sizeof *squares, in_reading_order);
  if (!nq_open_position(reading, n, line, first[0] || reading->options.base == NQ_BASE_1))
    return false;
  reading->position.notation = notation;
  for (size_t i = 0; i < count; i++) {
    const nq_marked_square *s = &squares[i];
    if (i == 0 || in_reading_order(s - 1, s) != 0)
      nq_mark_square(reading, (nq_square){s->row, s->column}, s->blocked);
    else if (s[-1].blocked != s->blocked)
      return NQ_REFUSE_AT(reading, NQ_MAX(s->line, s[-1].line),
                          "[%d, %d] is both blocked and given a queen", s->row + first[1],
                          s->column + first[1]);
  }
  return nq_deliver(reading);
}
