/* Builds boards from lists of columns, and finds out where the columns start.
 *
 * A 0 means that they start at 0. An n before any 0 means that they start at 1: were a 0 to follow,
 * one of the two would be off the board either way. So only lists with neither have to wait.
 */
#include <inttypes.h>
#include <string.h>

#include "boards/reading.h"
#include "core/bits.h"
#include "core/room.h"

enum { LENGTH, LINE_LOW, LINE_HIGH, COLUMNS };

static bool push(nq_reading *reading, int32_t word) {
  nq_lists *lists = &reading->lists;
  if (lists->count >= NQ_MAX_COLUMNS_N + COLUMNS)
    return NQ_REFUSE(reading,
                     lists->open ? "%d numbers do not show where columns start; give the base"
                                 : "a list may have at most %d columns",
                     NQ_MAX_COLUMNS_N);
  int32_t *words = nq_with_room(lists->words, lists->count + 1, &lists->capacity, sizeof word);
  if (!words) return nq_lines_out_of_memory(&reading->lines);
  lists->words = words;
  words[lists->count++] = word;
  return true;
}

bool nq_list_begin(nq_reading *reading, uint64_t line) {
  reading->lists.open = reading->lists.count;
  return push(reading, 0) && push(reading, (int32_t)(line & INT32_MAX)) &&
         push(reading, (int32_t)(line >> 31));
}

bool nq_list_add(nq_reading *reading, int32_t column) {
  return push(reading, column);
}

static uint64_t line_of(const int32_t *list) {
  return (uint64_t)list[LINE_HIGH] << 31 | (uint64_t)list[LINE_LOW];
}

static bool deliver(nq_reading *reading, int32_t *list) {
  nq_board board = {.n = list[LENGTH]};
  int32_t *columns = list + COLUMNS;
  const nq_position position = {.n = board.n,
                                .columns = columns,
                                .board = board.n <= NQ_MAX_BOARD_N ? &board : NULL,
                                .line = line_of(list),
                                .from_one = reading->lists.base == NQ_BASE_1};
  for (int row = 0; row < board.n; row++) {
    if (columns[row] < 0) continue;
    columns[row] -= position.from_one;
    if (position.board) board.queens[row] = nq_bit(columns[row]);
  }
  return nq_deliver(reading, &position);
}

bool nq_lists_finish(nq_reading *reading) {
  nq_lists *lists = &reading->lists;
  for (size_t at = 0; at < lists->count; at += COLUMNS + lists->words[at + LENGTH])
    if (!deliver(reading, lists->words + at)) return false;
  lists->count = 0;
  return true;
}

static void detect_base(nq_lists *lists, const int32_t *list) {
  for (int row = 0; row < list[LENGTH] && lists->base != NQ_BASE_0; row++) {
    if (list[COLUMNS + row] == 0) lists->base = NQ_BASE_0;
    if (list[COLUMNS + row] == list[LENGTH]) lists->base = NQ_BASE_1;
  }
  if (lists->base) lists->base_line = line_of(list);
}

static bool refuse_column(nq_reading *reading, const int32_t *list, int32_t column) {
  const nq_lists *lists = &reading->lists;
  const int n = list[LENGTH];
  const int first = lists->base == NQ_BASE_1;
  if (column == INT32_MAX || column == -INT32_MAX)
    return nq_lines_fail(&reading->lines, line_of(list), "a number is far too large for a column");
  if ((column == 0 || column == n) && lists->base_line && lists->base_line != line_of(list))
    return nq_lines_fail(&reading->lines, line_of(list),
                         "column %d is off the board, since line %" PRIu64 " counts from %d",
                         column, lists->base_line, first);
  return nq_lines_fail(&reading->lines, line_of(list),
                       "column %d is off the board: a list of %d has columns %d to %d, or -1 for "
                       "an empty row%s",
                       column, n, first, n - 1 + first,
                       n == 1 ? "; if this is a size, its grid is missing" : "");
}

bool nq_list_end(nq_reading *reading) {
  nq_lists *lists = &reading->lists;
  int32_t *list = lists->words + lists->open;
  const int n = list[LENGTH] = (int32_t)(lists->count - lists->open - COLUMNS);
  const bool undecided = lists->base == NQ_BASE_AUTO;
  if (undecided) detect_base(lists, list);
  const int first = lists->base == NQ_BASE_1;
  for (const int32_t *column = list + COLUMNS; column < list + COLUMNS + n; column++)
    if (*column != -1 && (*column < first || *column >= n + first))
      return refuse_column(reading, list, *column);
  if (undecided && first)
    nq_note(reading, lists->base_line, "counting from 1, since this list holds its own length");
  return lists->base == NQ_BASE_AUTO || nq_lists_finish(reading);
}
