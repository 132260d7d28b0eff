/* The library as a guest in a program that has threads of its own. */
#include <omp.h>
#include <pthread.h>

#include "support/guest.h"
#include "support/scratch.h"
#include "support/testing.h"

TEST(two_threads_may_call_at_once) {
  void *journals[2] = {(void *)scratch_path("one"), (void *)scratch_path("two")};
  pthread_t other;
  assert_int_equal(pthread_create(&other, NULL, use_library, journals[0]), 0);
  assert_non_null(use_library(journals[1]));
  void *outcome = NULL;
  assert_int_equal(pthread_join(other, &outcome), 0);
  assert_non_null(outcome);
}

TEST(calls_work_inside_a_parallel_region_nested_or_not) {
  const int usual_levels = omp_get_max_active_levels();
  for (int levels = 1; levels <= 2; levels++) {
    const char *journals[2] = {scratch_path(levels == 1 ? "a" : "b"),
                               scratch_path(levels == 1 ? "c" : "d")};
    omp_set_max_active_levels(levels);
    int right = 0;
#pragma omp parallel for num_threads(2) reduction(+ : right)
    for (int i = 0; i < 2; i++) right += use_library((void *)journals[i]) != NULL;
    assert_int_equal(right, 2);
  }
  omp_set_max_active_levels(usual_levels);
}

RUN_TESTS(IN_SCRATCH(two_threads_may_call_at_once),
          IN_SCRATCH(calls_work_inside_a_parallel_region_nested_or_not))
