/* The tables that match streamed placements against one block.
 *
 * For each two streamed rows there is a table, with an entry for each two columns: the lanes that
 * attack neither square. A byte of the placement's word picks an entry, and the lanes that it
 * matches are the AND of one entry from each table.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_TABLES_H
#define NQ_ENGINES_JOIN_KERNEL_TABLES_H

#include "engines/join/kernel/lanes.h"
#include "engines/join/kernel/words.h"

#define nq_tables_open NQ_PER_TARGET(nq_tables_open)
#define nq_tables_fill NQ_PER_TARGET(nq_tables_fill)

/* The spare entries spread the tables over the cache's sets. */
enum { TABLE_STRIDE = 256 + 5 };

NQ_INLINE int table_count(int queens) {
  return NQ_MAX(1, (queens + 1) / 2);
}

/* The tables' address, once for each vector of a plane. If the compiler knew that those are one
 * address, it would spend an instruction on each entry's, in place of folding it into the loads. */
typedef struct {
  const char *vector[PLANE_VECTORS];
} nq_table_bases;

NQ_INLINE nq_table_bases table_bases(const nq_plane *tables) {
  nq_table_bases bases;
  FOR_VECTORS(i) {
    bases.vector[i] = (const char *)&tables->vector[i];
    __asm__("" : "+r"(bases.vector[i]));
  }
  return bases;
}

/* One rotation picks the byte and scales it. */
NQ_INLINE size_t entry_offset(uint64_t bytes, int byte) {
  const int turn = (8 * byte - 6) & 63;
  uint64_t turned = bytes >> turn | bytes << (64 - turn);
  __asm__("" : "+r"(turned));
  return turned & 0xff * sizeof(nq_plane);
}

/* The lanes that match the word which begins at `first_byte` of `bytes`. */
NQ_INLINE nq_plane step(nq_table_bases tables, uint64_t bytes, int first_byte, int table_count) {
  nq_plane lanes;
  NQ_UNROLL for (int t = 0; t < table_count; t++) {
    const size_t offset = entry_offset(bytes, first_byte + t);
    FOR_VECTORS(i) {
      if (t == 0) lanes.vector[i] = ~(vec){0};
      lanes.vector[i] &=
          ((const vec *)(tables.vector[i] + offset))[t * TABLE_STRIDE * PLANE_VECTORS];
      /* In a chain, each AND has its load folded in, but compilers would make a tree of them.
       * AVX-512 is left alone, since it can do two in one instruction. */
      if (t > 0 && VEC_BITS < 512) lanes.vector[i] = vec_in_register(lanes.vector[i]);
    }
  }
  return lanes;
}

/* In scratch memory, or NULL. */
nq_plane *nq_tables_open(int queens, nq_arena *arena);

/* Fills the entries that a placement can pick, if it keeps to `columns` and avoids `pattern`. */
void nq_tables_fill(nq_plane *tables, const nq_block *block, const nq_quarter *quarter,
                    nq_set columns, uint64_t pattern);

#endif
