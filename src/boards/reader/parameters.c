/* CSPLib's parameter files for problems 079 and 080, in the Essence' language. */
#include <string.h>

#include "boards/reader/reading.h"
#include "platform/bits.h"

enum { COMMENT = '$' };
enum { SIZE, BLOCKS, INIT, KEYS };

typedef struct {
  nq_reading *reading;
  const char *at;
  int32_t n;
  bool given[KEYS];
} parser;

/* Moves past blanks, line ends and comments. False at the end. */
static bool skip_blanks(parser *p) {
  for (p->at += strspn(p->at, " \t"); !*p->at || *p->at == COMMENT; p->at += strspn(p->at, " \t")) {
    p->at = "";
    if (!nq_lines_next(&p->reading->lines)) return false;
    p->at = p->reading->lines.text;
  }
  return true;
}

static bool expected(const parser *p, const char *what) {
  char quote[NQ_QUOTE_SIZE];
  if (!*p->at) return NQ_REFUSE(p->reading, "expected %s, but the file ends", what);
  return NQ_REFUSE(p->reading, "expected %s, not '%s'", what, nq_quote(p->at, 12, quote));
}

static size_t word_length(const char *text) {
  return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

static bool take(parser *p, const char *token) {
  skip_blanks(p);
  const size_t length = strlen(token);
  if (strncmp(p->at, token, length) != 0) return false;
  if (word_length(token) > 0 && word_length(p->at) != length) return false;
  p->at += length;
  return true;
}

static bool take_number(parser *p, int32_t *number) {
  return skip_blanks(p) && nq_scan_number(&p->at, number);
}

static bool read_squares(parser *p, bool blocked) {
  if (!take(p, "[")) return expected(p, "a list of squares");
  while (!take(p, "]")) {
    nq_marked_square square = {.blocked = blocked, .line = p->reading->lines.number};
    if (!take(p, "[") || !take_number(p, &square.row) || !take(p, ",") ||
        !take_number(p, &square.column) || !(take(p, ","), take(p, "]")))
      return expected(p, "a square such as [1, 2]");
    if (!nq_add_square(p->reading, square)) return false;
    if (!take(p, ",") && *p->at != ']') return expected(p, "',' or ']'");
  }
  return true;
}

static bool read_statement(parser *p) {
  static const char *const names[KEYS] = {"n", "blocks", "init"};
  if (take(p, "language")) return p->at = "", true;
  if (!take(p, "letting")) return expected(p, "'letting'");
  int key = 0;
  while (key < KEYS && !take(p, names[key])) key++;
  char quote[NQ_QUOTE_SIZE];
  if (key == KEYS)
    return NQ_REFUSE(p->reading, "unsupported key '%s'; the keys are n, blocks and init",
                     nq_quote(p->at, (int)NQ_MIN(word_length(p->at), 40), quote));
  if (p->given[key]) return NQ_REFUSE(p->reading, "%s is given twice", names[key]);
  p->given[key] = true;
  if (!take(p, "=") && !take(p, "be")) return expected(p, "'='");
  if (key != SIZE) return read_squares(p, key == BLOCKS);
  return (take_number(p, &p->n) && p->n >= 1 && p->n <= NQ_MAX_COLUMNS_N) ||
         NQ_REFUSE(p->reading, "n must be a whole number from 1 to %d", NQ_MAX_COLUMNS_N);
}

bool nq_read_parameters(nq_reading *reading) {
  const uint64_t line = reading->lines.number;
  parser p = {.reading = reading, .at = reading->lines.text};
  while (skip_blanks(&p))
    if (!read_statement(&p)) return false;
  if (reading->lines.status != NQ_OK) return false;
  if (!p.given[SIZE]) return NQ_REFUSE(reading, "the size is missing; add 'letting n = ...'");
  /* `init` counts from 0, and `blocks` from 1. */
  return nq_deliver_squares(reading, p.n, line, (int[]){0, 1}, NQ_NOTATION_OTHER);
}
