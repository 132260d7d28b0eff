/* Cuts a line into its fields, which the reader calls cells, and tells what kind each is. */
#include <string.h>
#include <strings.h>

#include "boards/reader/reading.h"
#include "platform/bits.h"

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/* A tab counts only where no space stands between cells. Elsewhere it is an indent or padding. */
char nq_separator_of(const char *text) {
  for (const char *kind = ",;|"; *kind; kind++)
    if (strchr(text, *kind)) return *kind;
  const char *space = strchr(text + strspn(text, " \t"), ' ');
  return strchr(text, '\t') && (!space || !space[strspn(space, " \t")]) ? '\t' : '\0';
}

char nq_mark_at(const nq_reading *reading, const char *text) {
  static const char *const usual[] = {"._-", "Qq", "*xX#"};
  for (int i = 0; i < 3 && *text; i++) {
    const char *own = reading->marks[i];
    if (*own ? strncmp(text, own, nq_character_size(text)) == 0 : strchr(usual[i], *text) != NULL)
      return ".Q*"[i];
  }
  return '\0';
}

bool nq_scan_number(const char **text, int32_t *number) {
  const bool negative = **text == '-';
  const char *at = *text + negative;
  if (!is_digit(*at)) return false;
  /* Its digits, and the power of ten that they are to be multiplied by. */
  int64_t value = 0;
  int power = 0;
  for (; is_digit(*at); at++) value = NQ_MIN(value * 10 + (*at - '0'), INT32_MAX);
  const bool has_point = *at == '.';
  for (at += has_point; has_point && is_digit(*at); at++) {
    if (*at == '0' && !is_digit(at[strspn(at, "0")]))
      at += strspn(at, "0") - 1;
    else if (--power > -10)
      value = value * 10 + (*at - '0');
  }
  if ((*at == 'e' || *at == 'E') && at[1] == '+' && at[2] == '0' && is_digit(at[3])) {
    power += at[3] - '0';
    at += 4;
  }
  for (; power > 0; power--) value = NQ_MIN(value, INT32_MAX) * 10;
  if (power < 0 || (*at && !strchr(NQ_SEPARATORS "]$", *at))) return false;
  *number = (int32_t)((negative ? -1 : 1) * NQ_MIN(value, INT32_MAX));
  *text = at;
  return true;
}

static void count_word(nq_tokens *t, const char *word, size_t length) {
  const size_t index = t->numbers + t->words;
  int32_t number = 0;
  const char *end = word;
  if (nq_scan_number(&end, &number) && end == word + length) {
    t->ascends &= index == 0 ? number == 0 || number == 1 : number - 1 == t->last_number;
    t->bits += number == 0 || number == 1;
    t->last_number = number;
    t->numbers++;
    return;
  }
  t->ascends &= length == 1 && (size_t)((*word | 0x20) - 'a') == index;
  t->bits += (length == 4 && strncasecmp(word, "true", 4) == 0) ||
             (length == 5 && strncasecmp(word, "false", 5) == 0);
  if (t->words++ == 0) t->first_word = word;
}

nq_tokens nq_tokens_of(const nq_reading *reading, const char *text) {
  nq_tokens t = {.ascends = true,
                 .fields = 1,
                 .separator = nq_separator_of(text),
                 .first = text + strspn(text, NQ_SEPARATORS)};
  for (const char *at = text; t.separator && (at = strchr(at, t.separator)); at++) t.fields++;
  while (*(text += strspn(text, NQ_SEPARATORS))) {
    const char *end = text + strcspn(text, NQ_SEPARATORS);
    count_word(&t, text, end - text);
    const size_t before = t.marks + t.others;
    for (; text < end; text += nq_character_size(text)) {
      if (nq_mark_at(reading, text))
        t.marks++;
      else if (t.others++ == 0)
        t.first_other = text;
    }
    t.longest_word = NQ_MAX(t.longest_word, t.marks + t.others - before);
  }
  t.ascends &= t.numbers + t.words > 2;
  return t;
}

bool nq_scan_chess_square(const char **text, nq_square *square) {
  const char *at = *text + strspn(*text, NQ_SEPARATORS);
  const int file = (*at | 0x20) - 'a';
  if (file < 0 || file >= 26 || !is_digit(at[1])) return false;
  *square = (nq_square){at[1] - '0', file};
  at += 2;
  if (is_digit(*at)) square->row = 10 * square->row + *at++ - '0';
  *text = at;
  return true;
}

/* "q1,q2,q3" is the header of a table. */
bool nq_are_chess_squares(const char *text) {
  size_t count = 0;
  bool is_header = true;
  for (nq_square square, last = {0}; nq_scan_chess_square(&text, &square); last = square)
    is_header &=
        count++ ? square.column == last.column && square.row == last.row + 1 : square.row < 2;
  return count > 1 && !is_header && !text[strspn(text, NQ_SEPARATORS)];
}

bool nq_are_columns(const nq_reading *reading, const char *digits, size_t length) {
  if (length < NQ_LEAST_DIGITS || length > NQ_MOST_DIGITS) return false;
  const size_t known = reading->options.size ? reading->options.size : (size_t)reading->last_n;
  uint64_t used = 0;
  for (size_t i = 0; i < length; i++) used |= nq_bit(digits[i] - '0');
  if (used >> (used & 1 ? length : length + 1)) return false;
  /* A wrong board may repeat a column, and "1234" is more often a seed. */
  return known ? length == known
               : (size_t)nq_popcount(used) + 1 >= length && strncmp(digits, "1234", 4) != 0;
}
