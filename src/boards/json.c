/* Boards as JSON arrays of rows or of columns. A JSON library would hold a whole listing in memory,
 * and could not name the line of a bad board. */
#include <string.h>

#include "boards/reading.h"

static bool read_escape(const char **from, char **to) {
  static const char digits[] = "0123456789abcdef";
  const char kind = *(*from)++;
  if (kind == 't') *(*to)++ = '\t';
  if (kind != 'u') return kind == 't';
  uint32_t character = 0;
  for (int i = 0; i < 4; i++, ++*from) {
    const char *digit = **from >= '0' ? strchr(digits, **from | 0x20) : NULL;
    if (!digit) return false;
    character = character * 16 + (uint32_t)(digit - digits);
  }
  *to += nq_fold(character, *to);
  return character != 0;
}

/* Unescapes the string where it stands, which never makes it longer. */
static bool read_row(nq_reading *reading) {
  if (*reading->at != '"') return nq_refuse_unexpected(reading, "a row in quotes");
  char *const row = reading->lines.text + (reading->at - reading->lines.text);
  char *to = row;
  const char *from = row + 1;
  for (char c = *from++; c != '"'; c = *from++) {
    if (c == '\0') return NQ_REFUSE(reading, "a row lacks its closing quote");
    if (c != '\\')
      *to++ = c;
    else if (!read_escape(&from, &to))
      return NQ_REFUSE(reading, "a row has an escape that stands for no cell");
  }
  *to = '\0';
  reading->at = from;
  return nq_grid_add_row(reading, row);
}

static bool read_column(nq_reading *reading) {
  int32_t column = 0;
  return nq_scan_number(&reading->at, &column) ? nq_list_add(reading, column)
                                               : nq_refuse_unexpected(reading, "a column");
}

/* From just inside an array's bracket to just past its end. A comma may follow the last item. */
static bool read_items(nq_reading *reading, bool (*read_item)(nq_reading *)) {
  while (nq_peek(reading, '\0') != ']') {
    if (!read_item(reading)) return false;
    const char next = nq_peek(reading, '\0');
    if (next != ',' && next != ']') return nq_refuse_unexpected(reading, "',' or ']'");
    reading->at += next == ',';
  }
  reading->at++;
  return true;
}

static bool read_board_items(nq_reading *reading) {
  const char first = nq_peek(reading, '\0');
  if (first == '[') return NQ_REFUSE(reading, "arrays may nest only two deep: boards, then rows");
  if (first == ']') return NQ_REFUSE(reading, "a board needs at least one row");
  const bool is_grid = first == '"';
  if (is_grid ? reading->lists.count > 0 : first != '-' && !nq_is_digit(first))
    return nq_refuse_unexpected(reading, is_grid ? "columns, as above" : "a row or a column");
  if (is_grid) return read_items(reading, read_row) && nq_grid_end(reading);
  return nq_list_begin(reading, reading->lines.number) && read_items(reading, read_column) &&
         nq_list_end(reading);
}

static bool open_array(nq_reading *reading) {
  if (*reading->at != '[') return nq_refuse_unexpected(reading, "an array");
  reading->at++;
  return true;
}

static bool read_board(nq_reading *reading) {
  return open_array(reading) && read_board_items(reading);
}

bool nq_read_json(nq_reading *reading) {
  while (nq_peek(reading, '\0')) {
    if (!open_array(reading)) return false;
    const char first = nq_peek(reading, '\0');
    if (!(first == '[' || first == ']' ? read_items(reading, read_board)
                                       : read_board_items(reading)))
      return false;
  }
  return reading->lines.status == NQ_OK;
}
