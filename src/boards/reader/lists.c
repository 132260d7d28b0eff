/* Builds boards from lists of columns, and finds out where their numbers start.
 *
 * A list that has a 0 shows that the numbers start at 0. A list of length n that has an n shows
 * that they start at 1. Until either is seen, lists are held back.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "boards/reader/reading.h"
#include "platform/bits.h"

/* A waiting list is stored as these numbers, and then its columns. CELLS counts all its fields, and
 * FILLED leaves out the empty ones at its end. LENGTH is the board's size, or 0 until that is
 * known. */
enum { CELLS, FILLED, LENGTH, LINE_LOW, LINE_HIGH, COLUMNS };
enum { MOST_WORDS_AWAITING_LENGTH = 1 << 16 };

bool nq_add_cell(nq_reading *reading, int32_t column) {
  nq_lists *lists = &reading->lists;
  if (lists->count >= NQ_MAX_COLUMNS_N + COLUMNS)
    return NQ_REFUSE(reading,
                     lists->sized ? "%d numbers do not show where columns start; give the base"
                                  : "a list may have at most %d columns",
                     NQ_MAX_COLUMNS_N);
  if (!NQ_GROW(reading, lists->words, lists->count + 1, lists->capacity)) return false;
  lists->words[lists->count++] = column;
  return true;
}

static uint64_t line_of(const int32_t *list) {
  return (uint64_t)list[LINE_HIGH] << 31 | (uint64_t)list[LINE_LOW];
}

static bool is_column(int32_t cell) {
  return cell != -1 && cell != NQ_EMPTY_CELL;
}

static bool deliver_sized(nq_reading *reading) {
  nq_lists *lists = &reading->lists;
  const bool from_one = reading->base == NQ_BASE_1;
  for (size_t at = 0; at < lists->sized; at += COLUMNS + lists->words[at + CELLS]) {
    const int32_t *list = lists->words + at;
    if (!nq_open_position(reading, list[LENGTH], line_of(list), from_one)) return false;
    reading->position.notation = NQ_NOTATION_COLUMNS;
    for (int32_t row = 0; row < list[FILLED]; row++)
      if (is_column(list[COLUMNS + row]))
        nq_mark_square(reading, (nq_square){row, list[COLUMNS + row] - from_one}, false);
    if (!nq_deliver(reading)) return false;
  }
  lists->count = lists->sized = 0;
  return true;
}

static bool refuse_column(nq_reading *reading, const int32_t *list, int32_t column) {
  const int n = list[LENGTH];
  const int first = reading->base == NQ_BASE_1;
  if (abs(column) == INT32_MAX)
    return NQ_REFUSE_AT(reading, line_of(list), "a number is far too large for a column");
  return NQ_REFUSE_AT(
      reading, line_of(list),
      "column %d is off the board: a list of %d has columns %d to %d, or -1 for an empty row%s",
      column, n, first, n - 1 + first, n == 1 ? "; if this is a size, its board is missing" : "");
}

/* Whether the columns are a solution, counted from 0 or from 1. */
static bool is_solution(const int32_t *columns, int32_t n) {
  int32_t from_zero[NQ_MAX_BOARD_N];
  bool has_zero = false;
  for (int row = 0; row < n && n <= NQ_MAX_BOARD_N; row++) has_zero |= columns[row] == 0;
  for (int row = 0; row < n && n <= NQ_MAX_BOARD_N; row++)
    from_zero[row] = columns[row] - (!has_zero && columns[row] > 0);
  nq_verdict verdict;
  return n >= 4 && n <= NQ_MAX_BOARD_N &&
         nq_check(&(nq_position){.n = n, .columns = from_zero}, &verdict) == NQ_OK &&
         !verdict.fault;
}

/* Sets the length, which is in doubt if the list ends in empty fields and is whole without them. A
 * list to check may end in one separator, or be as long as a full list beside it. */
static bool find_length(nq_reading *reading, int32_t *list, int32_t least, int32_t most) {
  const int32_t filled = list[FILLED];
  const int32_t shown = reading->lists.shown_length;
  const bool is_whole = least >= 0 && most - (least > 0) < filled;
  const bool is_closed = is_whole && !nq_is_to_complete(reading) &&
                         (shown ? shown == filled : list[CELLS] == filled + 1);
  list[LENGTH] = shown >= filled && shown <= list[CELLS] ? shown : is_closed ? filled : list[CELLS];
  return !is_whole || filled < 4 || is_closed ||
         NQ_REFUSE_AT(reading, line_of(list),
                      "this may be a whole board of %d, or one of %d with empty rows; give `size`",
                      filled, list[CELLS]);
}

