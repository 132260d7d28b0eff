/* Grades the answers to an assignment. */
#include <stdlib.h>

#include "api/solutions/seen.h"
#include "core/failure.h"
#include "core/total.h"
#include "platform/bits.h"

struct nq_grader {
  nq_assignment_rules rules;
  int n; /* of the rules, or with `all` of the first board */
  bool has_board, has_fault;
  nq_seen_set seen;
};

nq_status nq_grader_open(nq_grader **grader, const nq_assignment_rules *rules,
                         char message[NQ_MESSAGE_SIZE]) {
  if (grader) *grader = NULL;
  if (message) *message = '\0';
  if (!grader || !rules || !message || rules->n < 0 || !NQ_RESERVED_IS_ZERO(rules))
    return NQ_ERROR_ARGUMENT;
  const nq_board *board = rules->board;
  if (rules->unique && !rules->all)
    return nq_fail(message, NQ_ERROR_ARGUMENT, "`unique` needs `all`");
  const nq_status status =
      board ? nq_check_board_options(board, &(nq_options){.unique = rules->unique}, message)
            : NQ_OK;
  if (status != NQ_OK) return status;
  if (board && rules->n && rules->n != board->n)
    return nq_fail(message, NQ_ERROR_ARGUMENT, "the board is %d x %d, but `size` is %d", board->n,
                   board->n, rules->n);
  *grader = malloc(sizeof **grader);
  if (!*grader) return NQ_ERROR_MEMORY;
  **grader = (nq_grader){*rules, board ? board->n : rules->n, .seen.up_to_symmetry = rules->unique};
  return NQ_OK;
}

nq_status nq_grader_add(nq_grader *grader, const nq_position *position, nq_verdict *verdict,
                        uint64_t *repeats) {
  if (!grader || !position || !repeats || (grader->rules.all && !position->line))
    return NQ_ERROR_ARGUMENT;
  const nq_assignment_rules *rules = &grader->rules;
  *repeats = 0;
  if (rules->all && !grader->n) grader->n = position->n;
  if (rules->all && !rules->n && !rules->board && position->n != grader->n) return NQ_ERROR_INPUT;
  const nq_status status = nq_check_against(position, grader->n, rules->board, verdict);
  if (status != NQ_OK) return status;
  if (rules->all && !verdict->fault && !nq_seen_add(&grader->seen, position, repeats))
    return NQ_ERROR_MEMORY;
  if (rules->partial && verdict->fault == NQ_FAULT_EMPTY_ROW) *verdict = (nq_verdict){0};
  grader->has_board = true;
  grader->has_fault |= verdict->fault || *repeats;
  return NQ_OK;
}

static nq_status count_missing(const nq_grader *grader, nq_grade *grade, const nq_options *options,
                               nq_result *result) {
  const nq_board *board = grader->rules.board;
  const nq_status status = board ? nq_count_board(board, options, result) : NQ_OK;
  if (status != NQ_OK) return status;
  grade->total = result->count;
  grade->distinct = grader->seen.count;
  grade->is_total_known = board || nq_known_count(grader->n, grader->rules.unique, &grade->total);
  const nq_total missing =
      grade->is_total_known ? nq_total_import(grade->total) - grade->distinct : 0;
  grade->missing = nq_total_export(missing);
  grade->passed = !grader->has_fault && grade->is_total_known && missing == 0;
  return NQ_OK;
}

nq_status nq_grader_finish(nq_grader *grader, nq_grade *grade, const nq_options *options,
                           nq_result *result) {
  if (!grader || !grade || !result) return NQ_ERROR_ARGUMENT;
  *result = (nq_result){.n = grader->n};
  *grade = (nq_grade){.n = grader->n, .passed = !grader->has_fault};
  if (!grader->has_board && !grader->n)
    return nq_fail(result->message, NQ_ERROR_INPUT,
                   "there is no board here; give `size` to check that answer");
  if (grader->rules.all) return count_missing(grader, grade, options, result);
  if (grader->has_board) return NQ_OK;
  /* From n=4 the empty board always has a solution. */
  int32_t columns[NQ_MAX_BOARD_N];
  const nq_status status = grader->rules.board
                               ? nq_first_board(grader->rules.board, columns, options, result)
                               : nq_first(NQ_MIN(grader->n, 4), columns, options, result);
  grade->passed = status == NQ_NO_SOLUTION;
  return grade->passed ? NQ_OK : status;
}

void nq_grader_close(nq_grader *grader) {
  if (grader) nq_seen_free(&grader->seen);
  free(grader);
}
