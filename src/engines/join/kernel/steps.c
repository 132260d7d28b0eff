#include "engines/join/kernel/steps.h"

#include "engines/join/kernel/transpose.h"

/* The number of tables and of counter bits are constants in each copy of these loops, so that a
 * step is straight code. */

/* Whether a step matches cannot be predicted, so each is stored, and a bit tells which did. */
NQ_INLINE void run_without_counters(nq_table_bases tables, int table_count, const char *words,
                                    const char *end, nq_counters *counters) {
  const nq_block *next_block = counters->next_block;
  while (words < end) {
    const size_t count = NQ_MIN((size_t)(end - words) / sizeof(uint64_t), (size_t)MOST_CARRIES);
    uint64_t matching = 0;
    for (size_t i = count; i-- > 0;) {
      __builtin_prefetch(&next_block->uses[i], 0, 2);
      const uint64_t word = load_word(words + i * sizeof word);
      const nq_plane matches = step(tables, word, 0, table_count);
      store_carry(&counters->carries, i, matches, (uint32_t)(word >> WORD_GROUP_SHIFT));
      matching = 2 * matching + any_lane(matches);
    }
    if (matching) nq_carries_resolve(&counters->carries, matching, &counters->to);
    words += count * sizeof(uint64_t);
  }
}

NQ_INLINE nq_plane add_two_steps(nq_plane *ones, nq_table_bases tables, const uint8_t *words,
                                 size_t word_bytes, int table_count) {
  const uint64_t bytes = load_word(words);
  const nq_plane first = step(tables, bytes, 0, table_count);
  const nq_plane second = word_bytes == 4 ? step(tables, bytes, 4, table_count)
                                          : step(tables, load_word(words + 8), 0, table_count);
  nq_plane twos;
  FOR_VECTORS(i) twos.vector[i] = vec_full_add(&ones->vector[i], first.vector[i], second.vector[i]);
  return twos;
}

/* Adds STEP_BATCH steps to the counters, whose bit j is in sum[j]. Returns their carries. */
NQ_INLINE nq_plane add_batch(nq_plane *sum, int bits, nq_table_bases tables, const uint8_t *words,
                             size_t word_bytes, int table_count) {
  const nq_plane first = add_two_steps(&sum[0], tables, words, word_bytes, table_count);
  const nq_plane second =
      add_two_steps(&sum[0], tables, words + 2 * word_bytes, word_bytes, table_count);
  nq_plane carry;
  FOR_VECTORS(i) {
    carry.vector[i] = vec_full_add(&sum[1].vector[i], first.vector[i], second.vector[i]);
    NQ_UNROLL for (int j = 2; j < bits; j++) {
      const vec next = sum[j].vector[i] & carry.vector[i];
      sum[j].vector[i] ^= carry.vector[i];
      carry.vector[i] = next;
    }
  }
  return carry;
}

NQ_INLINE void pack_counters(nq_counter_digit *counters, int group, nq_plane *sum, int bits) {
  FOR_VECTORS(i) {
    swap_bits(&sum[0].vector[i], &sum[1].vector[i], 1);
    if (bits == 4) {
      swap_bits(&sum[2].vector[i], &sum[3].vector[i], 1);
      swap_bits(&sum[0].vector[i], &sum[2].vector[i], 2);
      swap_bits(&sum[1].vector[i], &sum[3].vector[i], 2);
    }
    for (int j = 0; j < bits; j++) counters->packed[j][group].vector[i] = sum[j].vector[i];
  }
}

NQ_INLINE void run_with_counters(nq_table_bases tables, int table_count, int bits,
                                 const uint8_t *word, const uint8_t *end, int group,
                                 nq_counters *counters) {
  const size_t size = word_bytes(2 * table_count, bits);
  const nq_block *next_block = counters->next_block;
  size_t carries = 0;
  nq_counter_digit *const top = &counters->digit[top_digit(bits)];
  const int top_bits = bits_of_digit(bits, top_digit(bits));
  nq_plane matched = top->matched;
  for (; word < end; word += word[1] * size, group++) {
    __builtin_prefetch(&next_block->uses[(unsigned)group % DIAGONALS], 0, 2);
    nq_plane sum[MOST_COUNTER_BITS] = {0};
    for (; word[0] != END_BYTE; word += STEP_BATCH * size) {
      const nq_plane carry = add_batch(sum, bits, tables, word, size, table_count);
      if (!NQ_RARELY(any_lane(carry))) continue;
      store_carry(&counters->carries, carries++, carry, group);
      if (NQ_RARELY(carries == MOST_CARRIES)) {
        nq_carries_resolve(&counters->carries, UINT64_MAX, &counters->to);
        carries = 0;
      }
    }
    nq_plane *const high = sum + bits - top_bits;
    if (top_bits == 2) FOR_VECTORS(i) matched.vector[i] |= high[0].vector[i] | high[1].vector[i];
    if (top_digit(bits)) pack_counters(&counters->digit[0], group, sum, DIGIT_BITS);
    pack_counters(top, group, high, top_bits);
  }
  /* Where a digit needs four bits, nearly every lane has some, and finding out would not pay. */
  if (bits >= DIGIT_BITS) FOR_VECTORS(i) counters->digit[0].matched.vector[i] = ~(vec){0};
  if (top_bits == 2) top->matched = matched;
  if (carries) nq_carries_resolve(&counters->carries, nq_low_bits((int)carries), &counters->to);
}

NQ_INLINE void run(nq_table_bases tables, int table_count, const char *words, const char *end,
                   int first_group, nq_counters *counters) {
  const uint8_t *from = (const uint8_t *)words;
  const uint8_t *to = (const uint8_t *)end;
  if (counters->to.counter_bits == 0)
    run_without_counters(tables, table_count, words, end, counters);
  else if (counters->to.counter_bits == 2)
    run_with_counters(tables, table_count, 2, from, to, first_group, counters);
  else if (counters->to.counter_bits == 4)
    run_with_counters(tables, table_count, 4, from, to, first_group, counters);
  else
    run_with_counters(tables, table_count, 6, from, to, first_group, counters);
}

void nq_steps_run(const nq_plane *tables, int queens, const char *words, const char *end,
                  int first_group, nq_counters *counters) {
  _Static_assert(NQ_MAX_QUARTER_QUEENS <= 2 * 6, "a table covers two queens");
#define RUN_WITH(count)                                                 \
  case count:                                                           \
    run(table_bases(tables), count, words, end, first_group, counters); \
    break;
  switch (table_count(queens)) {
    RUN_WITH(1) RUN_WITH(2) RUN_WITH(3) RUN_WITH(4) RUN_WITH(5) RUN_WITH(6)
  }
}
