/* Reads text line by line, however it was saved: UTF-8, UTF-16 or Latin-1, with any line ends. */
#ifndef NQ_BOARDS_READER_LINES_H
#define NQ_BOARDS_READER_LINES_H

#include <stdbool.h>
#include <stdio.h>

#include "nqueens.h"
#include "platform/printf.h"
#include "platform/text.h"

/* Start from {0}, with either `file`, or the whole text from `next` to `end`. */
typedef struct {
  const char *name;
  char *message;
  FILE *file;
  const char *next, *end; /* the bytes that are read and not yet used */
  char *block;
  nq_utf_16_decoder *utf_16; /* NULL for other text */
  bool after_return;
  nq_status status; /* the first failure; after one, there are no more lines */
  char *text;       /* the line, as nq_fold leaves it, with no line end */
  size_t capacity;
  uint64_t number;
} nq_lines;

/* False at the end, or after a failure. */
bool nq_lines_next(nq_lines *lines);
void nq_lines_free(nq_lines *lines);

/* Sets `status`, and `message` to "NAME:LINE: ...", unless a failure came first. Returns false. */
NQ_PRINTF_LIKE(3) bool nq_lines_fail(nq_lines *lines, uint64_t line, const char *format, ...);

/* As nq_with_room, but a failure sets `status`. `array` is the address of the pointer. */
bool nq_lines_grow(nq_lines *lines, void *array, size_t count, size_t *capacity, size_t size);

/* The bytes of the first character. One that begins no sequence of UTF-8 stands alone. */
size_t nq_character_size(const char *text);

/* Turns chess queens, box drawing and what editors put in place of ASCII into ASCII, in place. */
void nq_fold(char *text);

enum { NQ_QUOTE_SIZE = 64 };

/* The first `most` characters, made safe to show. Returns `quote`. */
const char *nq_quote(const char *text, int most, char quote[NQ_QUOTE_SIZE]);

#endif
