/* The join's inner loop on made-up steps, beside a loop that does its loads and nothing else. It
 * is compiled once for each target. */
#include "join/kernel/steps.h"

#include <stdlib.h>
#include <string.h>

#include "core/random.h"
#include "suites.h"

enum { N = 24, VISITS = 512, VISIT_STEPS = 104, STEPS = VISITS * VISIT_STEPS };

typedef struct {
  nq_arena arena;
  nq_quarter quarter;
  nq_tables tables;
  nq_visit visits[VISITS];
  nq_pass pass;
  nq_cells cells;
} fixture;

/* Each lane avoids about the share of diagonals that leaves one step in a hundred a match. */
static bool add_blocks(fixture *f, nq_random *random) {
  const size_t words = (size_t)VEC_WAYS * nq_diagonal_count(N) * VEC_WORDS;
  for (; f->pass.block_count < f->tables.pass_blocks; f->pass.block_count++) {
    nq_block *block = nq_arena_keep(&f->arena, sizeof *block + words * sizeof(uint64_t));
    if (!block) return false;
    *block = (nq_block){.vectors = VEC_WAYS};
    for (size_t i = 0; i < words; i++) {
      const uint64_t half = nq_random_next(random);
      const uint64_t quarter = nq_random_next(random);
      block->avoids[i / VEC_WORDS][i % VEC_WORDS] = half | (quarter & nq_random_next(random));
    }
    f->pass.blocks[f->pass.block_count] = block;
  }
  return true;
}

static bool open_fixture(fixture *f, int queens) {
  nq_random random = {1};
  nq_square_tags offsets;
  nq_quarter_init(&f->quarter, N, NQ_WHITE, NQ_ODD,
                  (nq_set)nq_random_subset(&random, 0xfff, queens));
  if (!nq_arena_open(&f->arena, 16 * NQ_MIB) ||
      !nq_tables_lay_out(&f->tables, &f->quarter, &offsets, &f->arena) ||
      !nq_cells_open(&f->cells, VEC_WAYS, VISITS, &f->arena) || !add_blocks(f, &random))
    return false;
  const int tables = f->tables.tables;
  f->pass.visits = f->visits;
  f->pass.visit_count = VISITS;
  f->pass.steps =
      nq_arena_keep(&f->arena, ((size_t)STEPS * tables + TAG_FIELDS) * sizeof(uint16_t));
  for (int visit = 0; visit < VISITS && f->pass.steps; visit++) {
    f->visits[visit] = (nq_visit){visit, VISIT_STEPS / BATCH};
    const uint64_t group = nq_random_subset(&random, 0xfff, queens);
    for (int i = 0; i < VISIT_STEPS; i++) {
      nq_tag tag = (nq_tag){0} + block_offset(&f->tables, i * f->pass.block_count / VISIT_STEPS);
      uint64_t columns = group;
      for (int row = 0; row < queens; row++) {
        const int column = nq_random_member(&random, columns);
        columns ^= nq_bit(column);
        tag += offsets.square[row][column];
      }
      memcpy(f->pass.steps + (size_t)(visit * VISIT_STEPS + i) * tables, &tag, sizeof tag);
    }
  }
  return f->pass.steps != NULL;
}

/* The parity of each lane's matches, which is also the lowest plane of its counters, summed. */
NQ_INLINE vec only_load(const fixture *f, int tables) {
  vec parity = {0};
  const uint16_t *steps = f->pass.steps;
  for (int batch = 0; batch < STEPS / BATCH; batch++)
    for (int i = 0; i < BATCH; i++, steps += tables)
      for (int way = 0; way < VEC_WAYS; way++)
        parity ^= step(f->tables.entries, steps, tables, way);
  return parity;
}

static void time_steps(bench_state *state, bench_case which) {
  static fixture f;
  f = (fixture){0};
  const bool loads_alone = which.variant;
  if (bench_check(state, open_fixture(&f, which.layer), "out of memory")) {
    nq_steps_run(&f.pass, &f.tables, nq_diagonal_count(N), &f.cells);
    vec counted = {0};
    for (int cell = 0; cell < VEC_WAYS * VISITS; cell++)
      counted ^= f.cells.digit[0][cell * DIGIT_PLANES];
    vec loaded = f.tables.tables == 3 ? only_load(&f, 3) : only_load(&f, 4);
    while (bench_next(state)) {
      if (loads_alone)
        loaded = f.tables.tables == 3 ? only_load(&f, 3) : only_load(&f, 4);
      else
        nq_steps_run(&f.pass, &f.tables, nq_diagonal_count(N), &f.cells);
      bench_check(state, vec_any(counted) && !vec_any(loaded ^ counted), "wrong parity");
    }
    bench_rate(state, "steps_of_512_lanes", (double)STEPS * VEC_WAYS * VEC_BITS / 512);
  }
  nq_arena_close(&f.arena);
}

bench_function NQ_PER_TARGET(step_benchmark) = time_steps;
