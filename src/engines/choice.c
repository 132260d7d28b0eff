#include "engines/choice.h"

#include "engines/backtrack/backtrack.h"
#include "engines/join/bound.h"
#include "engines/join/join.h"

bool nq_is_tiny(const nq_problem *problem) {
  /* A cell is one chunk, so more threads would be idle. */
  if (problem->slice.is_cell) {
    const int white_queens = nq_popcount(problem->slice.rows);
    return problem->n > NQ_MAX_N || NQ_MAX(white_queens, problem->n - white_queens) <= 18 ||
           (problem->engine != NQ_ENGINE_BACKTRACK && !nq_cell_possible(&problem->slice));
  }
  int empty_rows = problem->n;
  for (int row = 0; row < problem->board.n; row++) empty_rows -= problem->board.queens[row] != 0;
  return empty_rows <= (problem->kind == NQ_GIVEN_BOARD ? 11 : 10);
}

/* Both guesses come from the board alone, so that all shards of a count agree. */
static nq_engine faster_engine(const nq_board *board) {
  const nq_problem by_join = nq_given_board(board, NQ_ENGINE_JOIN);
  if (board->n > NQ_MAX_N || nq_is_tiny(&by_join)) return NQ_ENGINE_BACKTRACK;
  const double searching = nq_completion_seconds(board);
  nq_plan *plan = searching > 0.005 ? nq_join_plan(&by_join, NULL) : NULL;
  /* On boards the join takes about this much longer than its model says. */
  const bool joins = plan && 1.4 * nq_plan_cost(plan, 0, plan->chunks) < searching;
  nq_plan_free(plan);
  return joins ? NQ_ENGINE_JOIN : NQ_ENGINE_BACKTRACK;
}

nq_problem nq_problem_of(int n, const nq_board *board) {
  return !board || (n <= NQ_MAX_N && nq_board_is_empty(board))
             ? nq_empty_board(n, NQ_ENGINE_AUTO, 0)
             : nq_given_board(board, NQ_ENGINE_AUTO);
}

nq_problem nq_choose_engine(nq_problem asked, const nq_options *options,
                            const nq_problem *earlier) {
  int split = (int)options->split;
  nq_engine engine = options->double_check ? NQ_ENGINE_JOIN : options->engine;
  if (asked.kind == NQ_SLICE)
    return nq_slice_problem(asked.slice, engine ? engine : NQ_ENGINE_JOIN);
  if (asked.kind == NQ_EMPTY_BOARD) {
    if (!split && earlier) split = earlier->split;
    return nq_empty_board(asked.n, engine ? engine : NQ_ENGINE_JOIN, split);
  }
  /* In split 1 the join counts only the empty board. */
  if (!engine && split == 1) engine = NQ_ENGINE_BACKTRACK;
  if (!engine && earlier && nq_boards_equal(&earlier->board, &asked.board))
    engine = earlier->engine;
  return nq_given_board(&asked.board, engine ? engine : faster_engine(&asked.board));
}
