/* The inner loop. A step matches one streamed placement against one block, and adds a bit to the
 * counter of each lane that it is compatible with.
 *
 * For each two streamed rows, a block has a table with an entry for each two columns: the lanes
 * that attack neither square. A step is the AND of one entry from each table.
 */
#ifndef NQ_JOIN_KERNEL_STEPS_H
#define NQ_JOIN_KERNEL_STEPS_H

#include <string.h>

#include "join/kernel/cells.h"
#include "join/kernel/placements.h"

#define nq_tables_lay_out NQ_PER_TARGET(nq_tables_lay_out)
#define nq_steps_run NQ_PER_TARGET(nq_steps_run)

enum {
  /* A pass runs up to this many blocks together, so that a group's counters stay in registers for
   * more steps. More would push the tables out of the first-level cache. */
  PASS_BLOCKS = 8,
  /* Steps are summed eight at a time. */
  BATCH = 8,
  /* Entries are addressed in 16 bits, by a unit that x86 addressing can scale for free. */
  OFFSET_UNIT = 8,
  ENTRY_UNITS = VEC_WAYS * VEC_BYTES / OFFSET_UNIT
};

/* Hot loops have one copy for each number of tables, so that a step is straight code. */
#define FOR_EACH_TABLE_COUNT(apply) apply(1) apply(2) apply(3) apply(4) apply(5) apply(6)
_Static_assert(NQ_MAX_QUARTER_QUEENS <= 2 * 6, "a table covers two queens");

/* Entry 0 is all zeros, to pad batches with. The tables of each block of a pass follow. */
typedef struct {
  const nq_quarter *quarter;
  int tables;        /* and so, offsets in a step */
  int block_entries; /* in all the tables of a block */
  int pass_blocks;   /* as many as 16-bit offsets reach */
  vec *entries;
} nq_tables;

/* Sets `offsets` so that a placement's tag is its step, less the start of a block's tables.
 * Takes scratch memory, and returns false if there is too little. */
bool nq_tables_lay_out(nq_tables *tables, const nq_quarter *quarter, nq_square_tags *offsets,
                       nq_arena *arena);

NQ_INLINE uint16_t block_offset(const nq_tables *tables, int block) {
  return (uint16_t)((1 + block * tables->block_entries) * ENTRY_UNITS);
}

NQ_INLINE vec entry_at(const vec *entries, size_t offset) {
  return *(const vec *)((const char *)entries + offset * OFFSET_UNIT);
}

/* Loads bound the loop, so one fetches up to four offsets, and may read past the step's own. */
NQ_INLINE vec step(const vec *entries, const uint16_t *offsets, int tables, int way) {
  vec lanes = ~(vec){0};
  uint64_t packed = 0;
  for (int t = 0; t < tables; t += 2, packed >>= 32) {
    if (t % 4 == 0) memcpy(&packed, offsets + t, sizeof packed);
    /* Keeps the compiler from loading each alone. */
    __asm__("" : "+r"(packed));
    lanes &= entry_at(entries + way, packed & UINT16_MAX);
    if (t + 1 < tables) lanes &= entry_at(entries + way, (uint32_t)packed >> 16);
  }
  return lanes;
}

/* A run of steps that all add to the cells of one streamed group. */
typedef struct {
  int group;
  int batches;
} nq_visit;

typedef struct {
  const nq_block *blocks[PASS_BLOCKS];
  int block_count;
  nq_visit *visits;
  int visit_count;
  uint16_t *steps; /* of all the visits, in order */
} nq_pass;

/* Runs the same steps for every vector of lanes. */
void nq_steps_run(const nq_pass *pass, const nq_tables *tables, int diagonals, nq_cells *cells);

#endif
