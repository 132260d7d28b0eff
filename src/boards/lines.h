/* Reads text line by line, however it was saved: UTF-8, UTF-16 or Latin-1, with any line ends. */
#ifndef NQ_BOARDS_LINES_H
#define NQ_BOARDS_LINES_H

#include <stdbool.h>

#include "nqueens.h"

/* Start from {0}, with either `descriptor`, or -1 there and the whole text from `next` to `end`. */
typedef struct {
  const char *name;
  char *message;
  int descriptor;
  const unsigned char *next, *end;
  unsigned char *block;
  enum { NQ_UNDETECTED, NQ_UTF_8, NQ_UTF_16_LITTLE, NQ_UTF_16_BIG } encoding;
  bool drained, after_return;
  nq_status status; /* the first failure; after one, there are no more lines */

  char *text; /* the line, in UTF-8 and as nq_fold leaves it, with no line end */
  size_t capacity;
  uint64_t number;
} nq_lines;

/* False at the end, or after a failure. */
bool nq_lines_next(nq_lines *lines);
void nq_lines_free(nq_lines *lines);

/* Sets `status`, and `message` to "NAME:LINE: ...", unless a failure came first. Returns false. */
__attribute__((format(printf, 3, 4))) bool nq_lines_fail(nq_lines *lines, uint64_t line,
                                                         const char *format, ...);
bool nq_lines_out_of_memory(nq_lines *lines);

/* Writes a character as UTF-8, but as ASCII if it is a chess queen or what an editor puts in place
 * of ASCII. Returns the bytes written, from 0 to 3. */
int nq_fold(uint32_t character, char *to);

enum { NQ_QUOTE_SIZE = 64 };

/* The first `most` characters, made safe to show. Returns `quote`. */
const char *nq_quote(const char *text, int most, char quote[NQ_QUOTE_SIZE]);

#endif
