/* What is to be counted, and how it is cut into chunks. It is all that a plan depends on. */
#ifndef NQ_CORE_PROBLEM_H
#define NQ_CORE_PROBLEM_H

#include "core/slice.h"
#include "nqueens.h"

/* A split names the rules that cut a problem, in journals and in workloads. Other rules need
 * another number, and the old ones must stay for the journals that name them. */
static inline int nq_newest_split(nq_engine engine) {
  return engine == NQ_ENGINE_JOIN ? NQ_MAX_SPLIT : 1;
}

static inline int nq_split_of_boards(nq_engine engine) {
  return engine == NQ_ENGINE_JOIN ? 2 : 1;
}

typedef struct {
  int n;
  nq_engine engine; /* never auto */
  int split;
  nq_board board; /* its n is 0 for the empty board with its symmetries */
  nq_slice slice; /* its n is 0 for the whole board */
} nq_problem;

/* The empty board, in the split that was asked for, or for 0 the newest. */
static inline nq_problem nq_empty_board(int n, nq_engine engine, int split) {
  const int newest = nq_newest_split(engine);
  return (nq_problem){.n = n, .engine = engine, .split = split && split < newest ? split : newest};
}

static inline const nq_board *nq_problem_board(const nq_problem *problem) {
  return problem->board.n ? &problem->board : NULL;
}

#endif
