/* The stream is read in pieces of bounded size. For each pass, the placements that get past a
 * block's pattern are written out as steps, once, and then serve every vector of lanes. */
#include "join/kernel/stream.h"

#include <string.h>

#include "join/kernel/steps.h"
#include "join/kernel/transpose.h"

enum {
  PIECE_PLACEMENTS = 1 << 18,
  PIECE_SEGMENTS = 2048,
  /* Steps are run, and tables filled again, when this many are listed. A quarter is 8% slower. */
  PASS_STEPS = 1 << 16,
  /* A pass takes no more blocks once it has this many steps for each segment. */
  VISIT_STEPS = 100,
  /* Vectors of placements that the filter holds in registers. */
  FILTER_RUN = 8,
  /* The bits that one unaligned load yields from any bit position. */
  WINDOW = 56,
  /* Reads and writes run past the end of their data by less than this many placements or steps. */
  SLACK = 128
};

/* A pass runs as many vectors as its first block has. Once its blocks let this much of the stream
 * through, it ends rather than take a narrower one. */
static const double worthwhile_passing = 0.35;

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
  size_t stride; /* of `uses` and `passing`: a cache line more than `vectors`, to spread the sets */
  uint64_t *diagonals;
  uint16_t *tags;
  vec *uses; /* [diagonal][vector of placements] */

  /* The pass */
  vec *passing; /* [block][vector of placements]: those that get past the pattern */
  uint64_t summary[PASS_BLOCKS][PIECE_PLACEMENTS / 64 / 64 + 1];
  double share; /* of the stream that gets past a block, on average */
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
  s->uses = nq_arena_scratch(arena, (capacity / 8 + 64) * nq_diagonal_count(n));
  s->pass.visits = s->visits;
  s->pass.steps =
      nq_arena_scratch(arena, (PASS_STEPS + PASS_BLOCKS * GROUP_READ_MAX + SLACK) * step_bytes);
  s->passing = nq_arena_scratch(arena, PASS_BLOCKS * (capacity / 8 + 64));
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
  s->vectors = (int)nq_round_up(nq_divide_up(s->placements, VEC_BITS), FILTER_RUN);
  s->stride = s->vectors + 64 / VEC_BYTES;
  memset(s->diagonals + s->placements, 0,
         ((size_t)s->vectors * VEC_BITS - s->placements) * sizeof *s->diagonals);
  for (int v = 0; v < s->vectors; v++)
    slice_masks(s->uses + v, s->stride, nq_diagonal_count(tile->n),
                s->diagonals + (size_t)v * VEC_BITS);
}

/* For each block of the pass, sets a bit of `passing` for each placement that uses none of its
 * pattern's diagonals, and a bit of `summary` for each word of those that is not zero. Patterns
 * share most diagonals, so taking the blocks together finds their planes in the cache. */
static void filter(stream *s) {
  const vec *planes[PASS_BLOCKS][64];
  int count[PASS_BLOCKS] = {0};
  const int blocks = s->pass.block_count;
  const size_t stride = s->stride;
  for (int b = 0; b < blocks; b++)
    for (uint64_t rest = s->pass.blocks[b]->pattern; rest; rest &= rest - 1)
      planes[b][count[b]++] = s->uses + nq_lowest_bit(rest) * stride;
  vec *const passing = s->passing;
  for (size_t first = 0, vectors = s->vectors; first < vectors; first += FILTER_RUN) {
    for (int b = 0; b < blocks; b++) {
      vec blocked[FILTER_RUN] = {{0}};
      for (int p = 0; p < count[b]; p++)
        for (int i = 0; i < FILTER_RUN; i++) blocked[i] |= planes[b][p][first + i];
      uint64_t nonzero = 0;
      for (int i = 0; i < FILTER_RUN; i++) {
        passing[b * stride + first + i] = ~blocked[i];
        nonzero |= (uint64_t)vec_nonzero_words(~blocked[i]) << i * VEC_WORDS;
      }
      memcpy((char *)s->summary[b] + first * VEC_WORDS / 8, &nonzero, sizeof nonzero);
    }
  }
}

/* Up to WINDOW bits of a bit array. */
NQ_INLINE uint64_t read_bits(const void *array, size_t first, size_t end) {
  uint64_t bits;
  memcpy(&bits, (const char *)array + first / 8, sizeof bits);
  return bits >> first % 8 & (nq_bit((int)NQ_MIN(WINDOW, end - first)) - 1);
}

/* Writes a step for each set bit. It writes `unroll` at a time and keeps only the real ones, since
 * a branch for each bit would often be mispredicted. */
NQ_INLINE uint16_t *write_steps(uint16_t *steps, uint64_t bits, const uint16_t *tags, nq_tag offset,
                                size_t tables, int unroll) {
  uint16_t *const end = steps + nq_popcount(bits) * tables;
  do {
    for (int i = 0; i < unroll; i++, steps += tables, bits &= bits - 1)
      *(nq_tag *)steps = offset + *(const nq_tag *)(tags + nq_lowest_bit_or_end(bits) * tables);
  } while (bits);
  return end;
}

