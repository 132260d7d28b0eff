#include "engines/join/kernel/tree.h"

#include <string.h>

#include "engines/join/kernel/partition.h"

/* Adds to total[d] how many masks have diagonal d, over at most 255 vectors. */
static void count_diagonals(uint32_t *total, const uint64_t *masks, size_t vectors, size_t stride) {
  const uint64_t low_bits = UINT64_MAX / 0xff;
  const uint64_t low_bytes = UINT64_MAX / 0xffff * 0xff;
  vec bytes[8] = {{0}};
  for (size_t i = 0; i < vectors; i++) {
    vec v;
    memcpy(&v, masks + i * stride, sizeof v);
    for (int bit = 0; bit < 8; bit++) bytes[bit] += v >> bit & low_bits;
  }
  for (int i = 0; i < 16; i++) {
    const vec shorts = bytes[i % 8] >> (i & 8) & low_bytes;
    uint64_t sums = 0;
    for (int word = 0; word < VEC_WORDS; word++) sums += shorts[word];
    for (int field = 0; field < 4; field++) total[16 * field + i] += sums >> 16 * field & 0xffff;
  }
}

/* Tallies the diagonals of all the masks, or of an even spread of them. Returns how many it saw. */
static size_t tally(uint32_t *total, const uint64_t *masks, size_t count) {
  enum { MOST_SEEN = 2040 };
  memset(total, 0, DIAGONALS * sizeof *total);
  const size_t vectors = NQ_MIN(count, (size_t)MOST_SEEN) / VEC_WORDS;
  const size_t stride = vectors ? count / vectors : 0;
  const bool all = count <= MOST_SEEN;
  for (size_t done = 0; done < vectors; done += 255)
    count_diagonals(total, masks + done * (all ? VEC_WORDS : stride),
                    NQ_MIN(vectors - done, (size_t)255), all ? VEC_WORDS : stride);
  if (!all) return vectors * VEC_WORDS;
  for (size_t i = vectors * VEC_WORDS; i < count; i++)
    for (uint64_t bits = masks[i]; bits; bits &= bits - 1) total[nq_lowest_bit(bits)]++;
  return count;
}

static size_t partition_sample(uint64_t *sample, size_t count, int diagonal) {
  size_t front = 0;
  for (size_t i = 0; i < count; i++) {
    const uint64_t mask = sample[i];
    sample[i] = sample[front];
    sample[front] = mask;
    front += ~mask >> diagonal & 1;
  }
  return front;
}

/* What is left of the stream at a node. */
typedef struct {
  uint64_t *sample;
  size_t sample_size;
  float share[DIAGONALS]; /* of the placements, that have each diagonal */
  float gain[DIAGONALS];  /* about -log(1 - share) */
} stream_guess;

/* A sample runs thin deep in the tree, so the parent's shares count as some more of it. */
static void weigh_diagonals(stream_guess *guess, const float *parent_share) {
  const float parent_weight = 16;
  uint32_t total[DIAGONALS];
  const float seen = (float)tally(total, guess->sample, guess->sample_size);
  for (int d = 0; d < DIAGONALS; d++) {
    const float share =
        ((float)total[d] + parent_weight * parent_share[d]) / (seen + parent_weight);
    guess->share[d] = share;
    guess->gain[d] = share * (6 - share) / (6 - 4 * share);
  }
}

/* The diagonal that rules out most pairs, or -1 if none is worth its filter. With *break_even
 * masks, it would be no better than the next best. */
static int best_diagonal(const uint64_t *masks, size_t count, const stream_guess *guess,
                         uint64_t used, size_t *break_even) {
  /* Filtering costs about this share of the steps of one block. */
  const float filter_cost = 0.05F;
  uint32_t total[DIAGONALS];
  const size_t seen = tally(total, masks, count);
  const float blocks_each = (float)count / (float)seen / BLOCK_LANES;
  int best = -1;
  float best_score = 0;
  float second_score = 0;
  for (int d = 0; d < DIAGONALS; d++) {
    const float blocks = (float)(total[d] == seen ? (int)nq_divide_up(count, BLOCK_LANES)
                                                  : (int)((float)total[d] * blocks_each));
    const float score = guess->gain[d] * (float)total[d];
    if (used >> d & 1 || guess->share[d] * blocks < filter_cost) continue;
    second_score = NQ_MAX(second_score, NQ_MIN(score, best_score));
    if (score <= best_score) continue;
    best = d;
    best_score = score;
  }
  if (best >= 0)
    *break_even = (size_t)(second_score / guess->gain[best] / (float)seen * (float)count);
  return best;
}

