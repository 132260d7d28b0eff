#include "engines/join/kernel/pass.h"

/* What is left of the pass's words at one depth of the tree. */
typedef struct {
  size_t start[MOST_SEGMENTS + 1]; /* by segment, in bytes; the next entry is its end */
  uint64_t pattern;                /* the diagonals that none of them has */
} level;

static void descend(const nq_pass *pass, const level *parent, const nq_tests *tests, level *child) {
  const int segments = pass->segment_count;
  const size_t first = nq_round_up(parent->start[segments], VEC_BYTES);
  /* A filter only saves time, so one that has no room can be left out. */
  if (first + (parent->start[segments] - parent->start[0]) + 2 * VEC_BYTES > pass->room) {
    *child = *parent;
    return;
  }
  child->pattern = parent->pattern;
  for (int i = 0; i < tests->count; i++) child->pattern |= nq_bit(tests->diagonals[i]);
  child->start[0] = first;
  for (int s = 0; s < segments; s++) {
    const char *to = nq_filter(pass->words + parent->start[s], pass->words + parent->start[s + 1],
                               pass->words + child->start[s], &pass->segments[s].diagonals, tests,
                               pass->word_bytes);
    child->start[s + 1] = to - pass->words;
  }
}

static void count_block(const nq_pass *pass, const level *at, const nq_lanes *lanes, size_t block) {
  nq_counters *counters = pass->counters;
  const bool has_counters = counters->to.counter_bits > 0;
  counters->to.owners = &lanes->owners[block];
  counters->next_block = &lanes->blocks[NQ_MIN(block + 1, lanes->block_count - 1)];
  /* Few lanes have a second owner. */
  for (size_t i = 0; i < sizeof lanes->owners->first * 5 / 4; i += 64)
    __builtin_prefetch((const char *)counters->to.owners + i, 0, 2);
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
  const size_t marker_bytes = pass->counters->to.counter_bits ? pass->groups * pass->word_bytes : 0;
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
    if (node.diagonal != LEAF) {
      /* Nothing needs the levels between such branches. */
      nq_tests tests = {{node.diagonal}, 1};
      while (tests.count < MOST_TESTS && lanes->tree.nodes[i].has_lone_branch)
        tests.diagonals[tests.count++] = lanes->tree.nodes[++i].diagonal;
      descend(pass, at, &tests, at + tests.count);
    } else if (block++, bytes > marker_bytes) {
      count_block(pass, at, lanes, block - 1);
    }
  }
  nq_counters_flush(pass->counters);
  return NQ_OK;
}