/* For a pass in which most words have a placement that gets through. */
NQ_INLINE uint16_t *scan_all_words(const stream *s, segment segment, const nq_tag *offset,
                                   uint16_t *steps, size_t tables, int unroll) {
  const int blocks = s->pass.block_count;
  const vec *const passing = s->passing;
  const size_t stride = s->stride;
  for (size_t at = segment.first, end = at + segment.count; at < end; at += WINDOW) {
    const uint16_t *tags = s->tags + at * tables;
    __builtin_prefetch(tags + 2 * WINDOW * tables);
    for (int b = 0; b < blocks; b++)
      steps = write_steps(steps, read_bits(passing + b * stride, at, end), tags, offset[b], tables,
                          unroll);
  }
  return steps;
}

NQ_INLINE uint16_t *scan_nonzero_words(const stream *s, segment segment, const nq_tag *offset,
                                       uint16_t *steps, size_t tables) {
  const uint16_t *const tags = s->tags;
  const size_t first = segment.first / 64;
  const size_t last = (segment.first + segment.count - 1) / 64;
  const uint64_t first_mask = UINT64_MAX << segment.first % 64;
  const uint64_t last_mask = UINT64_MAX >> (63 - (segment.first + segment.count - 1) % 64);
  for (int b = 0, blocks = s->pass.block_count; b < blocks; b++) {
    const uint64_t *passing = (const uint64_t *)(s->passing + b * s->stride);
    for (size_t base = first; base <= last; base += WINDOW) {
      for (uint64_t words = read_bits(s->summary[b], base, last + 1); words; words &= words - 1) {
        size_t word = base + nq_lowest_bit(words);
        uint64_t bits = passing[word] & (word == first ? first_mask : UINT64_MAX) &
                        (word == last ? last_mask : UINT64_MAX);
        steps = write_steps(steps, bits, tags + 64 * word * tables, offset[b], tables, 2);
      }
    }
  }
  return steps;
}

/* Each way of scanning suits the number of bits that a word is likely to have. */
NQ_INLINE uint16_t *scan(const stream *s, segment segment, const nq_tag *offset, uint16_t *steps,
                         size_t tables) {
  if (s->share < 0.015) return scan_nonzero_words(s, segment, offset, steps, tables);
  if (s->share < 0.035) return scan_all_words(s, segment, offset, steps, tables, 4);
  if (s->share < 0.08) return scan_all_words(s, segment, offset, steps, tables, 7);
  if (s->share < 0.15) return scan_all_words(s, segment, offset, steps, tables, 11);
  return scan_all_words(s, segment, offset, steps, tables, 16);
}

/* Lists the visits from segment `first`, until the steps fill up. Returns the next segment. */
NQ_INLINE int plan_visits(stream *s, int first, size_t tables) {
  nq_tag offset[PASS_BLOCKS];
  for (int b = 0; b < s->pass.block_count; b++)
    offset[b] = (nq_tag){0} + block_offset(&s->tables, b);
  uint16_t *steps = s->pass.steps;
  const uint16_t *const full = steps + PASS_STEPS * tables;
  int visits = 0;
  for (; first < s->segment_count && steps < full; first++) {
    const segment segment = s->segments[first];
    uint16_t *const end = scan(s, segment, offset, steps, tables);
    memset(end, 0, BATCH * tables * sizeof *end);
    size_t batches = nq_divide_up(end - steps, BATCH * tables);
    steps += batches * BATCH * tables;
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

/* Takes blocks from `block` on, and filters the piece for each. Returns the first one left. */
static const nq_block *begin_pass(stream *s, const nq_block *block) {
  nq_pass *pass = &s->pass;
  pass->block_count = 0;
  double passing = 0;
  do {
    pass->blocks[pass->block_count++] = block;
    passing += block->passing;
    block = block->next;
  } while (block && pass->block_count < s->tables.pass_blocks &&
           passing * s->placements < VISIT_STEPS * s->segment_count &&
           (passing < worthwhile_passing || block->vectors == pass->blocks[0]->vectors));
  filter(s);
  s->share = passing / pass->block_count;
  return block;
}

static nq_status join_piece(stream *s, const nq_lanes *lanes, int diagonals, nq_cells *cells,
                            const nq_workspace *workspace) {
  for (const nq_block *block = lanes->blocks; block && s->segment_count > 0;) {
    block = begin_pass(s, block);
    for (int next = 0; next < s->segment_count;) {
      if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
      next = planners[s->tables.tables - 1](s, next);
      if (s->pass.visit_count > 0) nq_steps_run(&s->pass, &s->tables, diagonals, cells);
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
