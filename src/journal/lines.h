/* Reads a journal line by line. It allows for what editors, archives and other systems do to a
 * text file. */
#ifndef NQ_JOURNAL_LINES_H
#define NQ_JOURNAL_LINES_H

#include <nettle/sha2.h>

#include "core/input.h"
#include "journal/format.h"

typedef struct {
  char text[NQ_LINE_SIZE]; /* without its line end, or a byte order mark */
  size_t length;
  uint64_t bytes; /* in the file */
  bool whole;     /* it has its newline */
} nq_line;

/* An overlong line is cut short, so its checksum fails. Reading gives up after `most_bytes`. `hash`
 * gets every byte, and may be NULL. */
void nq_read_line(nq_input *input, struct sha256_ctx *hash, uint64_t most_bytes, nq_line *line);

/* If a file's first line shows that it was saved in a form that we do not read, says what to do. */
const char *nq_unreadable_form(const nq_line *first);

#endif
