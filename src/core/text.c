#include "core/text.h"

#include <stdbool.h>
#include <string.h>

#include "nqueens.h"

size_t nq_next_character(const char *text, uint32_t *code) {
  const unsigned char *bytes = (const unsigned char *)text;
  *code = bytes[0];
  const size_t size = *code < 0xc2 || *code > 0xf4 ? 1 : *code < 0xe0 ? 2 : *code < 0xf0 ? 3 : 4;
  uint32_t value = *code & (0xffU >> size >> 1);
  for (size_t i = 1; i < size; i++) {
    if (bytes[i] >> 6 != 2) return 1;
    value = value << 6 | (bytes[i] & 0x3f);
  }
  if (size > 1) *code = value;
  return size;
}

/* Controls, line separators, and whatever reorders the text after it. */
static bool is_harmful(uint32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

char *nq_make_printable(char *text) {
  char *to = text;
  for (const char *from = text; from && *from;) {
    uint32_t code = 0;
    const size_t size = nq_next_character(from, &code);
    if (is_harmful(code))
      *to++ = '?';
    else
      to = (char *)memmove(to, from, size) + size;
    from += size;
  }
  if (to) *to = '\0';
  return text;
}
