/* The textbook search, for students to follow. */
#include "boards/check.h"

nq_status nq_trace(int n, nq_move_fn tell, void *user, int32_t *columns) {
  if (n < 1 || n > NQ_MAX_TRACE_N || !tell || !columns) return NQ_ERROR_ARGUMENT;
  for (nq_square square = {0, 0}; square.row < n;) {
    if (square.column == n) {
      if (square.row-- == 0) return NQ_NO_SOLUTION;
      square.column = columns[square.row];
      if (tell(NQ_MOVE_UNDO, square, NULL, user)) return NQ_STOPPED;
      square.column++;
      continue;
    }
    const nq_verdict why = nq_attack_from_above(columns, square);
    if (why.fault ? tell(NQ_MOVE_REJECT, square, &why, user)
                  : tell(NQ_MOVE_PLACE, square, NULL, user))
      return NQ_STOPPED;
    columns[square.row] = square.column;
    square =
        why.fault ? (nq_square){square.row, square.column + 1} : (nq_square){square.row + 1, 0};
  }
  return NQ_OK;
}
