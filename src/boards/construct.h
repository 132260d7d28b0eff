#ifndef NQ_BOARDS_CONSTRUCT_H
#define NQ_BOARDS_CONSTRUCT_H

#include <stdint.h>

/* Writes a solution for any n >= 4, with no search. */
void nq_construct(int n, int32_t *columns);

#endif
