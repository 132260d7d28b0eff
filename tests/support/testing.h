/* What every unit test includes. */
#ifndef NQ_TESTS_TESTING_H
#define NQ_TESTS_TESTING_H

/* cmocka needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "engines/join/tiling.h"
#include "engines/targets.h"
#include "parallel/plan.h"
#include "platform/topology.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define RUN_TESTS(...)                                \
  int main(void) {                                    \
    const struct CMUnitTest tests[] = {__VA_ARGS__};  \
    cmocka_set_test_filter(getenv("NQ_TEST_ONLY"));   \
    return cmocka_run_group_tests(tests, NULL, NULL); \
  }
/* The list is static, or main might copy it with vector instructions that the CPU lacks. */
#define RUN_TESTS_IF(possible, ...)                                      \
  int main(void) {                                                       \
    static const struct CMUnitTest tests[] = {__VA_ARGS__};              \
    if (!(possible)) return puts("1..0 # SKIP not on this machine") < 0; \
    return cmocka_run_group_tests(tests, NULL, NULL);                    \
  }
#define CASE cmocka_unit_test

/* The format of cmocka's own is checked as if Windows had no %zu. */
#define print_error(...) (void)fprintf(stderr, __VA_ARGS__)

/* Names the case when a loop's assertion fails. */
#define assert_total(actual, expected, ...)                                   \
  do {                                                                        \
    nq_total actual_ = (actual);                                              \
    nq_total expected_ = (expected);                                          \
    if (actual_ != expected_) print_error(__VA_ARGS__);                       \
    assert_int_equal((uint64_t)actual_, (uint64_t)expected_);                 \
    assert_int_equal((uint64_t)(actual_ >> 64), (uint64_t)(expected_ >> 64)); \
  } while (0)

/* cmocka has a name for this, but not the same one in all its versions. */
#define assert_between(value, least, most) assert_true((value) >= (least) && (value) <= (most))

/* The usable targets, portable last. Where the CPU lacks AVX-512, its source runs on emulated
 * intrinsics instead. */
const nq_target *test_targets(int *count);

#define FOR_EACH_TARGET(target) \
  for (const nq_target *(target) = first_target(); (target); (target) = next_target(target))
const nq_target *first_target(void);
const nq_target *next_target(const nq_target *target);

/* Never an emulated one. */
const nq_target *fastest_target(void);

/* Picks the smaller size under NQ_TEST_SMALL, which emulators and sanitizers set. */
int test_size(int usual, int small);

nq_workspace open_workspace(size_t bytes);

/* With one of hwloc's variables set meanwhile. */
nq_topology *open_topology(const char *variable, const char *value);

nq_tiling open_tiling(int n, int split);
nq_plan *join_plan(const nq_target *target, int n, int split);

/* Counts every chunk in order with an arena of `bytes`, or of the plan's size for 0. Frees the
 * plan. */
nq_total sum_plan(nq_plan *plan, size_t bytes);

/* A workspace's stop function that says yes once *polls_left has run down. */
bool stop_after_polls(void *polls_left);

/* Lines of a board with `even` even and `odd` odd members. */
uint32_t random_lines(nq_random *random, int n, int even, int odd);

/* With about this share of blocked squares, and up to so many queens, which may attack. */
nq_board random_board(nq_random *random, int n, double blocked, int queens);

/* OEIS A000170, for n <= 22. */
uint64_t known_count(int n);

#endif