static bool check_columns(nq_reading *reading, int32_t *list) {
  const int32_t *const columns = list + COLUMNS;
  int32_t least = INT32_MAX;
  int32_t most = 0;
  bool has_gap = false;
  for (int32_t row = 0; row < list[FILLED]; row++) {
    has_gap |= columns[row] == NQ_EMPTY_CELL;
    if (is_column(columns[row])) least = NQ_MIN(least, columns[row]);
    most = NQ_MAX(most, columns[row]);
  }
  if (!list[LENGTH] && !find_length(reading, list, has_gap ? -1 : least, most)) return false;
  const int32_t n = list[LENGTH];
  const int32_t stated = (int32_t)reading->options.size;
  /* A list of the wrong size must not decide how the right ones are read. */
  if (stated && stated != n) return true;
  if (!stated && reading->boards == 0 && n == list[FILLED] &&
      (columns[0] == 0 || columns[0] == 1) && is_solution(columns + 1, n - 1) &&
      !is_solution(columns, n))
    return NQ_REFUSE_AT(reading, line_of(list),
                        "this may be a board of %d, or a numbered one of %d; give `size`", n,
                        n - 1);
  if (!nq_follow_base(reading, least, most, n, line_of(list))) return false;
  const int first = reading->base == NQ_BASE_1;
  /* A lone number that is off its board was more likely a size. */
  const bool is_kept = reading->options.keep_faults && (n > 1 || stated);
  const int32_t furthest = most >= n + first ? most : least;
  return (least >= first && most < n + first) ||
         (is_kept && most < INT32_MAX && least > -INT32_MAX) ||
         refuse_column(reading, list, furthest);
}

static bool settle_lengths(nq_reading *reading) {
  nq_lists *lists = &reading->lists;
  for (; lists->sized < lists->count;
       lists->sized += COLUMNS + lists->words[lists->sized + CELLS]) {
    if (!check_columns(reading, lists->words + lists->sized)) return false;
  }
  /* A list of one waits too, since it may be the first line of a board that has a line for each
   * row. */
  return reading->base == NQ_BASE_AUTO || reading->last_n == 1 || deliver_sized(reading);
}

bool nq_end_lists(nq_reading *reading) {
  return settle_lengths(reading) && deliver_sized(reading);
}

bool nq_begin_list(nq_reading *reading, uint64_t line) {
  const int32_t head[COLUMNS] = {[LINE_LOW] = (int32_t)(line & INT32_MAX), (int32_t)(line >> 31)};
  reading->lists.open = reading->lists.count;
  for (int i = 0; i < COLUMNS; i++)
    if (!nq_add_cell(reading, head[i])) return false;
  return nq_end_text(reading);
}

/* A list with one number too many may begin with its own number. The first of those must repeat a
 * column, or a solution of the next size could pass for one of this. */
static void drop_own_number(nq_reading *reading, int32_t *list) {
  nq_lists *lists = &reading->lists;
  const int32_t n = (int32_t)reading->options.size;
  const int32_t number = list[COLUMNS];
  if (!n || list[FILLED] != n + 1 || reading->size_line) return;
  bool begins = false;
  for (int32_t row = 1; row <= n; row++) begins |= list[COLUMNS + row] == number;
  begins &= number == 0 || number == 1;
  if (!begins && (!lists->next_number || number != lists->next_number)) return;
  if (!lists->next_number) nq_note(reading, line_of(list), "skipped the number before each list");
  lists->next_number = number + 1;
  memmove(list + COLUMNS, list + COLUMNS + 1, --list[CELLS] * sizeof *list);
  list[FILLED]--;
  lists->count--;
}

bool nq_finish_list(nq_reading *reading) {
  nq_lists *lists = &reading->lists;
  int32_t *list = lists->words + lists->open;
  list[FILLED] = list[CELLS] = (int32_t)(lists->count - lists->open - COLUMNS);
  while (list[FILLED] && list[COLUMNS + list[FILLED] - 1] == NQ_EMPTY_CELL) list[FILLED]--;
  drop_own_number(reading, list);
  if (reading->size_line && (reading->size < list[FILLED] || reading->size > list[CELLS]))
    return NQ_REFUSE_AT(reading, reading->size_line,
                        "the size is %d, but the list below has %d columns", reading->size,
                        list[CELLS]);
  const int32_t stated = (int32_t)reading->options.size;
  const bool fits = stated >= list[FILLED] && stated <= list[CELLS];
  list[LENGTH] = nq_take_size(reading, list[FILLED] == list[CELLS] ? list[CELLS]
                                       : fits                      ? stated
                                                                   : 0);
  if (list[LENGTH]) lists->shown_length = list[LENGTH];
  reading->last_n = list[LENGTH] ? list[LENGTH] : list[CELLS];
  return (!lists->shown_length && lists->count - lists->sized < MOST_WORDS_AWAITING_LENGTH) ||
         settle_lengths(reading);
}

/* Bars only stand between numbers. Other separators leave a cell empty where they meet. */
bool nq_add_list(nq_reading *reading, const char *text, uint64_t line) {
  const char separator = nq_separator_of(text);
  bool is_empty = true;
  bool added = nq_begin_list(reading, line);
  for (int32_t column = 0; added && *text;) {
    if (nq_scan_number(&text, &column)) {
      added = nq_add_cell(reading, column);
      is_empty = false;
    } else if (*text++ == separator && separator != '|') {
      added = !is_empty || nq_add_cell(reading, NQ_EMPTY_CELL);
      is_empty = true;
    }
  }
  return added && (!is_empty || nq_add_cell(reading, NQ_EMPTY_CELL)) && nq_finish_list(reading);
}
