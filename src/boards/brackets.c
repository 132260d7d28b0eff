/* Takes labels and brackets off lines. JSON, and what Python and Java print, become plain rows. A
 * JSON library would read only the first, and would hold a whole listing in memory. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "boards/reading.h"

#define OPENERS "[({"
#define CLOSERS "])}"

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
  if (!has_rows) return nq_take_row(reading, text);
  if (!nq_end_board(reading)) return false;
  for (char *item = text; item[strspn(item, " \t")]; item = end + (after == ',')) {
    end = end_of_item(item);
    after = *end;
    *end = '\0';
    if (!nq_take_row(reading, item)) return false;
    *end = after;
  }
  return nq_end_board(reading);
}

static bool take_bracket(nq_reading *reading, char bracket) {
  const char *opener = strchr(OPENERS, bracket);
  char *text = reading->inner;
  const bool was_innermost = reading->is_innermost;
  char quote[NQ_QUOTE_SIZE];
  reading->inner_length = 0;
  reading->is_innermost = opener != NULL;
  if ((opener || !was_innermost) && text[strspn(text, " \t,")])
    return NQ_REFUSE(reading, "expected a bracket, not '%s'; %s",
                     nq_quote(text + strspn(text, " \t,"), 12, quote), NQ_LAYOUTS);
  if (opener && reading->depth == 4) return NQ_REFUSE(reading, "brackets may nest only four deep");
  if (opener) {
    reading->closers[reading->depth++] = CLOSERS[opener - OPENERS];
    return true;
  }
  if (bracket != reading->closers[reading->depth - 1])
    return NQ_REFUSE(reading, "expected '%c', not '%c'", reading->closers[reading->depth - 1],
                     bracket);
  const bool taken = was_innermost ? take_innermost(reading, text) : nq_end_board(reading);
  reading->depth--;
  return taken;
}

/* Skips "Solution 1:" or "q =" before a list or a row. */
static char *after_label(const nq_reading *reading, char *text) {
  char *first = text + strspn(text, " \t");
  const bool is_quoted = *first == '"' && first[1] && strchr("[(", first[1]);
  if (!*first || strchr(OPENERS, first[is_quoted])) return *first ? first + is_quoted : text;
  char *numbered = first + (*first == '#');
  const size_t digits = strspn(numbered, "0123456789");
  /* "2. [" and "2) " number a list, but "2. 3." may be floats. */
  if (digits && (strncmp(numbered + digits, ") ", 2) == 0 ||
                 (strncmp(numbered + digits, ". ", 2) == 0 && !strchr(numbered + digits + 1, '.'))))
    return numbered + digits + 1 + strspn(numbered + digits + 1, " ");
  char *sign = strpbrk(first, ":=[");
  while (sign && strncmp(sign, "[]", 2) == 0) sign = strpbrk(sign + 2, ":=[");
  if (!sign || (!isalnum((unsigned char)*first) && *first != '#')) return text;
  char *rest = sign + (*sign != '[');
  char *bracket = strpbrk(rest, OPENERS);
  if (bracket && strchr(OPENERS "\"'-.Q0123456789", bracket[1 + strspn(bracket + 1, " ")]) &&
      (*sign == '[' ? isalpha((unsigned char)*first) && strpbrk(bracket, ", ")
                    : bracket == rest + strspn(rest, " \t")))
    return bracket;
  const nq_tokens t = nq_tokens_of(reading, rest);
  return (t.words == 0 && t.numbers > 2) || (t.others == 0 && t.marks > 2) ? rest : text;
}

/* "[Q][ ][ ]" is a row of boxes. */
static void unbox(char *text) {
  const size_t box = strcspn(text, "]");
  if (*text != '[' || box > 4 || !text[box] || text[box + 1 + (text[box + 1] == ' ')] != '[' ||
      strpbrk(text, ",0123456789"))
    return;
  for (char *at = text; *at; at++)
    if (*at == '[' || *at == ']') *at = *at == ']' || at == text ? '|' : ' ';
}

bool nq_take_line(nq_reading *reading, char *text) {
  if (reading->depth == 0) {
    text = after_label(reading, text);
    unbox(text);
    if (!*text || !strchr(OPENERS, *text)) return nq_take_row(reading, text);
  }
  size_t lists = 0;
  for (; *text && (reading->depth > 0 || strchr(OPENERS, *text)); text++) {
    const size_t length = strcspn(text, OPENERS CLOSERS);
    if (!NQ_GROW(reading, reading->inner, reading->inner_length + length + 2,
                 reading->inner_capacity))
      return false;
    char *end = (char *)memcpy(reading->inner + reading->inner_length, text, length) + length;
    text += length;
    reading->inner_length += length + 1;
    memcpy(end, *text ? "\0" : " ", 2);
    if (!*text) break;
    if (!take_bracket(reading, *text)) return false;
    lists += reading->depth == 0;
    if (reading->depth == 0) text += strspn(text + 1, NQ_SEPARATORS ").");
  }
  /* Several lists on one line, such as "(0, 1) (1, 3)", are a board. */
  return (lists < 2 || nq_end_board(reading)) && (!*text || nq_take_row(reading, text));
}
