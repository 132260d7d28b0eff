/* Gathers small pieces of text for a caller's write function. */
#ifndef NQ_BOARDS_DRAWING_OUTPUT_H
#define NQ_BOARDS_DRAWING_OUTPUT_H

#include <string.h>

#include "nqueens.h"

enum { NQ_LONGEST_PIECE = 1024 };

typedef struct {
  nq_write_fn write;
  void *user;
  nq_status status; /* the first failure; after one, nothing more is written */
  size_t size;
  char bytes[16 * NQ_LONGEST_PIECE];
} nq_output;

static inline void nq_output_flush(nq_output *output) {
  if (output->size && output->status == NQ_OK &&
      output->write(output->bytes, output->size, output->user))
    output->status = NQ_ERROR_IO;
  output->size = 0;
}

/* Where up to NQ_LONGEST_PIECE bytes may go. The caller adds them to `size`. */
static inline char *nq_output_room(nq_output *output) {
  if (output->size + NQ_LONGEST_PIECE > sizeof output->bytes) nq_output_flush(output);
  return output->bytes + output->size;
}

static inline void nq_output_text(nq_output *output, const char *text) {
  const size_t length = strlen(text);
  memcpy(nq_output_room(output), text, length + 1);
  output->size += length;
}

#endif
