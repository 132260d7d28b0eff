#include "join/kernel/steps.h"

#include <string.h>

#include "join/kernel/transpose.h"

nq_plane *nq_tables_open(int queens, nq_arena *arena) {
  const size_t bytes = (size_t)table_count(queens) * TABLE_STRIDE * sizeof(nq_plane);
  nq_plane *tables = nq_arena_scratch(arena, bytes);
  /* The entry of END_BYTE stays zero, so that a marker matches nothing. */
  return tables ? memset(tables, 0, bytes) : NULL;
}

NQ_INLINE unsigned open_columns(const nq_quarter *quarter, int row, nq_set columns,
                                uint64_t pattern) {
  const uint64_t filtered = pattern >> quarter->rising[row] | pattern >> quarter->falling[row];
  return (columns & ~filtered) | (quarter->optional_rows >> row & 1U) << NO_QUEEN;
}

NQ_INLINE nq_plane safe_lanes(const nq_block *block, const nq_quarter *quarter, int row,
                              int column) {
  const nq_plane *rising = &block->uses[quarter->rising[row] + column];
  const nq_plane *falling = &block->uses[(quarter->falling[row] + column) % DIAGONALS];
  nq_plane safe;
  /* No lane uses diagonal 0. */
  if (column == NO_QUEEN && quarter->optional_rows) rising = falling = &block->uses[0];
  FOR_PARTS(i) safe.part[i] = ~(rising->part[i] | falling->part[i]);
  return safe;
}

void nq_tables_fill(nq_plane *tables, const nq_block *block, const nq_quarter *quarter,
                    nq_set columns, uint64_t pattern) {
  nq_plane *table = tables;
  int row = 0;
  for (; row + 1 < quarter->queens; row += 2, table += TABLE_STRIDE) {
    const unsigned firsts = open_columns(quarter, row, columns, pattern);
    nq_plane first[NQ_MAX_LINES];
    for (unsigned rest = firsts; rest; rest &= rest - 1)
      first[nq_lowest_bit(rest)] = safe_lanes(block, quarter, row, nq_lowest_bit(rest));
    for (unsigned seconds = open_columns(quarter, row + 1, columns, pattern); seconds;
         seconds &= seconds - 1) {
      const nq_plane second = safe_lanes(block, quarter, row + 1, nq_lowest_bit(seconds));
      nq_plane *entries = table + 16 * nq_lowest_bit(seconds);
      for (unsigned rest = firsts; rest; rest &= rest - 1) {
        const int column = nq_lowest_bit(rest);
        FOR_PARTS(i) entries[column].part[i] = first[column].part[i] & second.part[i];
      }
    }
  }
  if (row < quarter->queens)
    for (unsigned rest = open_columns(quarter, row, columns, pattern); rest; rest &= rest - 1)
      table[nq_lowest_bit(rest)] = safe_lanes(block, quarter, row, nq_lowest_bit(rest));
  /* A quarter with no queens has one placement, which matches every lane. */
  if (quarter->queens == 0) memset(tables, 0xff, sizeof *tables);
  memset(&tables[END_BYTE], 0, sizeof *tables);
}

NQ_INLINE nq_plane add_two_steps(nq_plane *ones, const nq_plane *tables, const uint8_t *words,
                                 size_t word_bytes, int table_count) {
  const uint64_t bytes = load_word(words);
  const nq_plane first = step(tables, bytes, 0, table_count);
  const nq_plane second = word_bytes == 4 ? step(tables, bytes, 4, table_count)
                                          : step(tables, load_word(words + 8), 0, table_count);
  nq_plane twos;
  FOR_PARTS(i) twos.part[i] = vec_full_add(&ones->part[i], first.part[i], second.part[i]);
  return twos;
}

/* Returns the next group's words. */
NQ_INLINE const uint8_t *run_group(const nq_plane *tables, int table_count, const uint8_t *word,
                                   int group, nq_plane *matched, nq_counters *counters) {
  const size_t size = word_bytes(2 * table_count);
  nq_plane sum[COUNTER_BITS] = {0};
  for (; word[0] != END_BYTE; word += STEP_BATCH * size) {
    const nq_plane first = add_two_steps(&sum[0], tables, word, size, table_count);
    const nq_plane second = add_two_steps(&sum[0], tables, word + 2 * size, size, table_count);
    nq_plane sixteens;
    vec any = {0};
    FOR_PARTS(i) {
      const vec fours = vec_full_add(&sum[1].part[i], first.part[i], second.part[i]);
      const vec eights = sum[2].part[i] & fours;
      sum[2].part[i] ^= fours;
      any |= sixteens.part[i] = sum[3].part[i] & eights;
      sum[3].part[i] ^= eights;
    }
    if (NQ_RARELY(vec_any(any))) {
      counters->carry = sixteens;
      nq_counters_carry(counters, group);
    }
  }
  FOR_PARTS(i) {
    matched->part[i] |= sum[0].part[i] | sum[1].part[i] | sum[2].part[i] | sum[3].part[i];
    swap_bits(&sum[0].part[i], &sum[1].part[i], 1);
    swap_bits(&sum[2].part[i], &sum[3].part[i], 1);
    swap_bits(&sum[0].part[i], &sum[2].part[i], 2);
    swap_bits(&sum[1].part[i], &sum[3].part[i], 2);
    for (int j = 0; j < COUNTER_BITS; j++) counters->nibbles[j][group].part[i] = sum[j].part[i];
  }
  return word + word[1] * size;
}

NQ_INLINE void run_groups(const nq_plane *tables, int table_count, const uint8_t *word,
                          int first_group, int groups, nq_counters *counters) {
  nq_plane matched = counters->matched;
  for (int group = first_group; group < first_group + groups; group++)
    word = run_group(tables, table_count, word, group, &matched, counters);
  counters->matched = matched;
}

void nq_steps_run(const nq_plane *tables, int queens, const void *words, int first_group,
                  int groups, nq_counters *counters) {
  _Static_assert(NQ_MAX_QUARTER_QUEENS <= 2 * 6, "a table covers two queens");
  /* One copy for each number of tables, so that a step is straight code. */
#define RUN_WITH(count)                                              \
  case count:                                                        \
    run_groups(tables, count, words, first_group, groups, counters); \
    break;
  switch (table_count(queens)) {
    RUN_WITH(1) RUN_WITH(2) RUN_WITH(3) RUN_WITH(4) RUN_WITH(5) RUN_WITH(6)
  }
}
