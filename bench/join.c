/* The join kernels, on a typical tile of each layer. */
#include "engines/join/chunk.h"
#include "engines/targets.h"
#include "suites.h"

typedef struct {
  nq_tiling tiling;
  nq_tile tile;
  nq_target target;
  nq_workspace workspace;
  nq_total expected;
} fixture;

/* Most of a layer's work is in its first strips. The sum that is expected comes from another
 * kernel, where the machine has two. */
static bool open_fixture(fixture *f, bench_case which) {
  enum { ROW_SETS = 4 };
  *f = (fixture){0};
  if (!nq_tiling_split(&f->tiling, which.n, NQ_MAX_SPLIT) ||
      !nq_find_target(which.kernel, &f->target))
    return false;
  const nq_strip *strip = f->tiling.strips;
  while (nq_tile_queens(&strip->whole, NQ_A) != which.layer) strip++;
  f->tile = nq_tiling_chunk(&f->tiling, (strip->first_chunk + strip[1].first_chunk) / 2).tile;
  nq_sets *rows = &f->tile.lists[NQ_B];
  *rows = nq_sublist(*rows, ROW_SETS, rows->count / ROW_SETS / 2);
  nq_target other;
  nq_find_target(f->target.kernel == NQ_KERNEL_PORTABLE ? NQ_KERNEL_AUTO : NQ_KERNEL_PORTABLE,
                 &other);
  return nq_arena_open(&f->workspace.arena, 1024 * NQ_MIB) &&
         nq_count_tile(other.join, &f->tile, &f->workspace, &f->expected) == NQ_OK;
}

static void close_fixture(fixture *f) {
  nq_arena_close(&f->workspace.arena);
  nq_tiling_free(&f->tiling);
}

static bool prepare(fixture *f, nq_prepared_tile **prepared) {
  nq_workspace_clear(&f->workspace);
  return f->target.join->prepare(&f->tile, &f->workspace.arena, &f->workspace, prepared) == NQ_OK;
}

static bool counts_right(fixture *f, const nq_prepared_tile *prepared) {
  nq_total sum = 0;
  return f->target.join->count(prepared, f->tile.lists[NQ_B], &f->workspace, &sum) == NQ_OK &&
         sum == f->expected;
}

static void time_count(bench_state *state, bench_case which) {
  fixture f;
  nq_prepared_tile *prepared = NULL;
  if (bench_check(state, open_fixture(&f, which) && prepare(&f, &prepared), "out of memory")) {
    while (bench_next(state)) bench_check(state, counts_right(&f, prepared), "wrong sum");
    double cells = nq_positions_that_fit(&f.tile);
    for (int list = 0; list < NQ_LISTS; list++) cells *= f.tile.lists[list].count;
    bench_rate(state, "cells", cells);
  }
  close_fixture(&f);
}

static void time_prepare(bench_state *state, bench_case which) {
  fixture f;
  nq_prepared_tile *prepared = NULL;
  bool ready = bench_check(state, open_fixture(&f, which), "out of memory");
  while (ready && bench_next(state))
    ready = bench_check(state, prepare(&f, &prepared), "out of memory");
  if (ready) bench_check(state, counts_right(&f, prepared), "wrong sum");
  close_fixture(&f);
}

void register_join_benchmarks(void) {
  static const bench_case layers[] = {
      {.n = 20, .layer = 5}, {.n = 20, .layer = 6}, {.n = 22, .layer = 6}, {.n = 22, .layer = 7},
      {.n = 24, .layer = 6}, {.n = 24, .layer = 7}, {.n = 28, .layer = 7}, {.n = 28, .layer = 8}};
  nq_target targets[NQ_MAX_TARGETS];
  const int target_count = nq_usable_targets(targets);
  for (int stage = 0; stage < 2; stage++) {
    for (int t = 0; t < target_count; t++) {
      for (size_t i = 0; i < NQ_LENGTH(layers); i++) {
        bench_case which = layers[i];
        which.kernel = targets[t].kernel;
        bench_register(stage ? time_count : time_prepare, which, "%s/%s/n:%d/layer:%d",
                       stage ? "tile" : "prepare", nq_kernel_name(targets[t].kernel), which.n,
                       which.layer);
      }
    }
  }
}

extern bench_function step_benchmark_portable, step_benchmark_avx2, step_benchmark_avx512,
    step_benchmark_neon;

static void register_steps(nq_kernel kernel, bench_function function) {
  for (int i = 0; i < 4 && nq_kernel_usable(kernel); i++)
    bench_register(function, (bench_case){.layer = 6 + i / 2, .variant = i % 2}, "%s/%s/queens:%d",
                   i % 2 ? "loads" : "steps", nq_kernel_name(kernel), 6 + i / 2);
}

void register_step_benchmarks(void) {
#if defined(__x86_64__)
  register_steps(NQ_KERNEL_AVX512, step_benchmark_avx512);
  register_steps(NQ_KERNEL_AVX2, step_benchmark_avx2);
#elif defined(__aarch64__)
  register_steps(NQ_KERNEL_NEON, step_benchmark_neon);
#endif
  register_steps(NQ_KERNEL_PORTABLE, step_benchmark_portable);
}
