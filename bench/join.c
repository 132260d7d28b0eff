/* The join kernels, on a typical tile of each layer. */
#include "api/targets.h"
#include "backtrack/backtrack.h"
#include "join/layout.h"
#include "suites.h"

typedef struct {
  nq_layout layout;
  nq_tile tile;
  nq_set odd_rows;
  nq_target target;
  nq_workspace workspace;
} fixture;

static const nq_round whole = {.count = {1, 1}};

/* Most of a layer's work is in its first strips, so this takes the second. */
static bool open_fixture(fixture *f, bench_case which) {
  *f = (fixture){0};
  if (!nq_layout_board(&f->layout, which.n) || !nq_find_target(which.kernel, &f->target))
    return false;
  const nq_strip *strip = f->layout.strips;
  while (nq_popcount(strip->even_rows.sets[0]) != which.layer) strip++;
  strip++;
  f->tile = nq_layout_chunk(&f->layout, strip->first_chunk).tile;
  f->odd_rows = strip->odd_rows.sets[strip->odd_rows.count / 2];
  return nq_arena_open(&f->workspace.arena, 512 * NQ_MIB);
}

static void close_fixture(fixture *f) {
  nq_arena_close(&f->workspace.arena);
  nq_layout_free(&f->layout);
}

static bool prepare(fixture *f, const nq_join_kernel *kernel, nq_prepared_tile **prepared) {
  nq_workspace_clear(&f->workspace);
  return kernel->prepare(&f->tile, whole, &f->workspace, prepared) == NQ_OK;
}

static bool counts_to(fixture *f, const nq_prepared_tile *prepared, nq_total expected) {
  nq_total sum = 0;
  return f->target.join->count(prepared, f->odd_rows, &f->workspace, &sum) == NQ_OK &&
         sum == expected;
}

/* By another kernel, where the machine has two. */
static bool expected_sum(fixture *f, nq_total *sum) {
  nq_target other;
  nq_find_target(f->target.kernel == NQ_KERNEL_PORTABLE ? NQ_KERNEL_AUTO : NQ_KERNEL_PORTABLE,
                 &other);
  nq_prepared_tile *prepared = NULL;
  *sum = 0;
  return prepare(f, other.join, &prepared) &&
         other.join->count(prepared, f->odd_rows, &f->workspace, sum) == NQ_OK;
}

static double cells(const nq_tile *tile) {
  return (double)tile->even_rows.count * tile->columns[NQ_EVEN].count * tile->columns[NQ_ODD].count;
}

static void time_count(bench_state *state, bench_case which) {
  fixture f;
  nq_total expected = 0;
  nq_prepared_tile *prepared = NULL;
  if (bench_check(state,
                  open_fixture(&f, which) && expected_sum(&f, &expected) &&
                      prepare(&f, f.target.join, &prepared),
                  "out of memory")) {
    while (bench_next(state)) bench_check(state, counts_to(&f, prepared, expected), "wrong sum");
    bench_rate(state, "cells", cells(&f.tile));
  }
  close_fixture(&f);
}

static void time_prepare(bench_state *state, bench_case which) {
  fixture f;
  nq_total expected = 0;
  nq_prepared_tile *prepared = NULL;
  bool ready =
      bench_check(state, open_fixture(&f, which) && expected_sum(&f, &expected), "out of memory");
  while (ready && bench_next(state))
    ready = bench_check(state, prepare(&f, f.target.join, &prepared), "out of memory");
  if (ready) bench_check(state, counts_to(&f, prepared, expected), "wrong sum");
  close_fixture(&f);
}

static uint64_t search_group(fixture *f, nq_set columns) {
  const int n = f->tile.n;
  nq_problem problem = {0};
  for (uint32_t rows = nq_set_to_lines(n, NQ_EVEN, f->tile.even_rows.sets[0]); rows;
       rows &= rows - 1)
    nq_problem_add_row(&problem, nq_lowest_bit(rows), nq_set_to_lines(n, NQ_EVEN, columns));
  uint64_t count = 0;
  return f->target.search(&problem, &f->workspace, &count) == NQ_OK ? count : 0;
}

/* With this few groups, `measure` enumerates them all and does nothing else. */
static void time_enumerate(bench_state *state, bench_case which) {
  fixture f;
  if (bench_check(state, open_fixture(&f, which), "out of memory")) {
    f.tile.even_rows.count = 1;
    f.tile.columns[NQ_EVEN].count = NQ_MEASURED_GROUPS;
    double expected = 0;
    for (int i = 0; i < NQ_MEASURED_GROUPS; i++)
      expected += (double)search_group(&f, f.tile.columns[NQ_EVEN].sets[i]);
    while (bench_next(state)) {
      double placements = 0;
      nq_status status = f.target.join->measure(&f.tile, NQ_WHITE, &f.workspace, &placements);
      bench_check(state, status == NQ_OK && placements == expected, "wrong number of placements");
    }
    bench_rate(state, "placements", expected);
  }
  close_fixture(&f);
}

void register_join_benchmarks(void) {
  static const bench_case layers[] = {
      {.n = 20, .layer = 5}, {.n = 20, .layer = 6}, {.n = 20, .layer = 7},
      {.n = 22, .layer = 6}, {.n = 22, .layer = 7}, {.n = 22, .layer = 8},
      {.n = 24, .layer = 6}, {.n = 24, .layer = 7}, {.n = 24, .layer = 8}};
  static const struct {
    const char *name;
    bench_function function;
  } stages[] = {{"enumerate", time_enumerate}, {"prepare", time_prepare}, {"tile", time_count}};
  nq_target targets[NQ_MAX_TARGETS];
  const int target_count = nq_usable_targets(targets);
  for (size_t stage = 0; stage < NQ_LENGTH(stages); stage++) {
    for (int t = 0; t < target_count; t++) {
      for (size_t i = 0; i < NQ_LENGTH(layers); i++) {
        bench_case which = layers[i];
        which.kernel = targets[t].kernel;
        bench_register(stages[stage].function, which, "%s/%s/n:%d/layer:%d", stages[stage].name,
                       nq_kernel_name(targets[t].kernel), which.n, which.layer);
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
