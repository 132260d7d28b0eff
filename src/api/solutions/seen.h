/* The distinct solutions of one size that a grader has seen. */
#ifndef NQ_API_SOLUTIONS_SEEN_H
#define NQ_API_SOLUTIONS_SEEN_H

#include <nqueens.h>
#include <stdbool.h>

/* Start from {0}. */
typedef struct {
  size_t count, capacity; /* the capacity is a power of two */
  unsigned char *entries; /* a line number, which is 0 in a free entry, then the columns */
  bool up_to_symmetry;    /* a solution then equals its rotations and reflections */
  int32_t *images;        /* room for the least image so far, and for another */
} nq_seen_set;

/* Sets *earlier to the line of an equal solution, or to 0 if it is new. False if memory is short.
 */
bool nq_seen_add(nq_seen_set *set, const nq_position *solution, uint64_t *earlier);

void nq_seen_free(nq_seen_set *set);

#endif
