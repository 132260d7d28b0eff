/* A fixed random sample of a streamed quarter, which tells how well a pattern filters.
 * It steers speed alone: any sample gives the same counts. */
#ifndef NQ_JOIN_KERNEL_SURVEY_H
#define NQ_JOIN_KERNEL_SURVEY_H

#include "join/geometry.h"
#include "machine/vector/vector.h"

#define nq_survey_take NQ_PER_TARGET(nq_survey_take)

enum { SURVEY_SIZE = 2048, SURVEY_VECTORS = SURVEY_SIZE / VEC_BITS };

typedef struct {
  vec uses[64][SURVEY_VECTORS]; /* by diagonal */
  int users[64];
  int diagonals;
} nq_survey;

/* Samples the placements of `queens` queens of one colour in the odd rows. */
void nq_survey_take(nq_survey *survey, int n, int colour, int queens);

#endif
