#include "join/kernel/steps.h"

#include <string.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared
#define FOR_WAYS(way) for (int way = 0; way < VEC_WAYS; way++)

NQ_INLINE void prefetch(const vec *start, size_t count) {
  for (size_t at = 0; at < count * sizeof(vec); at += 64)
    __builtin_prefetch((const char *)start + at);
}

bool nq_tables_lay_out(nq_tables *tables, const nq_quarter *quarter, nq_square_tags *offsets,
                       nq_arena *arena) {
  const int m = quarter->columns;
  for (int row = 0; row < quarter->queens; row++) {
    for (int column = 0; column < m; column++) {
      int entry = row % 2 ? column * m : row / 2 * m * m + column;
      offsets->square[row][column] = (nq_tag){0};
      offsets->square[row][column][row / 2] = (uint16_t)(entry * ENTRY_UNITS);
    }
  }
  /* A quarter with no queens has one placement, and one entry for it. */
  tables->quarter = quarter;
  tables->tables = NQ_MAX(1, (quarter->queens + 1) / 2);
  tables->block_entries = NQ_MAX(1, quarter->queens / 2 * m * m + quarter->queens % 2 * m);
  tables->pass_blocks = NQ_MIN(PASS_BLOCKS, UINT16_MAX / ENTRY_UNITS / tables->block_entries);
  size_t entries = 1 + (size_t)tables->pass_blocks * tables->block_entries;
  tables->entries = nq_arena_scratch(arena, entries * VEC_WAYS * sizeof(vec));
  if (!tables->entries) return false;
  memset(tables->entries, 0, VEC_WAYS * sizeof(vec));
  return true;
}

/* The squares of each row that a block's pattern leaves open. No step reads an entry of another. */
typedef struct {
  int count[NQ_MAX_QUARTER_QUEENS];
  struct {
    uint8_t column, rising, falling;
  } square[NQ_MAX_QUARTER_QUEENS][NQ_MAX_LINES + 1];
} open_squares;

static void find_open_squares(open_squares *open, const nq_quarter *quarter, uint64_t pattern) {
  for (int row = 0; row < quarter->queens; row++) {
    int count = 0;
    for (int column = 0; column < quarter->columns; column++) {
      uint64_t diagonals = quarter->diagonals[row][column];
      open->square[row][count].column = (uint8_t)column;
      open->square[row][count].rising = (uint8_t)nq_lowest_bit(diagonals);
      open->square[row][count].falling = (uint8_t)nq_lowest_bit(diagonals & (diagonals - 1));
      count += !(diagonals & pattern);
    }
    open->count[row] = count;
  }
}

NQ_INLINE vec safe_lanes(const vec *avoids, const open_squares *open, int row, int i) {
  return avoids[open->square[row][i].rising] & avoids[open->square[row][i].falling];
}

static void fill_tables(vec *table, const vec *avoids, int diagonals, const nq_quarter *quarter,
                        const open_squares *open) {
  const size_t m = quarter->columns;
  for (int row = 0; row < quarter->queens; row += 2, table += m * m * VEC_WAYS) {
    const bool paired = row + 1 < quarter->queens;
    const int seconds = paired ? open->count[row + 1] : 1;
    vec second[NQ_MAX_LINES][VEC_WAYS];
    size_t second_offset[NQ_MAX_LINES];
    for (int j = 0; j < seconds; j++) {
      second_offset[j] = paired ? open->square[row + 1][j].column * m * VEC_WAYS : 0;
      FOR_WAYS(way)
        second[j][way] =
            paired ? safe_lanes(avoids + way * diagonals, open, row + 1, j) : ~(vec){0};
    }
    for (int i = 0, firsts = open->count[row]; i < firsts; i++) {
      vec first[VEC_WAYS];
      FOR_WAYS(way) first[way] = safe_lanes(avoids + way * diagonals, open, row, i);
      vec *entry = table + (size_t)open->square[row][i].column * VEC_WAYS;
      for (int j = 0; j < seconds; j++) {
        size_t offset = second_offset[j];
        FOR_WAYS(way) entry[offset + way] = first[way] & second[j][way];
      }
    }
  }
}

/* With no queens to stream, every lane that holds a placement matches. Each avoids some diagonal.
 */
static void fill_lone_entry(vec *entry, const vec *avoids, int diagonals) {
  FOR_WAYS(way) {
    entry[way] = (vec){0};
    for (int d = 0; d < diagonals; d++) entry[way] |= avoids[way * diagonals + d];
  }
}

/* Adds two steps to `ones`. Each of these three leaves the carries out of its top plane. */
NQ_INLINE void add_2(vec carry[VEC_WAYS], vec sum[3][VEC_WAYS], const vec *entries,
                     const uint16_t *steps, int tables) {
  FOR_WAYS(way)
    carry[way] = vec_full_add(&sum[0][way], step(entries, steps, tables, way),
                              step(entries, steps + tables, tables, way));
}

NQ_INLINE void add_4(vec carry[VEC_WAYS], vec sum[3][VEC_WAYS], const vec *entries,
                     const uint16_t *steps, int tables) {
  vec other[VEC_WAYS];
  add_2(carry, sum, entries, steps, tables);
  add_2(other, sum, entries, steps + 2 * tables, tables);
  FOR_WAYS(way) carry[way] = vec_full_add(&sum[1][way], carry[way], other[way]);
}

