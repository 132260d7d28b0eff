/* Placement on synthetic topologies. */
#include <hwloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/benchmarks/scaling.h"
#include "support/scratch.h"
#include "support/testing.h"

static void expect_order(const nq_topology *topology, nq_bind bind, const int *cpus, int count) {
  nq_place places[32];
  assert_true(nq_topology_place(topology, bind, count, places));
  for (int i = 0; i < count; i++) assert_int_equal(places[i].cpu, cpus[i]);
}

TEST(cores_come_before_smt_siblings) {
  nq_topology *topology = open_topology("HWLOC_SYNTHETIC", "package:2 l3:2 core:2 pu:2");
  static const int compact[] = {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15, 0, 2};
  static const int spread[] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15, 0, 8};
  expect_order(topology, NQ_BIND_COMPACT, compact, NQ_LENGTH(compact));
  expect_order(topology, NQ_BIND_SPREAD, spread, NQ_LENGTH(spread));
  nq_topology_close(topology);
}

static void register_kind(hwloc_topology_t hwloc, hwloc_bitmap_t cpus, int efficiency,
                          struct hwloc_info_s *info) {
#if HWLOC_API_VERSION >= 0x00030000
  struct hwloc_infos_s infos = {info, info != NULL, 0};
  assert_int_equal(hwloc_cpukinds_register(hwloc, cpus, efficiency, &infos, 0), 0);
#else
  assert_int_equal(hwloc_cpukinds_register(hwloc, cpus, efficiency, info != NULL, info, 0), 0);
#endif
}

/* The CPUs in the list `fast` are of one kind, and the others of a slower one. */
static nq_topology *open_hybrid(const char *description, const char *fast) {
  hwloc_topology_t hybrid;
  assert_int_equal(hwloc_topology_init(&hybrid), 0);
  assert_int_equal(hwloc_topology_set_synthetic(hybrid, description), 0);
  assert_int_equal(hwloc_topology_load(hybrid), 0);
  hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
  assert_int_equal(hwloc_bitmap_list_sscanf(cpus, fast), 0);
  register_kind(hybrid, cpus, 1, NULL);
  assert_int_equal(hwloc_bitmap_xor(cpus, cpus, hwloc_topology_get_topology_cpuset(hybrid)), 0);
  register_kind(hybrid, cpus, 0, NULL);
  const char *path = scratch_path("hybrid.xml");
  assert_int_equal(hwloc_topology_export_xml(hybrid, path, 0), 0);
  hwloc_bitmap_free(cpus);
  hwloc_topology_destroy(hybrid);
  return open_topology("HWLOC_XMLFILE", path);
}

/* Each socket has 40 slow cores, then 24 fast ones. */
TEST(scaling_marks_sockets_kinds_and_smt) {
  nq_topology *topology = open_hybrid("package:2 core:64 pu:2", "80-127,208-255");
  nq_info info;
  nq_topology_describe(topology, &info);
  assert_true(info.cpus == 256 && info.fast_cores == 48);
  nq_scaling scaling;
  assert_true(nq_mark_thread_counts(topology, 256, 256, &scaling));
  static const int counts[] = {1, 2, 4, 8, 16, 24, 32, 48, 64, 88, 128, 256};
  assert_int_equal(scaling.thread_counts, NQ_LENGTH(counts));
  assert_true(scaling.ends[5] == NQ_ENDS_SOCKET && scaling.ends[7] == NQ_ENDS_CORE_KIND &&
              scaling.ends[10] == NQ_ENDS_CORES);
  assert_memory_equal(scaling.threads, counts, sizeof counts);
  static const int under_quota[] = {1, 2, 4, 8, 18};
  assert_true(nq_mark_thread_counts(topology, 256, 18, &scaling));
  assert_int_equal(scaling.thread_counts, NQ_LENGTH(under_quota));
  assert_memory_equal(scaling.threads, under_quota, sizeof under_quota);

  nq_place places[256];
  assert_true(nq_topology_place(topology, NQ_BIND_COMPACT, 256, places));
  for (int i = 0; i < 256; i++) {
    const int at = i % 128;
    assert_int_equal(places[i].cpu % 2, i / 128);
    assert_int_equal(places[i].cpu % 128 >= 80, at < 48);
    assert_int_equal(places[i].cpu / 128, (at >= 24 && at < 48) || at >= 88);
  }
  nq_topology_close(topology);
}

