/* Takes labels and brackets off lines. JSON, and what Python and Java print, become plain rows. A
 * JSON library would read only the first, and would hold a whole listing in memory. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "boards/reader/reading.h"

#define OPENERS "[({"
#define CLOSERS "])}"

static bool take_row(nq_reading *reading, const char *text) {
  const nq_tokens t = nq_tokens_of(reading, text);
  return nq_take_row(reading, text, &t);
}

/* JSON may write any character of a row as an escape. */
static void unescape(char *text) {
  static const struct {
    long code;
    char ascii;
  } wide[] = {{0x265b, 'Q'}, {0x2655, 'Q'}, {0xb7, '.'}, {0xd7, 'x'}, {0xa0, ' '}};
  char *to = text;
  while (*text) {
    char digits[5] = "";
    if (text[0] == '\\' && text[1] == 'u') strncat(digits, text + 2, 4);
    long code = strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : 0;
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++)
      if (code == wide[i].code) code = (unsigned char)wide[i].ascii;
    const size_t length = code > 0 && code < 0x80 ? 6 : text[0] == '\\' && text[1] == 't' ? 2 : 1;
    *to++ = (char)(length == 6 ? code : length == 2 ? ' ' : *text);
    text += length;
  }
  *to = '\0';
}

/* Where an item of a list ends. NumPy puts no commas between strings. */
static char *end_of_item(char *item) {
  item += strspn(item, " \t");
  char *quote = *item == '"' || *item == '\'' ? strchr(item + 1, *item) : NULL;
  return quote ? quote + 1 + strspn(quote + 1, " \t") : item + strcspn(item, ",");
}

/* Its items are cells, or else each is a row, and together they are a board. */
static bool take_innermost(nq_reading *reading, char *text) {
  unescape(text);
  char *end = end_of_item(text);
  char after = *end;
  *end = '\0';
  const nq_tokens first = nq_tokens_of(reading, text);
  const bool is_quoted = strpbrk(text, "\"'") != NULL;
  const bool has_rows =
      first.others == 0 ? first.marks > 1 ? after || is_quoted : first.marks && !after
                        : is_quoted && first.longest_word > 3 && first.bits == 0 && first.numbers;
  *end = after;
  if (!has_rows) return take_row(reading, text);
  if (!nq_end_board(reading)) return false;
  for (char *item = text; item[strspn(item, " \t")]; item = end + (after == ',')) {
    end = end_of_item(item);
    after = *end;
    *end = '\0';
    if (!take_row(reading, item)) return false;
    *end = after;
  }
  return nq_end_board(reading);
}

static bool take_bracket(nq_reading *reading, nq_brackets *b, char bracket) {
  const char *opener = strchr(OPENERS, bracket);
  char *text = b->inner;
  const bool was_innermost = b->is_innermost;
  char quote[NQ_QUOTE_SIZE];
  b->length = 0;
  b->is_innermost = opener != NULL;
  if ((opener || !was_innermost) && text[strspn(text, " \t,")])
    return NQ_REFUSE(reading, "expected a bracket, not '%s'; %s",
                     nq_quote(text + strspn(text, " \t,"), 12, quote), NQ_LAYOUTS);
  if (opener && reading->depth == 4) return NQ_REFUSE(reading, "brackets may nest only four deep");
  if (opener) {
    b->closers[reading->depth++] = CLOSERS[opener - OPENERS];
    return true;
  }
  if (bracket != b->closers[reading->depth - 1])
    return NQ_REFUSE(reading, "expected '%c', not '%c'", b->closers[reading->depth - 1], bracket);
  if (was_innermost && !text[strspn(text, " \t")]) {
    if (reading->depth > 1)
      return NQ_REFUSE(reading, "an empty list is no board, and no row of one");
    if (!reading->empty_line) reading->empty_line = reading->lines.number;
  }
  const bool taken = was_innermost ? take_innermost(reading, text) : nq_end_board(reading);
  reading->depth--;
  return taken;
}

/* Whether what follows a label is a board or a row, and not such as a time. */
static bool is_labelled(const nq_reading *reading, const char *rest) {
  const nq_tokens t = nq_tokens_of(reading, rest);
  return (t.words == 0 && t.numbers > 2) || (t.others == 0 && t.marks > 2) ||
         nq_are_chess_squares(rest) ||
         (t.words == 0 && t.numbers == 1 &&
          nq_are_columns(reading, t.first, strspn(t.first, "0123456789")));
}

