/* The stream is read in pieces of bounded size. For each pass, the placements that get past a
 * block's pattern are written out as steps, once, and then serve every vector of lanes. */
#include "join/kernel/stream.h"

#include <string.h>

#include "join/kernel/steps.h"
#include "join/kernel/transpose.h"

#ifndef PP
#define PP 18
#endif
#ifndef UN
#define UN 6
#endif
#ifndef PS
#define PS 16
#endif
enum {
  PIECE_PLACEMENTS = 1 << PP,
  PIECE_SEGMENTS = 2048,
  PASS_STEPS = 1 << PS,
  /* The bits that one unaligned load yields from any bit position. */
  WINDOW = 56,
  UNROLL = UN,
  /* Reads and writes run past the end of their data by less than this many placements or steps. */
  SLACK = 128
};

#ifndef SHORT_PASS
#define SHORT_PASS 0.5
#endif
/* Consecutive placements of one group. */
typedef struct {
  int group, first, count;
} segment;

typedef struct {
  nq_quarter quarter;
  nq_square_tags offsets;
  nq_halves halves;
  nq_tables tables;
  nq_group_reader reader;
  int next_group;

  /* The piece */
  segment segments[PIECE_SEGMENTS];
  int segment_count, placements, vectors;
  uint64_t *diagonals;
  uint16_t *tags;
  vec *uses; /* [diagonal][vector of placements] */

  size_t passing_stride;
  vec *passing; /* [block] a bit for each placement that gets past the block's pattern */
  nq_visit visits[PIECE_SEGMENTS];
  nq_pass pass;
} stream;

static stream *open_stream(int n, int colour, nq_set odd_rows, nq_arena *arena) {
  stream *s = nq_arena_scratch(arena, sizeof *s);
  if (!s) return NULL;
  nq_quarter_init(&s->quarter, n, colour, NQ_ODD, odd_rows);
  if (!nq_tables_lay_out(&s->tables, &s->quarter, &s->offsets, arena) ||
      !nq_halves_build(&s->halves, &s->quarter, &s->offsets, arena))
    return NULL;
  s->reader.finished = true;
  s->next_group = 0;

  size_t step_bytes = s->tables.tables * sizeof(uint16_t);
  size_t capacity = PIECE_PLACEMENTS;
  s->diagonals = nq_arena_scratch(arena, capacity * sizeof *s->diagonals);
  s->tags = nq_arena_scratch(arena, (capacity + SLACK) * step_bytes);
  s->uses = nq_arena_scratch(arena, capacity / 8 * nq_diagonal_count(n));
  s->pass.visits = s->visits;
  s->pass.steps =
      nq_arena_scratch(arena, (PASS_STEPS + PASS_BLOCKS * GROUP_READ_MAX + SLACK) * step_bytes);
  s->passing = nq_arena_scratch(arena, PASS_BLOCKS * (capacity / 8 + sizeof(vec)));
  return s->passing && s->diagonals && s->tags && s->uses && s->pass.steps ? s : NULL;
}

static void read_piece(stream *s, const nq_tile *tile, int colour, int groups) {
  const int parity = !colour;
  s->segment_count = s->placements = 0;
  while (s->segment_count < PIECE_SEGMENTS && s->placements <= PIECE_PLACEMENTS - GROUP_READ_MAX) {
    if (s->reader.finished) {
      if (s->next_group == groups) break;
      nq_set columns = tile->columns[parity].sets[s->next_group++];
      nq_group_begin(&s->reader, &s->halves, nq_colour_set(tile->n, parity, colour, columns));
    }
    int count = nq_group_read(&s->reader, s->diagonals + s->placements,
                              s->tags + (size_t)s->placements * s->tables.tables, s->tables.tables);
    s->segments[s->segment_count] = (segment){s->next_group - 1, s->placements, count};
    s->segment_count += count > 0;
    s->placements += count;
  }
  s->vectors = (int)nq_divide_up(s->placements, VEC_BITS);
  s->passing_stride = s->vectors + 1;
  memset(s->diagonals + s->placements, 0,
         ((size_t)s->vectors * VEC_BITS - s->placements) * sizeof *s->diagonals);
  for (int v = 0; v < s->vectors; v++)
    slice_masks(s->uses + v, s->vectors, nq_diagonal_count(tile->n),
                s->diagonals + (size_t)v * VEC_BITS);
}

static void filter(const stream *s, uint64_t pattern, vec *passing) {
  const int vectors = s->vectors;
  memset(passing, 0xff, (vectors + 1) * sizeof(vec));
  for (; pattern; pattern &= pattern - 1) {
    const vec *uses = s->uses + (size_t)nq_lowest_bit(pattern) * vectors;
    for (int v = 0; v < vectors; v++) passing[v] &= ~uses[v];
  }
}

