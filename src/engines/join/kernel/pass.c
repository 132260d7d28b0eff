#include "engines/join/kernel/pass.h"

#include <string.h>

/* What is left of the pass's words at one depth of the tree. */
typedef struct {
  size_t start[MOST_SEGMENTS + 1]; /* by segment, in bytes; the next entry is its end */
  uint64_t pattern;                /* the diagonals that none of them has */
} level;

void nq_segment_begin(nq_segment *segment, const nq_quarter *quarter) {
  *segment = (nq_segment){.quarter = *quarter};
  for (int row = 0; row < quarter->queens; row++) {
    const uint64_t columns = quarter->optional_rows >> row & 1 ? NO_QUEEN : NQ_MAX_LINES;
    for (uint64_t column = 0; column < columns; column++) {
      for (int i = 0; i < 2; i++) {
        const int first = i ? quarter->falling[row] : quarter->rising[row];
        nq_squares *squares = &segment->diagonal[(first + column) % DIAGONALS];
        squares->columns |= column << 4 * row;
        squares->rows |= nq_bit(4 * row);
      }
    }
  }
}

/* Nonzero in each word that has a queen on one of the squares. Subtracting borrows from a nibble
 * only if that nibble or one below it is zero. */
#define QUEEN_ON(words, columns, rows) \
  ((((words) ^ (columns)) - (rows)) & ~((words) ^ (columns)) & (rows) << 3)

typedef enum { NARROW, WIDE, WIDE_WITHOUT_MARKERS } word_kind;

/* Drops the placements that have a queen on the squares, and the words that are set in `unwanted`.
 * Markers stay. Returns the bytes that it kept. */
NQ_INLINE size_t filter_vector(vec32 narrow, char *to, nq_squares squares, vec32 unwanted,
                               word_kind kind) {
  if (kind != NARROW) {
    const vec words = (vec)narrow;
    vec hit = QUEEN_ON(words, squares.columns, squares.rows);
    if (kind == WIDE) hit &= (words >> 63) - 1;
    return 8 * vec_store_where_zero((uint64_t *)to, words, hit | (vec)unwanted);
  }
  const vec32 hit = QUEEN_ON(narrow, (uint32_t)squares.columns, (uint32_t)squares.rows) &
                    (vec32)(narrow < (uint32_t)END_BYTE << 24);
  return 4 * vec32_store_where_zero((uint32_t *)to, narrow, hit | unwanted);
}

/* Returns the end of what it wrote. It may access a vector past either end. */
NQ_INLINE char *filter(const char *from, const char *end, char *to, nq_squares squares,
                       word_kind kind) {
  static const uint32_t edge[32] = {[16] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  for (; end - from > 4 * VEC_BYTES; from += 4 * VEC_BYTES) {
    vec32 words[4];
    NQ_UNROLL for (int i = 0; i < 4; i++) words[i] = (vec32)vec_load_once(from + i * VEC_BYTES);
    NQ_UNROLL for (int i = 0; i < 4; i++) to +=
        filter_vector(words[i], to, squares, (vec32){0}, kind);
  }
  for (; end - from > VEC_BYTES; from += VEC_BYTES)
    to += filter_vector(*(const vec32 *)from, to, squares, (vec32){0}, kind);
  const vec32 past_end = *(const vec32 *)(edge + 16 - (end - from) / 4);
  return to + filter_vector(*(const vec32 *)from, to, squares, past_end, kind);
}

static void descend(const nq_pass *pass, const level *parent, int diagonal, level *child) {
  const int segments = pass->segment_count;
  const size_t first = nq_round_up(parent->start[segments], VEC_BYTES);
  /* A filter only saves time, so one that has no room can be left out. */
  if (first + (parent->start[segments] - parent->start[0]) + VEC_BYTES > pass->room) {
    *child = *parent;
    return;
  }
  child->pattern = parent->pattern | nq_bit(diagonal);
  child->start[0] = first;
  for (int s = 0; s < segments; s++) {
    const nq_segment *segment = &pass->segments[s];
    const char *from = pass->words + parent->start[s];
    const char *end = pass->words + parent->start[s + 1];
    char *to = pass->words + child->start[s];
    const nq_squares squares = segment->diagonal[diagonal];
    if (pass->counters->to.counter_bits == 0)
      to = filter(from, end, to, squares, WIDE_WITHOUT_MARKERS);
    else if (pass->word_bytes == 8)
      to = filter(from, end, to, squares, WIDE);
    else
      to = filter(from, end, to, squares, NARROW);
    child->start[s + 1] = to - pass->words;
  }
}

static void count_block(const nq_pass *pass, const level *at, const nq_lanes *lanes, size_t block) {
  nq_counters *counters = pass->counters;
  const bool has_counters = counters->to.counter_bits > 0;
  counters->to.owners = lanes->owners + block * BLOCK_LANES;
  counters->next_block = &lanes->blocks[NQ_MIN(block + 1, lanes->block_count - 1)];
  counters->digit[0].matched = counters->digit[1].matched = (nq_plane){0};
  for (int lane = 0; lane < BLOCK_LANES; lane += 16)
    __builtin_prefetch(counters->to.owners + lane, 0, 2);
  for (int s = 0, group = pass->first_group; s < pass->segment_count;
       group += pass->segments[s++].groups) {
    const nq_segment *segment = &pass->segments[s];
    if (at->start[s] == at->start[s + 1]) continue;
    nq_tables_fill(pass->tables, &lanes->blocks[block], &segment->quarter, segment->columns,
                   at->pattern);
    nq_steps_run(pass->tables, segment->quarter.queens, pass->words + at->start[s],
                 pass->words + at->start[s + 1], group, counters);
  }
  if (has_counters) nq_counters_add(counters, pass->first_group, pass->first_group + pass->groups);
}

nq_status nq_pass_run(const nq_pass *pass, const nq_lanes *lanes, const nq_workspace *workspace) {
  const int segments = pass->segment_count;
  const size_t marker_bytes =
      pass->groups * markers_of_group(pass->counters->to.counter_bits) * pass->word_bytes;
  level levels[MOST_DEPTH + 1];
  levels[0] = (level){0};
  for (int s = 0; s < segments; s++) levels[0].start[s + 1] = pass->segments[s].end;

  size_t block = 0;
  size_t effort = 0;
  for (size_t i = 0; i < lanes->tree.node_count; i++) {
    const nq_node node = lanes->tree.nodes[i];
    level *at = &levels[node.depth];
    const size_t bytes = at->start[segments] - at->start[0];
    if (nq_stopped_after(workspace, &effort, 4096 + bytes)) return NQ_STOPPED;
    if (node.diagonal != LEAF)
      descend(pass, at, node.diagonal, at + 1);
    else if (block++, bytes > marker_bytes)
      count_block(pass, at, lanes, block - 1);
  }
  nq_carries_add(&pass->counters->carries, &pass->counters->to);
  return NQ_OK;
}