/* Skips "Solution 1:" or "q =" before a list or a row. Prolog puts ";" before later answers. */
static char *after_label(const nq_reading *reading, char *text) {
  char *first = text + strspn(text, " \t");
  if (*first == ';' && strchr(first, '=')) first += 1 + strspn(first + 1, " \t");
  const bool is_quoted = *first == '"' && first[1] && strchr("[(", first[1]);
  if (!*first || strchr(OPENERS, first[is_quoted])) return *first ? first + is_quoted : text;
  char *numbered = first + (*first == '#');
  const size_t digits = strspn(numbered, "0123456789");
  /* "2. [" and "2) " number a list, but "2. 3." may be floats. */
  if (digits && (strncmp(numbered + digits, ") ", 2) == 0 ||
                 (strncmp(numbered + digits, ". ", 2) == 0 && !strchr(numbered + digits + 1, '.'))))
    return numbered + digits + 1 + strspn(numbered + digits + 1, " ");
  if (!isalnum((unsigned char)*first) && *first != '#') return text;
  /* A label may have signs of its own, as in "N = 6, Qs = [", but not many. */
  char *sign = strpbrk(first, ":=[");
  for (int tried = 0; sign && tried < 8; tried++, sign = strpbrk(sign + 1, ":=[")) {
    if (nq_could_be_board(reading, first, sign - first)) break;
    char *rest = sign + (*sign != '[');
    rest += strspn(rest, " \t");
    if (*sign != '[' && strncmp(rest, "[]", 2) == 0 && !rest[2 + strspn(rest + 2, " .;")])
      return rest;
    char *bracket = *sign == '[' || (*rest && strchr(OPENERS, *rest)) ? rest : NULL;
    const char *item = bracket ? bracket + 1 + strspn(bracket + 1, " ") : NULL;
    if (item && strchr(OPENERS "\"'-.Q0123456789", *item) &&
        (*sign != '[' || (isalpha((unsigned char)*first) && strpbrk(bracket, ", "))))
      return bracket;
    if (*sign != '[' && is_labelled(reading, sign + 1)) return sign + 1;
  }
  return text;
}

/* R labels a matrix's columns as "[,1] [,2]" and its rows as "[1,]". This leaves bare numbers. */
static void unlabel(char *text) {
  const size_t digits = *text == '[' ? strspn(text + 1, "0123456789") : 0;
  const bool is_row = digits && strncmp(text + 1 + digits, ",] ", 3) == 0;
  if (!is_row && strncmp(text, "[,1]", 4) != 0) return;
  for (char *at = text; *at && (!is_row || at < text + digits + 3); at++)
    if (strchr("[,]", *at)) *at = ' ';
}

/* "[Q][ ][ ]" is a row of boxes. */
static bool unbox(char *text) {
  const size_t box = strcspn(text, "]");
  if (*text != '[' || box > 4 || !text[box] || text[box + 1 + (text[box + 1] == ' ')] != '[' ||
      strpbrk(text, ",0123456789"))
    return false;
  for (char *at = text; *at; at++)
    if (*at == '[' || *at == ']') *at = *at == ']' || at == text ? '|' : ' ';
  return true;
}

bool nq_take_line(nq_reading *reading, nq_brackets *b, char *text) {
  if (reading->depth == 0) {
    unlabel(text + strspn(text, " \t"));
    const nq_tokens t = nq_tokens_of(reading, text);
    if (nq_take_table_line(reading, text, &t)) return reading->lines.status == NQ_OK;
    char *const line = text;
    text = after_label(reading, text);
    const bool is_boxed = unbox(text);
    if (!*text || !strchr(OPENERS, *text))
      return text == line && !is_boxed ? nq_take_row(reading, text, &t) : take_row(reading, text);
  }
  size_t lists = 0;
  for (; *text && (reading->depth > 0 || strchr(OPENERS, *text)); text++) {
    const size_t length = strcspn(text, OPENERS CLOSERS);
    if (!NQ_GROW(reading, b->inner, b->length + length + 2, b->capacity)) return false;
    char *end = (char *)memcpy(b->inner + b->length, text, length) + length;
    text += length;
    b->length += length + 1;
    memcpy(end, *text ? "\0" : " ", 2);
    if (!*text) break;
    if (!take_bracket(reading, b, *text)) return false;
    lists += reading->depth == 0;
    if (lists == 2 && reading->size_line == reading->lines.number)
      return NQ_REFUSE(reading,
                       "each number has brackets of its own; write one list, such as [1, 3, 0, 2]");
    if (reading->depth == 0) text += strspn(text + 1, NQ_SEPARATORS ").");
  }
  /* Several lists on one line, such as "(0, 1) (1, 3)", are a board. */
  return (lists < 2 || nq_end_board(reading)) && (!*text || take_row(reading, text));
}
