#include "boards/reading.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/bits.h"

bool nq_deliver(nq_reading *reading, const nq_position *position) {
  reading->boards++;
  if (reading->visit(position, reading->user)) reading->lines.status = NQ_STOPPED;
  return reading->lines.status == NQ_OK;
}

void nq_note(const nq_reading *reading, uint64_t line, const char *text) {
  if (!reading->options.note) return;
  char note[NQ_MESSAGE_SIZE];
  (void)snprintf(note, sizeof note, "%.400s:%" PRIu64 ": %s", reading->lines.name, line, text);
  reading->options.note(note, reading->options.user);
}

char nq_peek(nq_reading *reading, char comment) {
  for (;;) {
    reading->at += strspn(reading->at, " \t");
    if (*reading->at != '\0' && *reading->at != comment) return *reading->at;
    reading->at = "";
    if (!nq_lines_next(&reading->lines)) return '\0';
    reading->at = reading->lines.text;
  }
}

bool nq_refuse_unexpected(nq_reading *reading, const char *what) {
  char quote[NQ_QUOTE_SIZE];
  if (*reading->at == '\0') return NQ_REFUSE(reading, "expected %s, but the file ends", what);
  return NQ_REFUSE(reading, "expected %s, not '%s'", what, nq_quote(reading->at, 12, quote));
}

bool nq_scan_number(const char **text, int32_t *number) {
  const bool negative = **text == '-';
  const char *at = *text + negative;
  if (!nq_is_digit(*at)) return false;
  int64_t value = 0;
  for (; nq_is_digit(*at); at++) value = NQ_MIN(value * 10 + (*at - '0'), INT32_MAX);
  /* "1-3" is not two numbers. */
  if (*at == '-') return false;
  *number = (int32_t)(negative ? -value : value);
  *text = at;
  return true;
}

static bool is_separator(char c) {
  return c == ' ' || c == ',' || c == '\t' || c == ';' || c == '|' || c == '"';
}

const char *nq_skip_separators(const char *text) {
  while (is_separator(*text)) text++;
  return text;
}

bool nq_refuse_empty_cells(nq_reading *reading, const char *text) {
  /* A tab counts only where tabs alone part the cells. Elsewhere it is an indent or padding. */
  const char *first = nq_skip_separators(text);
  const char *tab = strchr(first, '\t');
  const char *parting = strpbrk(text, ",;") ? ",;" : tab && *nq_skip_separators(tab) ? "\t" : NULL;
  for (bool filled = false; parting && *text; text++) {
    if (!is_separator(*text)) {
      filled = *text != '[' && *text != '(';
    } else if (strchr(parting, *text)) {
      if (!filled && !strchr("])", *nq_skip_separators(text)))
        return NQ_REFUSE(reading,
                         "a cell is empty; write . for a free square, or -1 for an empty row");
      if (!filled) break;
      filled = false;
    }
  }
  return true;
}
