/* Characters of UTF-8. */
#ifndef NQ_CORE_TEXT_H
#define NQ_CORE_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* Sets *code, and returns the bytes of the first character. A byte that begins no sequence stands
 * alone, and is its own code. */
size_t nq_next_character(const char *text, uint32_t *code);

static inline size_t nq_character_size(const char *text) {
  return *text & 0x80 ? nq_next_character(text, &(uint32_t){0}) : 1;
}

#endif
