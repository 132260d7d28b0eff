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

typedef enum {
  NQ_EMPTY_BOARD, /* with its symmetries */
  NQ_GIVEN_BOARD, /* with queens or blocked squares, or an empty one above NQ_MAX_N */
  NQ_SLICE
} nq_problem_kind;

typedef struct {
  nq_problem_kind kind;
  int n;
  nq_engine engine; /* auto until nq_choose_engine has chosen */
  int split;
  nq_board board; /* all zero unless it is NQ_GIVEN_BOARD */
  nq_slice slice; /* all zero unless it is NQ_SLICE */
} nq_problem;

static inline nq_problem nq_given_board(const nq_board *board, nq_engine engine) {
  return (nq_problem){NQ_GIVEN_BOARD, board->n, engine, nq_split_of_boards(engine),
                      .board = *board};
}

static inline nq_problem nq_slice_problem(nq_slice slice, nq_engine engine) {
  return (nq_problem){NQ_SLICE, slice.n, engine, nq_newest_split(engine), .slice = slice};
}

/* The empty board, in the split that was asked for, or for 0 the newest. */
static inline nq_problem nq_empty_board(int n, nq_engine engine, int split) {
  const int newest = nq_newest_split(engine);
  return (nq_problem){.n = n, .engine = engine, .split = split && split < newest ? split : newest};
}

static inline const nq_board *nq_problem_board(const nq_problem *problem) {
  return problem->kind == NQ_GIVEN_BOARD ? &problem->board : NULL;
}

#endif