NQ_INLINE void add_8(vec carry[VEC_WAYS], vec sum[3][VEC_WAYS], const vec *entries,
                     const uint16_t *steps, int tables) {
  vec other[VEC_WAYS];
  add_4(carry, sum, entries, steps, tables);
  add_4(other, sum, entries, steps + 4 * tables, tables);
  FOR_WAYS(way) carry[way] = vec_full_add(&sum[2][way], carry[way], other[way]);
}

/* Adds 8 to some counters, and returns those that pass 255. */
NQ_INLINE vec add_eights(vec *plane, vec lanes) {
  for (int p = 3; p < DIGIT_PLANES; p++) {
    vec carry = plane[p] & lanes;
    plane[p] ^= lanes;
    lanes = carry;
  }
  return lanes;
}

/* The lowest three planes stay in registers. Their carries gather in `eights` until a lane gets a
 * second one, which is rare, or the visit ends. */
NQ_INLINE void run_visits(const nq_pass *pass, const vec *entries, int tables, nq_cells *cells,
                          int first_vector) {
  const uint16_t *steps = pass->steps;
  const size_t way_stride = cells_index(cells, 1, 0);
  vec *const lowest_digit = cells->digit[0];
  const size_t first_index = cells_index(cells, first_vector, 0);
  for (const nq_visit *visit = pass->visits, *last = visit + pass->visit_count; visit < last;
       visit++) {
    const size_t index = first_index + (size_t)visit->group * DIGIT_PLANES;
    vec *const plane = lowest_digit + index;
    const uint16_t *const end = steps + (size_t)visit->batches * BATCH * tables;
    FOR_WAYS(way) prefetch(plane + way * way_stride + 2 * DIGIT_PLANES, DIGIT_PLANES);
    vec eights[VEC_WAYS] = {{0}};
    for (;;) {
      vec sum[3][VEC_WAYS];
      vec carry[VEC_WAYS];
      for (int p = 0; p < 3; p++)
        FOR_WAYS(way) sum[p][way] = plane[way * way_stride + p];
      bool again = false;
      while (steps < end) {
        __builtin_prefetch(steps + 256);
        add_8(carry, sum, entries, steps, tables);
        steps += (size_t)BATCH * tables;
        vec twice = {0};
        FOR_WAYS(way) twice |= eights[way] & carry[way];
        if (NQ_RARELY(again = vec_any(twice))) break;
        FOR_WAYS(way) eights[way] |= carry[way];
      }
      for (int p = 0; p < 3; p++)
        FOR_WAYS(way) plane[way * way_stride + p] = sum[p][way];
      vec over[VEC_WAYS];
      vec any_over = {0};
      FOR_WAYS(way) any_over |= over[way] = add_eights(plane + way * way_stride, eights[way]);
      if (again)
        FOR_WAYS(way) eights[way] = carry[way];
      if (NQ_RARELY(vec_any(any_over)))
        FOR_WAYS(way) nq_cells_carry(cells, index + way * way_stride, over[way]);
      if (!again) break;
    }
  }
}

#define DEFINE_RUNNER(tables)                                                               \
  static void run_visits_##tables(const nq_pass *pass, const vec *entries, nq_cells *cells, \
                                  int first_vector) {                                       \
    run_visits(pass, entries, tables, cells, first_vector);                                 \
  }
FOR_EACH_TABLE_COUNT(DEFINE_RUNNER)

#define RUNNER(tables) run_visits_##tables,
static void (*const runners[])(const nq_pass *, const vec *, nq_cells *,
                               int) = {FOR_EACH_TABLE_COUNT(RUNNER)};

void nq_steps_run(const nq_pass *pass, const nq_tables *tables, int diagonals, nq_cells *cells) {
  open_squares open[PASS_BLOCKS] = {0};
  for (int b = 0; b < pass->block_count; b++)
    find_open_squares(&open[b], tables->quarter, pass->blocks[b]->pattern);
  for (int v = 0; v < pass->blocks[0]->vectors; v += VEC_WAYS) {
    for (int b = 0; b < pass->block_count; b++) {
      vec *table = tables->entries + (size_t)block_offset(tables, b) / ENTRY_UNITS * VEC_WAYS;
      /* A block that has ended still gets its steps, which must add nothing. */
      static const vec no_lanes[VEC_WAYS * 64];
      const vec *avoids =
          v < pass->blocks[b]->vectors ? pass->blocks[b]->avoids + (size_t)v * diagonals : no_lanes;
      prefetch(b + 1 < pass->block_count
                   ? pass->blocks[b + 1]->avoids + (size_t)v * diagonals
                   : pass->blocks[0]->avoids + (size_t)(v + VEC_WAYS) * diagonals,
               (size_t)VEC_WAYS * diagonals);
      if (tables->quarter->queens == 0)
        fill_lone_entry(table, avoids, diagonals);
      else
        fill_tables(table, avoids, diagonals, tables->quarter, &open[b]);
    }
    runners[tables->tables - 1](pass, tables->entries, cells, v);
  }
}
