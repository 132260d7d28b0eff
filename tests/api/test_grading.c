/* Checking against an assignment, one board at a time and as a whole. */
#include "support/testing.h"

static const int32_t solutions[2][4] = {{1, 3, 0, 2}, {2, 0, 3, 1}};

static nq_fault fault_of(const int32_t *columns, int n, const nq_board *board) {
  nq_verdict verdict;
  assert_int_equal(nq_check_against(&(nq_position){.n = 4, .columns = columns}, n, board, &verdict),
                   NQ_OK);
  return verdict.fault;
}

TEST(an_answer_must_fit_its_assignment) {
  const nq_board given = {4, .queens = {2}};
  const nq_board blocked = {4, .blocked = {[3] = 4}};
  assert_int_equal(fault_of(solutions[0], 4, &given), NQ_FAULT_NONE);
  assert_int_equal(fault_of(solutions[0], 5, NULL), NQ_FAULT_SIZE);
  assert_int_equal(fault_of(solutions[1], 0, &given), NQ_FAULT_GIVEN_QUEEN);
  assert_int_equal(fault_of(solutions[0], 0, &blocked), NQ_FAULT_BLOCKED);
  assert_int_equal(fault_of((int32_t[]){-1, 3, 0, 2}, 0, &blocked), NQ_FAULT_BLOCKED);
  assert_int_equal(fault_of((int32_t[]){1, -1, 0, 2}, 0, &given), NQ_FAULT_EMPTY_ROW);
  assert_int_equal(nq_check_against(&(nq_position){.n = 4, .columns = solutions[0]}, 5, &given,
                                    &(nq_verdict){0}),
                   NQ_ERROR_ARGUMENT);
}

static nq_grade grade(nq_assignment_rules rules, int answers, uint64_t last_repeats) {
  nq_grader *grader = NULL;
  nq_result result;
  assert_int_equal(nq_grader_open(&grader, &rules, result.message), NQ_OK);
  uint64_t repeats = 0;
  for (int i = 0; i < answers; i++)
    assert_int_equal(nq_grader_add(grader, &(nq_position){4, solutions[i % 2], .line = i + 1},
                                   &(nq_verdict){0}, &repeats),
                     NQ_OK);
  assert_int_equal(repeats, last_repeats);
  nq_grade found;
  assert_int_equal(nq_grader_finish(grader, &found, NULL, &result), NQ_OK);
  nq_grader_close(grader);
  return found;
}

TEST(a_grader_finds_repeats_and_gaps) {
  assert_true(grade((nq_assignment_rules){.all = 1}, 2, 0).passed);
  assert_int_equal(grade((nq_assignment_rules){.all = 1}, 1, 0).missing.low, 1);
  assert_false(grade((nq_assignment_rules){.all = 1}, 3, 1).passed);
  assert_false(grade((nq_assignment_rules){.all = 1, .unique = 1}, 2, 1).passed);
  assert_true(
      grade((nq_assignment_rules){.all = 1, .board = &(nq_board){4, .queens = {2}}}, 1, 0).passed);
  assert_true(grade((nq_assignment_rules){.n = 3}, 0, 0).passed);
  assert_false(grade((nq_assignment_rules){.n = 100}, 0, 0).passed);
}

RUN_TESTS(CASE(an_answer_must_fit_its_assignment), CASE(a_grader_finds_repeats_and_gaps))
