/* Reads a file or a pipe a block at a time. A pipe that stalls does not hold up a stop. */
#ifndef NQ_CORE_INPUT_H
#define NQ_CORE_INPUT_H

#include <stdbool.h>
#include <stdio.h>

enum { NQ_INPUT_BLOCK = 1 << 14 };

/* Set the first three, or else `text` and `text_size`, and leave the rest zero. */
typedef struct {
  FILE *file;
  bool (*should_stop)(void *context); /* asked now and then; may be NULL */
  void *stop_context;
  const char *text; /* in place of a file */
  size_t text_size;
  bool ended, stopped;
  int error; /* the errno of a read that failed, or 0 */
  size_t refills;
  size_t next, end; /* the bytes of the block that are yet to be used */
  char block[NQ_INPUT_BLOCK];
} nq_input;

/* Moves the unused bytes to the front, and adds more. False if no more will come. */
bool nq_input_refill(nq_input *input);

/* As getc. */
static inline int nq_input_byte(nq_input *input) {
  if (input->next == input->end && !nq_input_refill(input)) return EOF;
  return (unsigned char)input->block[input->next++];
}

#endif
