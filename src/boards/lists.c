/* Builds boards from lists of columns or of squares, and finds out where their numbers start.
 *
 * A 0 means that they start at 0. An n before any 0 means that they start at 1: were a 0 to follow,
 * one of the two would be off the board either way. So only lists with neither have to wait.
 */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "boards/reading.h"
#include "core/bits.h"

/* The words of a list. FILLED of its CELLS lead up to its last number. LENGTH is 0 until known. */
enum { CELLS, FILLED, LENGTH, LINE_LOW, LINE_HIGH, COLUMNS };
/* An empty cell, until the length is known. */
enum { EMPTY = INT32_MIN, MOST_WORDS_AWAITING_LENGTH = 1 << 16 };

static bool push(nq_reading *reading, int32_t word) {
  nq_lists *lists = &reading->lists;
  if (lists->count >= NQ_MAX_COLUMNS_N + COLUMNS)
    return NQ_REFUSE(reading,
                     lists->sized ? "%d numbers do not show where columns start; give the base"
                                  : "a list may have at most %d columns",
                     NQ_MAX_COLUMNS_N);
  if (!NQ_GROW(reading, lists->words, lists->count + 1, lists->capacity)) return false;
  lists->words[lists->count++] = word;
  return true;
}

static uint64_t line_of(const int32_t *list) {
  return (uint64_t)list[LINE_HIGH] << 31 | (uint64_t)list[LINE_LOW];
}

static bool deliver_sized(nq_reading *reading) {
  nq_lists *lists = &reading->lists;
  const bool from_one = lists->base == NQ_BASE_1;
  for (size_t at = 0; at < lists->sized; at += COLUMNS + lists->words[at + CELLS]) {
    const int32_t *list = lists->words + at;
    if (!nq_open_position(reading, list[LENGTH], line_of(list), from_one)) return false;
    for (int32_t row = 0; row < list[FILLED]; row++)
      if (list[COLUMNS + row] >= 0)
        nq_mark_square(reading, (nq_square){row, list[COLUMNS + row] - from_one}, false);
    if (!nq_deliver(reading)) return false;
  }
  lists->count = lists->sized = 0;
  return true;
}

static bool refuse_column(nq_reading *reading, const int32_t *list, int32_t column) {
  const nq_lists *lists = &reading->lists;
  const int n = list[LENGTH];
  const int first = lists->base == NQ_BASE_1;
  if (column == INT32_MAX || column == -INT32_MAX)
    return NQ_REFUSE_AT(reading, line_of(list), "a number is far too large for a column");
  if ((column == 0 || column == n) && lists->base_line && lists->base_line != line_of(list))
    return NQ_REFUSE_AT(reading, line_of(list),
                        "column %d is off the board, since line %" PRIu64 " counts from %d", column,
                        lists->base_line, first);
  return NQ_REFUSE_AT(
      reading, line_of(list),
      "column %d is off the board: a list of %d has columns %d to %d, or -1 for an empty row%s",
      column, n, first, n - 1 + first, n == 1 ? "; if this is a size, its board is missing" : "");
}

static bool check_columns(nq_reading *reading, const int32_t *list) {
  nq_lists *lists = &reading->lists;
  const int32_t *const end = list + COLUMNS + list[FILLED];
  const bool undecided = lists->base == NQ_BASE_AUTO;
  for (const int32_t *column = list + COLUMNS;
       undecided && column < end && lists->base != NQ_BASE_0; column++)
    if (*column == 0 || *column == list[LENGTH]) lists->base = *column ? NQ_BASE_1 : NQ_BASE_0;
  if (undecided && lists->base) lists->base_line = line_of(list);
  const int first = lists->base == NQ_BASE_1;
  for (const int32_t *column = list + COLUMNS; column < end; column++)
    if (*column != -1 && *column != EMPTY && (*column < first || *column >= list[LENGTH] + first))
      return refuse_column(reading, list, *column);
  if (undecided && first)
    nq_note(reading, lists->base_line, "counting from 1, since this list holds its own length");
  return true;
}

/* A separator after the last number may only close a list that is whole without the empty cells. */
static int32_t length_of(const int32_t *list, int32_t shown) {
  const int32_t filled = list[FILLED];
  if (shown >= filled && shown <= list[CELLS]) return shown;
  int32_t least = INT32_MAX;
  int32_t most = 0;
  for (const int32_t *column = list + COLUMNS; column < list + COLUMNS + filled; column++) {
    if (*column != -1) least = NQ_MIN(least, *column);
    most = NQ_MAX(most, *column);
  }
  const bool is_whole = least >= 0 && most - (least > 0) < filled;
  return is_whole && (filled >= 4 || list[CELLS] == filled + 1) ? filled : list[CELLS];
}

