/* Counts one set B of a chunk, and prints what each stage of the kernel took for a cell. The linker
 * puts a timer around each stage. It is compiled once for each target.
 *
 * Under callgrind, only that counting is instrumented, which is how `scripts/bench traffic` uses
 * it. */
#include <stdio.h>
#include <string.h>
#include <valgrind/callgrind.h>

#include "arguments.h"
#include "engines/join/chunk.h"
#include "engines/join/kernel/dot.h"
#include "engines/join/kernel/group_order.h"
#include "engines/join/kernel/pass.h"
#include "engines/join/model.h"
#include "engines/targets.h"
#include "platform/clock.h"

typedef enum { LISTING, FILTER, TABLES, SORTING, STEPS, CARRIES, ADDING, DOT, STAGES } stage;

static const char *const names[STAGES] = {"listing", "filter",  "tables", "sorting",
                                          "steps",   "carries", "adding", "dot"};

static double seconds[STAGES];

/* Returns the stage that it ends. */
static stage switch_to(stage next) {
  static stage current;
  static double since;
  const double now = nq_wall_seconds();
  const stage ended = current;
  seconds[ended] += now - since;
  current = next;
  since = now;
  return ended;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
#define JOINED(prefix, name) prefix##name
#define WRAPPER(stage_, type, name, parameters, call)                            \
  type JOINED(__real_, name) parameters, JOINED(__wrap_, name) parameters;       \
  type JOINED(__wrap_, name) parameters {                                        \
    __typeof__(name) *const real = JOINED(__real_, name);                        \
    __attribute__((cleanup(return_to), unused)) stage outer = switch_to(stage_); \
    call;                                                                        \
  }

static void return_to(const stage *outer) {
  switch_to(*outer);
}

WRAPPER(FILTER, nq_status, nq_pass_run,
        (const nq_pass *p, const nq_lanes *l, const nq_workspace *w), return real(p, l, w))
WRAPPER(TABLES, void, nq_tables_fill,
        (nq_plane * t, const nq_block *b, const nq_quarter *q, nq_set c, uint64_t p),
        real(t, b, q, c, p))
WRAPPER(SORTING, void, nq_order_groups, (nq_group_order * o, const char *w, size_t b, size_t s),
        real(o, w, b, s))
WRAPPER(STEPS, void, nq_steps_run,
        (const nq_plane *t, int q, const char *w, const char *e, int g, nq_counters *c),
        real(t, q, w, e, g, c))
WRAPPER(CARRIES, void, nq_carries_resolve,
        (nq_carries * c, const uint64_t *w, uint64_t p, const nq_destination *d), real(c, w, p, d))
WRAPPER(ADDING, void, nq_counters_add, (nq_counters * c, int f, int e), real(c, f, e))
WRAPPER(DOT, nq_status, nq_cell_counts_dot,
        (const nq_tile *t, const nq_cell_counts *a, const nq_cell_counts *b, nq_workspace *w,
         nq_total *s),
        return real(t, a, b, w, s))
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)

static bool count_one_set(const nq_join_kernel *kernel, const nq_tile *tile,
                          nq_workspace *workspace) {
  nq_prepared_tile *prepared = NULL;
  if (kernel->prepare(tile, &workspace->arena, workspace, &prepared) != NQ_OK) return false;
  const nq_sets middle = nq_sublist(tile->lists[NQ_B], 1, tile->lists[NQ_B].count / 2);
  /* The first time, the system has yet to supply the memory. */
  if (kernel->count(prepared, middle, workspace, &(nq_total){0}) != NQ_OK) return false;
  switch_to(LISTING);
  memset(seconds, 0, sizeof seconds);
  CALLGRIND_START_INSTRUMENTATION;
  const nq_status status = kernel->count(prepared, middle, workspace, &(nq_total){0});
  switch_to(LISTING);
  return status == NQ_OK;
}

static bool report(const nq_tile *tile, int chunk, int cache_mib) {
  const double cells =
      (double)tile->lists[NQ_A].count * tile->lists[NQ_C].count * tile->lists[NQ_D].count;
  printf(
      "{\"n\":%d,\"chunk\":%d,\"queens\":%d,\"kernel\":\"%s\",\"cache_mib\":%d,\"cells\":%.0f,"
      "\"nanoseconds_per_cell\":",
      tile->n, chunk, nq_tile_queens(tile, NQ_A) + nq_tile_queens(tile, NQ_B),
      nq_kernel_name(KERNEL), cache_mib, cells);
  for (int s = 0; s < STAGES; s++)
    printf("%c\"%s\":%.1f", s ? ',' : '{', names[s], 1e9 * seconds[s] / cells);
  puts("}}");
  return fflush(stdout) == 0 && !ferror(stdout);
}

int main(int argc, char **argv) {
  const int n = argc == 3 || argc == 4 ? number_argument(argv[1], 8, NQ_MAX_N) : 0;
  const int chunk = n ? number_argument(argv[2], 0, INT32_MAX) : 0;
  const int cache_mib = argc == 4 ? number_argument(argv[3], 1, 4096) : 4096;
  nq_tiling tiling = {0};
  nq_target target;
  if (!n || !cache_mib || (!chunk && strcmp(argv[2], "0") != 0) ||
      !nq_find_target(KERNEL, &target) || !nq_tiling_split(&tiling, n, NQ_MAX_SPLIT) ||
      (uint64_t)chunk >= tiling.chunks) {
    (void)fputs("usage: stages N CHUNK [MIB], with N from 8 to 32 and a chunk that it has\n",
                stderr);
    nq_tiling_free(&tiling);
    return 2;
  }
  const nq_tile tile = nq_tiling_tile(&tiling, chunk);
  nq_workspace workspace = {.cache_bytes = cache_mib * NQ_MIB};
  const bool done =
      nq_arena_open(&workspace.arena, 2 * nq_model_lane_bytes(&tile) + 256 * NQ_MIB) &&
      count_one_set(target.join, &tile, &workspace) && report(&tile, chunk, cache_mib);
  if (!done) (void)fputs("stages: out of memory, or cannot write\n", stderr);
  nq_arena_close(&workspace.arena);
  nq_tiling_free(&tiling);
  return !done;
}
