#include "engines/join/kernel/steps.h"

#include "engines/join/kernel/group_order.h"
#include "engines/join/kernel/transpose.h"

/* The number of tables and of counter bits are constants in each copy of these loops, so that a
 * step is straight code. */

/* Whether a step matches cannot be predicted, so each is stored, and a bit tells which did. */
NQ_INLINE void run_without_counters(nq_table_bases tables, int table_count, const char *words,
                                    const char *end, nq_counters *counters) {
  /* Prefetches that come too close together would hold up the steps. */
  const char *ahead = (const char *)counters->next_block;
  const size_t stride = sizeof(nq_block) * sizeof(uint64_t) / (size_t)(end - words);
  while (words < end) {
    const size_t count = NQ_MIN((size_t)(end - words) / sizeof(uint64_t), (size_t)MOST_CARRIES);
    uint64_t matching = 0;
#pragma GCC unroll 4
    for (size_t i = count; i-- > 0;) {
      __builtin_prefetch(ahead, 0, 2);
      ahead += stride;
      const uint64_t word = load_word(words + i * sizeof word);
      const nq_plane matches = step(tables, word, 0, table_count);
      store_carry(&counters->carries, i, matches);
      matching = 2 * matching + any_lane(matches);
    }
    if (matching)
      nq_carries_resolve(&counters->carries, (const uint64_t *)words, matching, &counters->to);
    words += count * sizeof(uint64_t);
  }
}

/* Adds a pair of steps to the lowest bit of the counters. Returns its carries. */
NQ_INLINE nq_plane add_pair(nq_plane *ones, nq_table_bases tables, const char *words,
                            size_t word_bytes, int table_count) {
  const uint64_t bytes = load_word(words);
  const nq_plane first = step(tables, bytes, 0, table_count);
  const nq_plane second = word_bytes == 4 ? step(tables, bytes, 4, table_count)
                                          : step(tables, load_word(words + 8), 0, table_count);
  nq_plane twos;
  FOR_VECTORS(i) twos.vector[i] = vec_full_add(&ones->vector[i], first.vector[i], second.vector[i]);
  return twos;
}

/* Adds two pairs to the counters, whose bit j is in sum[j]. Returns their carries. */
NQ_INLINE nq_plane add_two_pairs(nq_plane *sum, int bits, nq_table_bases tables, const char *words,
                                 size_t word_bytes, int table_count) {
  const nq_plane first = add_pair(&sum[0], tables, words, word_bytes, table_count);
  const nq_plane second =
      add_pair(&sum[0], tables, words + 2 * word_bytes, word_bytes, table_count);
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

NQ_INLINE void keep_carries(nq_counters *counters, size_t *kept, nq_plane carry, int group) {
  if (!NQ_RARELY(any_lane(carry))) return;
  counters->carries.words[*kept] = (uint64_t)group << WORD_GROUP_SHIFT;
  store_carry(&counters->carries, (*kept)++, carry);
  if (!NQ_RARELY(*kept == MOST_CARRIES)) return;
  nq_carries_resolve(&counters->carries, counters->carries.words, UINT64_MAX, &counters->to);
  *kept = 0;
}

NQ_INLINE void run_with_counters(nq_table_bases tables, int table_count, int bits,
                                 const char *words, const nq_group_order *order, int first_group,
                                 nq_counters *counters) {
  const size_t size = word_bytes(2 * table_count, bits);
  const nq_block *next_block = counters->next_block;
  size_t carries = 0;
  nq_counter_digit *const top = &counters->digit[top_digit(bits)];
  const int top_bits = bits_of_digit(bits, top_digit(bits));
  for (nq_group_set empty = order->buckets[0]; any_group(empty);) {
    const int group = first_group + (int)take_group(&empty);
    __builtin_prefetch(&next_block->uses[(unsigned)group % DIAGONALS], 0, 2);
    for (int j = 0; j < bits; j++)
      counters->digit[j / DIGIT_BITS].packed[j % DIGIT_BITS][group] = (nq_plane){0};
  }
  for (int bucket = 1; bucket < LENGTH_BUCKETS; bucket++) {
    for (nq_group_set left = order->buckets[bucket]; any_group(left);) {
      const size_t next = take_group(&left);
      const int group = first_group + (int)next;
      __builtin_prefetch(&next_block->uses[(unsigned)group % DIAGONALS], 0, 2);
      const char *word = words + order->start[next];
      const size_t pairs = pairs_of_group(order, next, size);
      const char *const end = word + 2 * size * pairs;
      nq_plane sum[MOST_COUNTER_BITS] = {0};
      /* The first steps are apart from the loop, since adding to zeros takes fewer gates. */
      if (pairs % 2) {
        sum[1] = add_pair(&sum[0], tables, word, size, table_count);
        word += 2 * size;
      } else {
        const nq_plane carry = add_two_pairs(sum, bits, tables, word, size, table_count);
        if (bits == 2) keep_carries(counters, &carries, carry, group);
        word += 4 * size;
      }
      for (; word < end; word += 4 * size) {
        const nq_plane carry = add_two_pairs(sum, bits, tables, word, size, table_count);
        if (bits == 2 || 2 * pairs >= nq_bit(bits)) keep_carries(counters, &carries, carry, group);
      }
      nq_plane *const high = sum + bits - top_bits;
      if (top_digit(bits)) pack_counters(&counters->digit[0], group, sum, DIGIT_BITS);
      pack_counters(top, group, high, top_bits);
    }
  }
  if (carries)
    nq_carries_resolve(&counters->carries, counters->carries.words, nq_low_bits((int)carries),
                       &counters->to);
}

NQ_INLINE void run(nq_table_bases tables, int table_count, const char *words, const char *end,
                   int first_group, nq_counters *counters) {
  const int bits = counters->to.counter_bits;
  if (bits == 0) {
    run_without_counters(tables, table_count, words, end, counters);
    return;
  }
  nq_group_order order;
  nq_order_groups(&order, words, end - words, word_bytes(2 * table_count, bits));
  if (bits == 2)
    run_with_counters(tables, table_count, 2, words, &order, first_group, counters);
  else if (bits == 4)
    run_with_counters(tables, table_count, 4, words, &order, first_group, counters);
  else
    run_with_counters(tables, table_count, 6, words, &order, first_group, counters);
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
