/* The inner loop. A step matches one streamed placement against one block, and adds a bit to the
 * counter of each lane that it is compatible with.
 *
 * For each two streamed rows there is a table, with an entry for each two columns: the lanes that
 * attack neither square. A byte of the placement's word picks an entry, and a step is the AND of
 * one entry from each table.
 */
#ifndef NQ_JOIN_KERNEL_STEPS_H
#define NQ_JOIN_KERNEL_STEPS_H

#include "join/kernel/counters.h"

#define nq_tables_open NQ_PER_TARGET(nq_tables_open)
#define nq_tables_fill NQ_PER_TARGET(nq_tables_fill)
#define nq_steps_run NQ_PER_TARGET(nq_steps_run)

enum {
  /* Steps are summed four at a time, so as many end markers follow each group's words. A marker's
   * low and high bytes are END_BYTE, which no placement has, as two queens would share a column.
   * Its second byte is the distance to the next group. */
  STEP_BATCH = 4,
  END_MARKERS = STEP_BATCH,
  END_BYTE = 0xff,
  /* The spare entries spread the tables over the cache's sets. */
  TABLE_STRIDE = 256 + 5
};

/* Its low half is the marker of a 32-bit word. */
NQ_INLINE uint64_t end_marker(int distance) {
  return ~(uint64_t)0xff00 | (uint64_t)distance << 8;
}

/* In a stream, a word has 32 bits if that is enough. */
NQ_INLINE size_t word_bytes(int queens) {
  return queens <= 8 ? 4 : 8;
}

NQ_INLINE int table_count(int queens) {
  return NQ_MAX(1, (queens + 1) / 2);
}

/* One rotation picks the byte and scales it. */
NQ_INLINE const nq_plane *entry_of(const nq_plane *table, uint64_t bytes, int byte) {
  const int turn = (8 * byte - 6) & 63;
  uint64_t turned = bytes >> turn | bytes << (64 - turn);
  __asm__("" : "+r"(turned));
  return (const nq_plane *)((const char *)table + (turned & 0xff * sizeof(nq_plane)));
}

NQ_INLINE nq_plane step(const nq_plane *tables, uint64_t bytes, int first_byte, int table_count) {
  nq_plane lanes = *entry_of(tables, bytes, first_byte);
  NQ_UNROLL for (int t = 1; t < table_count; t++) {
    const nq_plane *entry = entry_of(tables + t * TABLE_STRIDE, bytes, first_byte + t);
    FOR_PARTS(i) lanes.part[i] &= entry->part[i];
  }
  return lanes;
}

/* In scratch memory, or NULL. */
nq_plane *nq_tables_open(int queens, nq_arena *arena);

/* Fills the entries that a placement can pick, if it keeps to `columns` and avoids `pattern`. */
void nq_tables_fill(nq_plane *tables, const nq_block *block, const nq_quarter *quarter,
                    nq_set columns, uint64_t pattern);

/* Runs the words of `groups` groups, and sets their counters, from those of `first_group`. */
void nq_steps_run(const nq_plane *tables, int queens, const void *words, int first_group,
                  int groups, nq_counters *counters);

#endif
