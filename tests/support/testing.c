#include "testing.h"

#include <stdlib.h>
#include <string.h>

#include "api/call.h"
#include "system.h"

extern const nq_join_kernel nq_join_kernel_avx512_emulated;
NQ_DECLARE_SEARCH(nq_search_avx512_emulated);
NQ_DECLARE_PARTICLE_FILTER(nq_filter_particles_avx512_emulated);

const nq_target *test_targets(int *count) {
  static nq_target targets[1 + NQ_MAX_TARGETS];
  int emulated = 0;
#ifdef NQ_EMULATE_AVX512
  if (!nq_kernel_usable(NQ_KERNEL_AVX512))
    targets[emulated++] =
        (nq_target){NQ_KERNEL_AVX512, &nq_join_kernel_avx512_emulated, nq_search_avx512_emulated,
                    nq_filter_particles_avx512_emulated, 1};
#endif
  *count = emulated + nq_usable_targets(targets + emulated);
  return targets;
}

const nq_target *first_target(void) {
  int count = 0;
  return test_targets(&count);
}

const nq_target *next_target(const nq_target *target) {
  return target->kernel == NQ_KERNEL_PORTABLE ? NULL : target + 1;
}

const nq_target *fastest_target(void) {
  static nq_target target;
  nq_find_target(NQ_KERNEL_AUTO, &target);
  return &target;
}

int test_size(int usual, int small) {
  return getenv("NQ_TEST_SMALL") ? small : usual;
}

nq_workspace open_workspace(size_t bytes) {
  nq_workspace workspace = {0};
  if (bytes) assert_true(nq_arena_open(&workspace.arena, bytes));
  return workspace;
}

nq_topology *open_topology(const char *variable, const char *value) {
  /* A file describes a made-up machine here. */
  const bool is_file = strcmp(variable, "HWLOC_XMLFILE") == 0;
  if (is_file) set_variable("HWLOC_THISSYSTEM", "0");
  set_variable(variable, value);
  nq_topology *topology = nq_topology_open();
  if (is_file) set_variable("HWLOC_THISSYSTEM", NULL);
  set_variable(variable, NULL);
  assert_non_null(topology);
  return topology;
}

nq_tiling open_tiling(int n, int split) {
  nq_tiling tiling;
  assert_true(nq_tiling_split(&tiling, n, split));
  return tiling;
}

nq_plan *join_plan(const nq_target *target, int n, int split) {
  const nq_problem problem = nq_empty_board(n, NQ_ENGINE_JOIN, split);
  return nq_make_plan(&problem, target);
}

nq_total sum_plan(nq_plan *plan, size_t bytes) {
  assert_non_null(plan);
  nq_workspace workspace = open_workspace(bytes ? bytes : plan->needs.wanted);
  nq_total total = 0;
  for (uint64_t chunk = 0; chunk < plan->chunks; chunk++) {
    nq_total sum = 0;
    assert_int_equal(plan->count(plan, chunk, &workspace, &sum), NQ_OK);
    total += sum;
  }
  nq_arena_close(&workspace.arena);
  nq_plan_free(plan);
  return total;
}

bool stop_after_polls(void *polls_left) {
  return --*(int *)polls_left < 0;
}

uint32_t random_lines(nq_random *random, int n, int even, int odd) {
  uint64_t evens = nq_random_subset(random, 0x55555555U & nq_low_bits(n), even);
  return (uint32_t)(evens | nq_random_subset(random, 0xaaaaaaaaU & nq_low_bits(n), odd));
}

uint64_t known_count(int n) {
  static const uint64_t counts[] = {1,
                                    1,
                                    0,
                                    0,
                                    2,
                                    10,
                                    4,
                                    40,
                                    92,
                                    352,
                                    724,
                                    2680,
                                    14200,
                                    73712,
                                    365596,
                                    2279184,
                                    14772512,
                                    95815104,
                                    666090624,
                                    4968057848,
                                    39029188884,
                                    314666222712,
                                    2691008701644};
  return counts[n];
}

nq_board random_board(nq_random *random, int n, double blocked, int queens) {
  nq_board board = {.n = n};
  for (int square = 0; square < n * n; square++)
    if (nq_random_fraction(random) < blocked) board.blocked[square / n] |= nq_bit(square % n);
  while (queens-- > 0) {
    const uint64_t row = nq_random_below(random, n);
    board.queens[row] |= nq_bit((int)nq_random_below(random, n));
    board.blocked[row] &= ~board.queens[row];
  }
  return board;
}
