/* Chooses the diagonals that a hand's placements share. */
#ifndef NQ_JOIN_KERNEL_PATTERN_H
#define NQ_JOIN_KERNEL_PATTERN_H

#include "join/kernel/cover.h"

#define nq_choose_pattern NQ_PER_TARGET(nq_choose_pattern)

typedef struct {
  nq_pile **judges; /* the piles that stand for all */
  int judge_count;
  const nq_survey *survey;
  vec *surviving;  /* room for a bit of each of the survey's placements */
  uint64_t busy;   /* diagonals worth trying */
  double overhead; /* what a hand costs besides its steps, as a share of the stream */
  /* Also tries to do without each diagonal in turn, for 5% fewer steps and twice the search. */
  bool thorough;
} nq_pattern_search;

/* Sets `pattern` and `passing`. It overwrites the judges' `matching`. */
void nq_choose_pattern(const nq_pattern_search *search, nq_hand *hand);

#endif
