/* Limits from mock cgroup trees. */
#include <string.h>

#include "parallel/resources.h"
#include "platform/host.h"
#include "support/scratch.h"
#include "support/testing.h"

#define GIB ((uint64_t)1 << 30)

static void write_file(const char *name, const char *text) {
  write_scratch_file(name, text, strlen(text));
}

static void expect_quota(double cpus, uint64_t memory) {
  nq_quota quota = nq_read_quota(scratch_root);
  assert_float_equal(quota.cpus, cpus, 1e-6);
  assert_int_equal(quota.memory, memory);
}

static void mount_v2(void) {
  write_file("proc/self/cgroup", "0::/jobs/one\n");
  write_file("proc/self/mountinfo",
             "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
             "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
}

TEST(no_cgroups_means_no_limits) {
  expect_quota(0, 0);
}

TEST(v2_takes_the_tightest_ancestor) {
  mount_v2();
  write_file("sys/fs/cgroup/jobs/one/cpu.max", "max 100000\n");
  write_file("sys/fs/cgroup/jobs/one/memory.max", "max\n");
  expect_quota(0, 0);
  write_file("sys/fs/cgroup/jobs/one/cpu.max", "400000 100000\n");
  write_file("sys/fs/cgroup/jobs/one/memory.max", "4294967296\n");
  expect_quota(4, 4 * GIB);
  write_file("sys/fs/cgroup/jobs/cpu.max", "125000 50000\n");
  write_file("sys/fs/cgroup/memory.high", "1073741824\n");
  write_file("sys/fs/cgroup/jobs/two/cpu.max", "1000 100000\n");
  expect_quota(2.5, GIB);
}

TEST(v1_in_a_container_sees_its_group_as_the_mount) {
  write_file("proc/self/cgroup",
             "5:cpuset:/other\n4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n0::/\n");
  write_file("proc/self/mountinfo",
             "40 30 0:30 /docker/abc /cg/cpu\\040time ro - cgroup cgroup rw,cpu,cpuacct\n"
             "41 30 0:31 /docker/abc /cg/memory ro master:9 - cgroup cgroup rw,memory\n"
             "42 30 0:32 / /cg/cpuset ro - cgroup cgroup rw,cpuset\n"
             "43 30 0:30 /docker/ab /cg/neighbour ro - cgroup cgroup rw,cpu,cpuacct\n");
  write_file("cg/cpu time/cpu.cfs_period_us", "100000\n");
  write_file("cg/cpu time/cpu.cfs_quota_us", "-1\n");
  write_file("cg/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write_file("cg/cpuset/cpu.max", "1000 100000\n");
  write_file("cg/neighbour/cpu.max", "1000 100000\n");
  expect_quota(0, 0);
  write_file("cg/cpu time/cpu.cfs_quota_us", "300000\n");
  write_file("cg/memory/memory.limit_in_bytes", "2147483648\n");
  expect_quota(3, 2 * GIB);
}

TEST(damaged_files_mean_no_limit) {
  mount_v2();
  static const char *const damaged[] = {"",           "\n",           "100000\n",
                                        "100000 0\n", "1e5 100000\n", "12x 100000\n"};
  for (size_t i = 0; i < NQ_LENGTH(damaged); i++) {
    write_file("sys/fs/cgroup/jobs/one/cpu.max", damaged[i]);
    expect_quota(0, 0);
  }
  write_file("proc/self/mountinfo", "1 2\n- - - - - - -\n\n");
  write_file("proc/self/cgroup", "nonsense\n0:\n0::/\n");
  expect_quota(0, 0);
}

TEST(the_default_thread_count_follows_quota_then_omp_num_threads) {
  nq_topology *topology = open_topology("HWLOC_SYNTHETIC", "package:2 core:64 pu:2");
  nq_info info;
  nq_inspect_machine(topology, scratch_root, &info);
  assert_true(info.threads == 256 && info.cores == 128 && info.packages == 2);
  mount_v2();
  write_file("sys/fs/cgroup/jobs/one/cpu.max", "250000 100000\n");
  static const struct {
    const char *variable;
    int threads;
  } cases[] = {{"", 3},
               {"0", 3},
               {"-2", 3},
               {"5x", 3},
               {"7", 7},
               {" 6 ,2", 6},
               {"99999999999", NQ_MAX_THREADS}};
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    setenv("OMP_NUM_THREADS", cases[i].variable, 1);
    nq_inspect_machine(topology, scratch_root, &info);
    assert_int_equal(info.threads, cases[i].threads);
    assert_non_null(
        strstr(info.threads_reason, cases[i].threads == 3 ? "quota" : "OMP_NUM_THREADS"));
  }
  nq_topology_close(topology);
}

RUN_TESTS(IN_SCRATCH(no_cgroups_means_no_limits), IN_SCRATCH(v2_takes_the_tightest_ancestor),
          IN_SCRATCH(v1_in_a_container_sees_its_group_as_the_mount),
          IN_SCRATCH(damaged_files_mean_no_limit),
          IN_SCRATCH(the_default_thread_count_follows_quota_then_omp_num_threads))
