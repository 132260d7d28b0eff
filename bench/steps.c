/* The join's inner loop on made-up steps, beside a loop that does its loads and nothing else. It
 * is compiled once for each target. */
#include "engines/join/kernel/steps.h"

#include "core/random.h"
#include "suites.h"

/* As in the large layers of n = 28 and 30. */
enum { COLUMNS = 0x3fff, MEAN_STEPS = 16, MOST_WORDS = WIDE_PANEL * 2 * MEAN_STEPS };

typedef struct {
  nq_counters counters;
  nq_block block;
  nq_plane *tables;
  size_t word_count, steps;
  nq_arena arena;
  nq_cell_counts cells;
  nq_block_owners owners;
  uint32_t words[MOST_WORDS + VEC32_LANES];
} fixture;

static uint32_t random_word(nq_random *random, uint64_t columns) {
  uint32_t word = 0;
  while (columns) {
    const int column = nq_random_member(random, columns);
    columns ^= nq_bit(column);
    word = word << 4 | column;
  }
  return word;
}

/* Lanes have half of the diagonals, which leaves few matches. They have no owners to carry to. */
static bool open_fixture(fixture *f, int queens) {
  memset(&f->owners, 0xff, sizeof f->owners);
  f->cells.width = WIDE_PANEL;
  f->counters.to = (nq_destination){&f->owners, &f->cells, 0, DIGIT_BITS};
  f->counters.next_block = &f->block;
  nq_random random = {1};
  for (size_t i = 0; i < sizeof f->block / sizeof(uint64_t); i++)
    f->block.uses[i / 8].vector[i % 8 / VEC_WORDS][i % VEC_WORDS] = nq_random_next(&random);
  for (int group = 0; group < WIDE_PANEL; group++) {
    const uint64_t columns = nq_random_subset(&random, COLUMNS, queens);
    for (uint64_t left = nq_random_below(&random, 2 * MEAN_STEPS); left > 0; left--, f->steps++)
      f->words[f->word_count++] = random_word(&random, columns);
    f->words[f->word_count++] = UINT32_MAX;
  }
  if (!nq_arena_open(&f->arena, NQ_MIB) || !(f->tables = nq_tables_open(queens, &f->arena)))
    return false;
  const nq_keyed_set rows = {.set = (nq_set)nq_random_subset(&random, COLUMNS, queens)};
  const nq_quarter quarter =
      nq_lane_quarter(&(nq_tile){.lists[NQ_A] = {&rows, 1}}, &(nq_colour){0}, 0);
  nq_tables_fill(f->tables, &f->block, &quarter, COLUMNS, 0);
  return true;
}

/* Whether the matches are odd in number, in each bit of a vector. */
NQ_INLINE vec only_load(const fixture *f, int tables) {
  const nq_table_bases parts = table_bases(f->tables);
  vec parity = {0};
  for (size_t i = 0; i < f->word_count; i += 2) {
    const uint64_t bytes = load_word(f->words + i);
    const nq_plane first = step(parts, bytes, 0, tables);
    const nq_plane second = step(parts, bytes, 4, tables);
    FOR_VECTORS(part) parity ^= first.vector[part] ^ second.vector[part];
  }
  return parity;
}

static vec parity_of(const nq_counters *counters) {
  const nq_counter_digit *digit = &counters->digit[0];
  vec parity = {0};
  for (int j = 0; j < DIGIT_BITS; j++)
    for (int group = 0; group < WIDE_PANEL; group++)
      FOR_VECTORS(part) parity ^= (digit->packed[j][group].vector[part] & UINT64_MAX / 15) << j;
  return parity;
}

static void time_steps(bench_state *state, bench_case which) {
  static fixture f;
  memset(&f, 0, sizeof f);
  const bool loads_alone = which.variant;
  const int queens = which.layer;
  if (bench_check(state, open_fixture(&f, queens), "out of memory")) {
    const char *words = (const char *)f.words;
    const char *end = (const char *)(f.words + f.word_count);
    if (f.word_count % 2) f.words[f.word_count++] = UINT32_MAX;
    nq_steps_run(f.tables, queens, words, end, 0, &f.counters);
    vec loaded = queens <= 6 ? only_load(&f, 3) : only_load(&f, 4);
    while (bench_next(state)) {
      if (loads_alone)
        loaded = queens <= 6 ? only_load(&f, 3) : only_load(&f, 4);
      else
        nq_steps_run(f.tables, queens, words, end, 0, &f.counters);
      __asm__ volatile("" : "+m"(loaded) : : "memory");
    }
    bench_check(state, vec_any(loaded) && !vec_any(loaded ^ parity_of(&f.counters)),
                "wrong parity");
    bench_rate(state, "steps_of_512_lanes", (double)(loads_alone ? f.word_count : f.steps));
  }
  nq_arena_close(&f.arena);
}

bench_function NQ_PER_TARGET(step_benchmark) = time_steps;
