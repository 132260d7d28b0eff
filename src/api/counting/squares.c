/* Counts, for each square, the completions that have a queen there. Squares that a symmetry of
 * the board takes to each other have the same count, so only one of them is counted. */
#include <stdlib.h>

#include "api/call.h"
#include "core/board.h"
#include "core/failure.h"
#include "platform/clock.h"

typedef struct {
  const nq_board *board;
  const nq_call *call;
  uint64_t usable[NQ_MAX_BOARD_N];
  unsigned symmetries;
  int first_row, end_row;
  int counts, done; /* boards to count, and counted */
  nq_result *result;
} job;

/* The first square of the wanted rows that has the same count. */
static nq_square leader_of(const job *j, nq_square square) {
  const int n = j->board->n;
  nq_square leader = square;
  for (int symmetry = 1; symmetry < NQ_SYMMETRIES; symmetry++) {
    const nq_square image = nq_square_image(n, square, symmetry);
    if (j->symmetries >> symmetry & 1 && image.row >= j->first_row &&
        image.row * n + image.column < leader.row * n + leader.column)
      leader = image;
  }
  return leader;
}

static bool needs_count(const job *j, nq_square square) {
  const nq_square leader = leader_of(j, square);
  return leader.row == square.row && leader.column == square.column &&
         j->usable[square.row] >> square.column & 1 && !j->board->queens[square.row];
}

static int report(const nq_progress *of_one, void *user) {
  const job *j = user;
  nq_progress all = {.fraction = (j->done + of_one->fraction) / j->counts,
                     .seconds = nq_call_seconds(j->call)};
  all.seconds_left =
      j->done > 0 ? all.seconds * (1 / all.fraction - 1) : of_one->seconds_left * j->counts;
  return j->call->options.progress(&all, j->call->options.user);
}

static nq_status count_next(job *j, const nq_board *board, nq_uint128 *count) {
  nq_options options = nq_call_options_left(j->call);
  options.progress = options.progress ? report : NULL;
  options.user = j;
  nq_result one;
  const nq_status status = nq_count_board(board, &options, &one);
  nq_result *all = j->result;
  if (j->done++ == 0 || status != NQ_OK) {
    *all = one;
  } else {
    all->threads = NQ_MAX(all->threads, one.threads);
    all->warnings |= one.warnings;
    all->cpu_seconds += one.cpu_seconds;
    all->busy_seconds += one.busy_seconds;
    all->chunks += one.chunks;
    all->steals += one.steals;
  }
  *count = one.count;
  return status;
}

static nq_status count_square(job *j, nq_square square, nq_uint128 *squares) {
  const int n = j->board->n;
  const nq_square leader = leader_of(j, square);
  nq_uint128 *count = &squares[(square.row - j->first_row) * n + square.column];
  if (needs_count(j, square)) {
    nq_board forced = *j->board;
    forced.queens[square.row] = nq_bit(square.column);
    return count_next(j, &forced, count);
  }
  if (j->board->queens[square.row] >> square.column & 1)
    *count = j->result->count;
  else if (j->usable[square.row] >> square.column & 1)
    *count = squares[(leader.row - j->first_row) * n + leader.column];
  return NQ_OK;
}

static nq_status check_line(const nq_uint128 *squares, size_t step, const char *kind, int line,
                            nq_result *result) {
  nq_total sum = 0;
  for (int i = 0; i < result->n; i++) sum += nq_total_import(squares[i * step]);
  if (sum == nq_total_import(result->count)) return NQ_OK;
  char texts[2][NQ_DECIMAL_SIZE];
  return nq_fail(result->message, NQ_ERROR_MISMATCH, "%s %d adds up to %s, but the count is %s",
                 kind, line, nq_to_decimal(nq_total_export(sum), texts[0]),
                 nq_to_decimal(result->count, texts[1]));
}

static nq_status count_all(job *j, nq_uint128 *squares) {
  const int n = j->board->n;
  const int rows = j->end_row - j->first_row;
  for (int i = 0; i < rows * n; i++) {
    squares[i] = (nq_uint128){0};
    j->counts += needs_count(j, (nq_square){j->first_row + i / n, i % n});
  }
  nq_uint128 total;
  nq_status status = count_next(j, j->board, &total);
  for (int i = 0; i < rows * n && status == NQ_OK && (total.low || total.high); i++)
    status = count_square(j, (nq_square){j->first_row + i / n, i % n}, squares);
  for (int i = 0; i < rows && status == NQ_OK; i++)
    status = check_line(squares + (size_t)i * n, 1, "row", j->first_row + i, j->result);
  for (int i = 0; rows == n && i < n && status == NQ_OK; i++)
    status = check_line(squares + i, n, "column", i, j->result);
  return status;
}

nq_status nq_count_squares(const nq_board *board, int row, nq_uint128 *squares,
                           const nq_options *options, nq_result *result) {
  /* It starts no thread itself: each count is a call of its own. */
  const unsigned takes = NQ_TAKES_ENGINE | NQ_TAKES_KERNEL | NQ_TAKES_DOUBLE_CHECK | NQ_IS_TINY;
  NQ_SCOPED_CALL call;
  nq_status status = nq_call_begin(&call, (nq_request){options, takes, 0, NQ_MAX_N, board}, result);
  if (status != NQ_OK) return status;
  if (!board || !squares || row < NQ_ALL_ROWS || row >= board->n)
    return nq_fail(result->message, NQ_ERROR_ARGUMENT, "`row` is off the board");
  job j = {.board = board,
           .call = &call,
           .first_row = NQ_MAX(row, 0),
           .end_row = row == NQ_ALL_ROWS ? board->n : row + 1,
           .counts = 1,
           .result = result};
  nq_usable_squares(board, j.usable);
  j.symmetries = nq_symmetries_of(board->n, j.usable);
  status = count_all(&j, squares);
  result->complete = status == NQ_OK;
  return status;
}
