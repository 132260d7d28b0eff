/* A fixed random sample of a streamed quarter, which tells how well a pattern filters.
 * It steers speed alone: any sample gives the same counts. */
#ifndef NQ_JOIN_KERNEL_SURVEY_H
#define NQ_JOIN_KERNEL_SURVEY_H

#include "core/arena.h"
#include "join/geometry.h"
#include "machine/vector/vector.h"

#define nq_survey_take NQ_PER_TARGET(nq_survey_take)

typedef struct {
  int queens, diagonals, vectors;
  vec *uses;      /* [diagonal][vector] */
  double use[64]; /* the share of the sample that uses each diagonal */
} nq_survey;

NQ_INLINE const vec *nq_survey_uses(const nq_survey *survey, int diagonal) {
  return survey->uses + (size_t)diagonal * survey->vectors;
}

/* Samples the placements of `queens` queens of one colour in the odd rows, for covering about
 * `placements` of the even rows. Takes scratch memory,
 * and returns false if there is too little. */
bool nq_survey_take(nq_survey *survey, int n, int colour, int queens, double placements,
                    nq_arena *arena);

#endif