/* Writes a step for each set bit. It writes UNROLL at a time and keeps only the real ones, since
 * a branch for each bit would often be mispredicted. */
NQ_INLINE uint16_t *write_steps(uint16_t *steps, uint64_t bits, const uint16_t *tags, nq_tag offset,
                                size_t tables) {
  uint16_t *const end = steps + nq_popcount(bits) * tables;
  do {
    for (int i = 0; i < UNROLL; i++, steps += tables, bits &= bits - 1)
      *(nq_tag *)steps = offset + *(const nq_tag *)(tags + nq_lowest_bit_or_end(bits) * tables);
  } while (bits);
  return end;
}

/* Lists the visits from segment `first`, until the steps fill up. Returns the next segment. */
NQ_INLINE int plan_visits(stream *s, int first, size_t tables) {
  const int blocks = s->pass.block_count;
  nq_tag offset[PASS_BLOCKS];
  for (int b = 0; b < blocks; b++) offset[b] = (nq_tag){0} + block_offset(&s->tables, b);
  uint16_t *steps = s->pass.steps;
  const uint16_t *const full = steps + PASS_STEPS * tables;
  int visits = 0;
  for (; first < s->segment_count && steps < full; first++) {
    const segment segment = s->segments[first];
    uint16_t *const start = steps;
    for (size_t at = segment.first, end = at + segment.count; at < end; at += WINDOW) {
      const uint64_t window = nq_bit((int)NQ_MIN(WINDOW, end - at)) - 1;
      const uint16_t *tags = s->tags + at * tables;
      const char *passing = (const char *)s->passing + at / 8;
      const size_t stride = s->passing_stride * sizeof(vec);
      __builtin_prefetch(tags + 2 * WINDOW * tables);
      for (int b = 0; b < blocks; b++) {
        uint64_t bits;
        memcpy(&bits, passing + b * stride, sizeof bits);
        steps = write_steps(steps, bits >> at % 8 & window, tags, offset[b], tables);
      }
    }
    for (size_t i = 0; i < tables; i++) ((nq_tag *)steps)[i] = (nq_tag){0};
    unsigned batches = (unsigned)(steps - start + BATCH * tables - 1) / (unsigned)(BATCH * tables);
    steps = start + (size_t)batches * BATCH * tables;
    s->visits[visits] = (nq_visit){segment.group, (int)batches};
    visits += batches > 0;
  }
  s->pass.visit_count = visits;
  return first;
}

#define DEFINE_PLANNER(tables)                            \
  static int plan_visits_##tables(stream *s, int first) { \
    return plan_visits(s, first, tables);                 \
  }
FOR_EACH_TABLE_COUNT(DEFINE_PLANNER)

#define PLANNER(tables) plan_visits_##tables,
static int (*const planners[])(stream *, int) = {FOR_EACH_TABLE_COUNT(PLANNER)};

static nq_status join_piece(stream *s, const nq_lanes *lanes, int diagonals, nq_cells *cells,
                            const nq_workspace *workspace) {
  nq_pass *pass = &s->pass;
  for (const nq_block *block = lanes->blocks; block;) {
    double passing = 0;
    for (pass->block_count = 0; block && pass->block_count < s->tables.pass_blocks;
         block = block->next) {
      /* A pass runs as many vectors as its first block needs. */
      if (passing >= SHORT_PASS && block->vectors < pass->blocks[0]->vectors) break;
      passing += block->passing;
      filter(s, block->pattern, s->passing + pass->block_count * s->passing_stride);
      pass->blocks[pass->block_count++] = block;
    }
    for (int next = 0; next < s->segment_count;) {
      if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
      next = planners[s->tables.tables - 1](s, next);
      if (pass->visit_count > 0) nq_steps_run(pass, &s->tables, diagonals, cells);
    }
  }
  return cells->out_of_memory ? NQ_ERROR_MEMORY : NQ_OK;
}

nq_status nq_stream_join(const nq_tile *tile, int colour, nq_set odd_rows, int groups,
                         const nq_lanes *lanes, nq_cells *cells, nq_workspace *workspace) {
  stream *s = open_stream(tile->n, colour, odd_rows, &workspace->arena);
  if (!s) return NQ_ERROR_MEMORY;
  nq_status status = NQ_OK;
  while (status == NQ_OK && (s->next_group < groups || !s->reader.finished)) {
    read_piece(s, tile, colour, groups);
    status = join_piece(s, lanes, nq_diagonal_count(tile->n), cells, workspace);
  }
  return status;
}
