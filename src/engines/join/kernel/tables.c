#include "engines/join/kernel/tables.h"

#include <string.h>

nq_plane *nq_tables_open(int queens, nq_arena *arena) {
  const size_t bytes = (size_t)table_count(queens) * TABLE_STRIDE * sizeof(nq_plane);
  nq_plane *tables = nq_arena_scratch(arena, bytes);
  /* The entry of MARKER_BYTE stays zero, so that a marker matches nothing. */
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
  /* Only padding uses diagonal 0. */
  if (column == NO_QUEEN && quarter->optional_rows) rising = falling = &block->uses[0];
  FOR_VECTORS(i) safe.vector[i] = ~(rising->vector[i] | falling->vector[i]);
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
        FOR_VECTORS(i) entries[column].vector[i] = first[column].vector[i] & second.vector[i];
      }
    }
  }
  if (row < quarter->queens)
    for (unsigned rest = open_columns(quarter, row, columns, pattern); rest; rest &= rest - 1)
      table[nq_lowest_bit(rest)] = safe_lanes(block, quarter, row, nq_lowest_bit(rest));
  /* A quarter with no queens has one placement, which matches every lane but the padding. */
  if (quarter->queens == 0) FOR_VECTORS(i) tables->vector[i] = ~block->uses[0].vector[i];
  memset(&tables[MARKER_BYTE], 0, sizeof *tables);
}
