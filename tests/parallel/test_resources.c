/* The share of a machine that a run takes. */
#include "parallel/resources.h"
#include "support/scratch.h"
#include "support/testing.h"

#define GIB ((uint64_t)1 << 30)

TEST(ranks_on_cpus_of_their_own_still_share_their_cgroup) {
  nq_info machine = {.cpus = 8, .threads = 8, .memory_limit = 8 * GIB, .memory = 64 * GIB};
  nq_share_limits(&machine,
                  (nq_neighbours){.on_same_cpus = 1, .in_same_cgroup = 4, .on_machine = 8}, true);
  assert_true(machine.threads == 8 && machine.memory_limit == 2 * GIB && machine.memory == 8 * GIB);
}

TEST(without_hwloc_openmp_gives_the_cpus) {
  nq_info info;
  nq_inspect_machine(NULL, scratch_root, &info);
  assert_true(info.cpus >= 1 && info.threads == info.cpus && info.cpu[0] == '\0');
}

TEST(memory_limits_shrink_the_arena_and_then_the_team) {
  const size_t least = 100 * NQ_MIB;
  const size_t wanted = 240 * NQ_MIB;
  const nq_memory_needs needs = nq_own_memory(least, wanted);
  nq_info machine = {.cores = 64, .cpus = 64, .threads = 64, .memory_limit = 2 * GIB};
  nq_share share;
  assert_int_equal(nq_share_out(&machine, &(nq_options){0}, needs, &share), NQ_OK);
  assert_true(share.threads == 18 && share.arena >= least && share.arena < wanted);
  assert_int_equal(
      nq_share_out(&machine, &(nq_options){.threads = 4, .memory = GIB / 2}, needs, &share), NQ_OK);
  assert_true(share.threads == 4 && share.arena >= least &&
              4 * share.arena + nq_memory_overhead(4) <= GIB / 2);
  assert_int_equal(nq_share_out(&machine, &(nq_options){.threads = 64}, needs, &share),
                   NQ_ERROR_MEMORY_LIMIT);
  assert_int_equal(nq_share_out(&machine, &(nq_options){.memory = least}, needs, &share),
                   NQ_ERROR_MEMORY_LIMIT);
  assert_int_equal(
      nq_share_out(&machine, &(nq_options){.memory = share.least_memory}, needs, &share), NQ_OK);
  assert_true(share.threads == 1 && share.arena == least);
}

TEST(auto_binds_only_a_run_that_takes_every_core) {
  const nq_info machine = {.cores = 8, .cpus = 16, .threads = 16};
  for (int threads = 1; threads <= 20; threads++) {
    nq_share share;
    for (nq_bind bind = NQ_BIND_AUTO; nq_bind_name(bind); bind++) {
      assert_int_equal(nq_share_out(&machine, &(nq_options){.threads = threads, .bind = bind},
                                    nq_own_memory(0, 0), &share),
                       NQ_OK);
      bool automatic = threads >= 8 && threads <= 16 && !nq_openmp_binds();
      assert_int_equal(share.bind, bind == NQ_BIND_AUTO ? automatic : bind != NQ_BIND_NONE);
    }
  }
}

RUN_TESTS(CASE(ranks_on_cpus_of_their_own_still_share_their_cgroup),
          IN_SCRATCH(without_hwloc_openmp_gives_the_cpus),
          IN_SCRATCH(memory_limits_shrink_the_arena_and_then_the_team),
          CASE(auto_binds_only_a_run_that_takes_every_core))
