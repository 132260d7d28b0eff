/* Reads text line by line, with any line ends. It is UTF-8, unless a byte order mark says UTF-16.
 */
#ifndef NQ_BOARDS_READER_LINES_H
#define NQ_BOARDS_READER_LINES_H

#include <stdbool.h>
#include <stdio.h>

#include "core/input.h"
#include "core/text.h"
#include "nqueens.h"
#include "platform/printf.h"

/* Start from {0}, with the first three. */
typedef struct {
  const char *name;
  char *message;
  nq_input input;
  enum { NQ_NOT_BEGUN, NQ_UTF_8, NQ_UTF_16_LITTLE, NQ_UTF_16_BIG } encoding;
  char decoded[NQ_INPUT_BLOCK / 2 * 3];
  const char *next, *end; /* the UTF-8 that is not yet used */
  bool after_return;
  nq_status status; /* the first failure; after one, there are no more lines */
  char *text;       /* the line, as nq_fold leaves it, with no line end; the caller frees it */
  size_t capacity;
  uint64_t number;
} nq_lines;

/* False at the end, or after a failure. */
bool nq_lines_next(nq_lines *lines);

/* Sets `status`, and `message` to "NAME:LINE: ...", unless a failure came first. Returns false. */
NQ_PRINTF_LIKE(3) bool nq_lines_fail(nq_lines *lines, uint64_t line, const char *format, ...);

/* As nq_with_room, but a failure sets `status`. `array` is the address of the pointer. */
bool nq_lines_grow(nq_lines *lines, void *array, size_t count, size_t *capacity, size_t size);

/* Turns chess queens, box drawing and what editors put in place of ASCII into ASCII, in place.
 * False if the text is not UTF-8. */
bool nq_fold(char *text);

enum { NQ_QUOTE_SIZE = 64 };

/* The first `most` characters, made safe to show. Returns `quote`. */
const char *nq_quote(const char *text, int most, char quote[NQ_QUOTE_SIZE]);

#endif