/* As in NVIDIA's GB10: two designs of core, whose frequencies make five kinds for hwloc. */
TEST(bins_of_frequency_are_one_kind) {
  static const char *const megahertz[] = {"2808", "2860", "3900", "3978", "4004"};
  hwloc_topology_t binned;
  assert_true(hwloc_topology_init(&binned) == 0 &&
              hwloc_topology_set_synthetic(binned, "core:5 pu:1") == 0 &&
              hwloc_topology_load(binned) == 0);
  for (int i = 0; i < 5; i++) {
    struct hwloc_info_s info = {"FrequencyMaxMHz", (char *)megahertz[i]};
    register_kind(binned, hwloc_get_obj_by_type(binned, HWLOC_OBJ_CORE, i)->cpuset, i, &info);
  }
  const char *path = scratch_path("binned.xml");
  assert_int_equal(hwloc_topology_export_xml(binned, path, 0), 0);
  hwloc_topology_destroy(binned);
  nq_topology *topology = open_topology("HWLOC_XMLFILE", path);
  nq_info info;
  nq_topology_describe(topology, &info);
  assert_true(info.core_kinds == 2 && info.fast_cores == 3);
  nq_topology_close(topology);
}

TEST(fast_cores_come_before_slow_ones) {
  nq_topology *topology = open_hybrid("package:1 core:4 pu:2", "4-7");
  static const int order[] = {4, 6, 0, 2, 5, 7, 1, 3};
  expect_order(topology, NQ_BIND_COMPACT, order, NQ_LENGTH(order));
  expect_order(topology, NQ_BIND_SPREAD, order, NQ_LENGTH(order));
  nq_info info;
  nq_topology_describe(topology, &info);
  assert_int_equal(info.core_kinds, 2);
  nq_topology_close(topology);
}

TEST(places_name_what_they_share) {
  nq_topology *topology =
      open_topology("HWLOC_SYNTHETIC", "package:2 numa:2 l3:1 l2:1 core:1 pu:2");
  nq_place places[8];
  assert_true(nq_topology_place(topology, NQ_BIND_COMPACT, 8, places));
  for (int level = 0; level < NQ_DOMAIN_LEVELS; level++) {
    assert_int_equal(places[0].domain[level], places[4].domain[level]);
    assert_int_equal(places[0].domain[level] == places[1].domain[level],
                     level == NQ_DOMAIN_LEVELS - 1);
    assert_int_not_equal(places[0].domain[level], places[2].domain[level]);
  }
  nq_topology_close(topology);
}

TEST(processes_that_share_cpus_get_cores_of_their_own) {
  int owner[12] = {0};
  for (int share = 0; share < 4; share++) {
    nq_topology *topology = open_topology("HWLOC_SYNTHETIC", "package:2 core:3 pu:2");
    uint64_t shared = nq_topology_fingerprint(topology);
    assert_false(nq_topology_keep_share(topology, share, 7));
    assert_true(nq_topology_keep_share(topology, share, 4));
    assert_int_not_equal(nq_topology_fingerprint(topology), shared);
    nq_info info;
    nq_place places[12];
    nq_topology_describe(topology, &info);
    assert_true(nq_topology_place(topology, NQ_BIND_SPREAD, info.cpus, places));
    for (int i = 0; i < info.cpus; i++) {
      assert_int_equal(owner[places[i].cpu], 0);
      owner[places[i].cpu] = 1 + share;
    }
    nq_topology_close(topology);
  }
  for (int cpu = 0; cpu < 12; cpu++) assert_true(owner[cpu] > 0 && owner[cpu] == owner[cpu ^ 1]);
}

TEST(threads_share_the_caches_of_their_cpus) {
  nq_topology *topology = open_topology(
      "HWLOC_SYNTHETIC",
      "package:2 l3:1(size=33554432) l2:8(size=1048576) l1d:1(size=49152) core:1 pu:2");
  assert_int_equal(nq_topology_cache_share(topology, 1), 33 * NQ_MIB);
  assert_int_equal(nq_topology_cache_share(topology, 16), 5 * NQ_MIB);
  assert_int_equal(nq_topology_cache_share(topology, 32), 5 * NQ_MIB / 2);
  assert_int_equal(nq_topology_cache_share(topology, 64), 5 * NQ_MIB / 2);
  /* Other processes have the other cores. */
  assert_true(nq_topology_keep_share(topology, 0, 16));
  assert_int_equal(nq_topology_cache_share(topology, 1), 5 * NQ_MIB);
  nq_topology_close(topology);
  topology = open_topology("HWLOC_SYNTHETIC", "core:2 pu:1");
  assert_int_equal(nq_topology_cache_share(topology, 1), 0);
  nq_topology_close(topology);
}

RUN_TESTS(CASE(threads_share_the_caches_of_their_cpus), IN_SCRATCH(bins_of_frequency_are_one_kind),
          CASE(processes_that_share_cpus_get_cores_of_their_own),
          CASE(cores_come_before_smt_siblings), IN_SCRATCH(scaling_marks_sockets_kinds_and_smt),
          IN_SCRATCH(fast_cores_come_before_slow_ones), CASE(places_name_what_they_share))