typedef struct {
  nq_node *nodes; /* the next one */
  nq_workspace *workspace;
  size_t hand_back_twelfths; /* of its break-even size, at which a branch ends */
  size_t effort;
  nq_status status;
} grower;

/* Makes blocks of the first masks, and returns how many masks that took. Once fewer than
 * `least` are left, they go back to the parent: among its others they may share a better diagonal,
 * or share one with enough to fill a block. Only the last block of all is less than full.
 *
 * Handing back makes each branch wait for the one before, so a crew shares only the partitions.
 * Growing branches side by side let 5% to 25% more of the stream through. */
// NOLINTNEXTLINE(misc-no-recursion): once for each diagonal of a mask
static size_t grow(grower *g, nq_masks masks, size_t least, const stream_guess *guess,
                   uint64_t pattern, bool last) {
  const uint8_t depth = (uint8_t)nq_popcount(pattern);
  size_t taken = 0;
  for (uint64_t tried = pattern; masks.count > 0 && g->status == NQ_OK;) {
    const size_t count = masks.count;
    if (taken > 0 && !last && (count < BLOCK_LANES || count < least)) return taken;
    size_t break_even = 0;
    const int diagonal = best_diagonal(masks.masks, count, guess, tried, &break_even);
    if (diagonal < 0) break;
    nq_masks branch = masks;
    g->status = nq_stopped_after(g->workspace, &g->effort, 4 * count)
                    ? NQ_STOPPED
                    : nq_partition(masks, diagonal, g->workspace, &branch.count);
    if (g->status != NQ_OK) break;
    const bool branch_is_last = last && branch.count == count;
    if (branch.count < BLOCK_LANES && !branch_is_last) {
      tried |= nq_bit(diagonal);
      continue;
    }
    *g->nodes++ = (nq_node){.depth = depth, .diagonal = (uint8_t)diagonal};
    stream_guess below = {.sample = guess->sample};
    below.sample_size = partition_sample(guess->sample, guess->sample_size, diagonal);
    weigh_diagonals(&below, guess->share);
    const size_t least_below = break_even * g->hand_back_twelfths / 12;
    const size_t took =
        grow(g, branch, least_below, &below, pattern | nq_bit(diagonal), branch_is_last);
    masks = (nq_masks){masks.masks + took, masks.owners + took, count - took};
    taken += took;
  }
  if (g->status != NQ_OK || (taken > 0 && !last)) return taken;
  const size_t blocks = last ? nq_divide_up(masks.count, BLOCK_LANES) : masks.count / BLOCK_LANES;
  for (size_t i = 0; i < blocks; i++) *g->nodes++ = (nq_node){.depth = depth, .diagonal = LEAF};
  return taken + NQ_MIN(masks.count, blocks * BLOCK_LANES);
}

static void mark_lone_branches(nq_tree *tree) {
  size_t siblings[MOST_DEPTH + 2] = {0}; /* by depth, since the last node that was above it */
  for (size_t i = tree->node_count; i-- > 0;) {
    nq_node *node = &tree->nodes[i];
    node->has_lone_branch = siblings[node->depth + 1] == 1 && node[1].diagonal != LEAF;
    siblings[node->depth + 1] = 0;
    siblings[node->depth]++;
  }
}

nq_status nq_tree_grow(nq_tree *tree, nq_masks masks, uint64_t *sample, size_t sample_size,
                       bool filters_read_memory, nq_workspace *workspace) {
  /* Changing diagonals as soon as another is better would save a few steps, for far more filters.
   */
  grower g = {.nodes = tree->nodes,
              .workspace = workspace,
              .hand_back_twelfths = filters_read_memory ? 2 : 5};
  stream_guess root = {.sample = sample, .sample_size = sample_size};
  weigh_diagonals(&root, (const float[DIAGONALS]){0});
  grow(&g, masks, 0, &root, 0, true);
  tree->node_count = g.nodes - tree->nodes;
  if (g.status == NQ_OK) mark_lone_branches(tree);
  return g.status;
}
