#ifndef NQ_CORE_SLICE_H
#define NQ_CORE_SLICE_H

#include <stdbool.h>
#include <stdint.h>

/* The solutions whose queens on white squares (r + c even) stand in exactly these rows, and for a
 * cell in exactly these columns. Bit x is line x. */
typedef struct {
  int n;
  uint32_t rows, columns;
  bool is_cell;
} nq_slice;

#endif