static bool settle_lengths(nq_reading *reading) {
  nq_lists *lists = &reading->lists;
  for (; lists->sized < lists->count;
       lists->sized += COLUMNS + lists->words[lists->sized + CELLS]) {
    int32_t *list = lists->words + lists->sized;
    if (!list[LENGTH]) list[LENGTH] = length_of(list, lists->shown_length);
    if (!check_columns(reading, list)) return false;
  }
  return lists->base == NQ_BASE_AUTO || deliver_sized(reading);
}

bool nq_end_lists(nq_reading *reading) {
  return settle_lengths(reading) && deliver_sized(reading);
}

/* Bars only stand between numbers. Other separators leave a cell empty where they meet. */
static bool push_cells(nq_reading *reading, const char *text, size_t *filled) {
  const char separator = nq_separator_of(text);
  bool is_empty = true;
  bool pushed = true;
  for (int32_t column = 0; pushed && *text;) {
    if (nq_scan_number(&text, &column)) {
      pushed = push(reading, column);
      *filled = reading->lists.count;
      is_empty = false;
    } else if (*text++ == separator && separator != '|') {
      pushed = !is_empty || push(reading, EMPTY);
      is_empty = true;
    }
  }
  return pushed && (!is_empty || push(reading, EMPTY));
}

bool nq_add_list(nq_reading *reading, const char *text, uint64_t line) {
  nq_lists *lists = &reading->lists;
  const size_t start = lists->count;
  const int32_t head[COLUMNS] = {[LINE_LOW] = (int32_t)(line & INT32_MAX), (int32_t)(line >> 31)};
  size_t filled = 0;
  for (int i = 0; i < COLUMNS; i++)
    if (!push(reading, head[i])) return false;
  if (!nq_end_text(reading) || !push_cells(reading, text, &filled)) return false;
  int32_t *list = lists->words + start;
  list[CELLS] = (int32_t)(lists->count - start - COLUMNS);
  list[FILLED] = (int32_t)(filled - start - COLUMNS);
  if (list[FILLED] == list[CELLS]) list[LENGTH] = list[CELLS];
  if (reading->size_line && (reading->size < list[FILLED] || reading->size > list[CELLS]))
    return NQ_REFUSE_AT(reading, reading->size_line,
                        "the size is %d, but the list below has %d columns", reading->size,
                        list[CELLS]);
  if (reading->size_line) list[LENGTH] = reading->size;
  reading->size_line = 0;
  if (list[LENGTH]) lists->shown_length = list[LENGTH];
  return (!lists->shown_length && lists->count - lists->sized < MOST_WORDS_AWAITING_LENGTH) ||
         settle_lengths(reading);
}

/* Each pair is a square, unless all could be boards of 2 x 2. */
bool nq_end_pairs(nq_reading *reading) {
  const size_t count = reading->square_count;
  const nq_marked_square *pairs = reading->squares;
  if (count == 0) return true;
  if (count == 1 && !reading->size_line && pairs->row == pairs->column && pairs->row > 2) {
    /* "8 8" is a height and a width. */
    reading->size = pairs->row;
    reading->size_line = pairs->line;
    reading->square_count = 0;
    return true;
  }
  int32_t least = INT32_MAX;
  int32_t most = 0;
  for (size_t i = 0; i < count; i++) {
    least = NQ_MIN(least, NQ_MIN(pairs[i].row, pairs[i].column));
    most = NQ_MAX(most, NQ_MAX(pairs[i].row, pairs[i].column));
  }
  const int32_t n = reading->size_line ? reading->size : (int32_t)count;
  if (least < 0 || (most <= 2 && n <= 2) || (count == 1 && !reading->size_line)) {
    reading->square_count = 0;
    for (size_t i = 0; i < count; i++) {
      char text[32];
      (void)snprintf(text, sizeof text, "%d %d", pairs[i].row, pairs[i].column);
      if (!nq_add_list(reading, text, pairs[i].line)) return false;
    }
    return true;
  }
  if (n < 1 || n > NQ_MAX_COLUMNS_N)
    return NQ_REFUSE_AT(reading, reading->size_line, "a size must be from 1 to %d",
                        NQ_MAX_COLUMNS_N);
  reading->size_line = 0;
  const int first =
      reading->options.base ? reading->options.base == NQ_BASE_1 : least > 0 && most == n;
  if (first && !reading->options.base)
    nq_note(reading, pairs->line, "counting from 1, since these squares reach their own size");
  return nq_end_text(reading) && nq_end_lists(reading) &&
         nq_deliver_squares(reading, n, pairs->line, (int[]){first, first});
}
