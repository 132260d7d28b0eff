#include "join/kernel/tree.h"

#include <string.h>

typedef struct {
  nq_node *nodes;
  size_t node_count;
  nq_workspace *workspace;
  size_t effort;
  bool stopped;
} grower;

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

NQ_INLINE void swap(uint64_t *masks, nq_owners *owners, size_t i, size_t j) {
  const uint64_t mask = masks[i];
  const nq_owners owner = owners[i];
  masks[i] = masks[j];
  owners[i] = owners[j];
  masks[j] = mask;
  owners[j] = owner;
}

/* Bit i tells whether masks[i] has the diagonal. */
NQ_INLINE uint64_t test_64_masks(const uint64_t *masks, int diagonal) {
  vec places;
  for (int word = 0; word < VEC_WORDS; word++) places[word] = word;
  vec bits = {0};
  NQ_UNROLL for (int i = 0; i < 64; i += VEC_WORDS) {
    vec v;
    memcpy(&v, masks + i, sizeof v);
    bits |= (v >> diagonal & 1) << i;
  }
  bits <<= places;
  uint64_t all = 0;
  for (int word = 0; word < VEC_WORDS; word++) all |= bits[word];
  return all;
}

/* Moves the masks that have the diagonal to the front, and returns how many there are. It works
 * inwards from both ends, 64 at a time, so that no branch depends on one mask. */
static size_t partition(uint64_t *masks, nq_owners *owners, size_t count, int diagonal) {
  size_t front = 0;
  size_t back = count;
  for (uint64_t lacking = 0, having = 0; back - front >= 128;) {
    if (!lacking) lacking = ~test_64_masks(masks + front, diagonal);
    if (!having) having = test_64_masks(masks + back - 64, diagonal);
    for (; lacking && having; lacking &= lacking - 1, having &= having - 1)
      swap(masks, owners, front + nq_lowest_bit(lacking), back - 64 + nq_lowest_bit(having));
    front += lacking ? 0 : 64;
    back -= having ? 0 : 64;
  }
  for (size_t i = front; i < back; i++) {
    const size_t has = masks[i] >> diagonal & 1;
    swap(masks, owners, i, front);
    front += has;
  }
  return front;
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
static void weigh_diagonals(stream_guess *guess, const stream_guess *parent) {
  const float parent_weight = 16;
  uint32_t total[DIAGONALS];
  const float seen = (float)tally(total, guess->sample, guess->sample_size);
  for (int d = 0; d < DIAGONALS; d++) {
    const float share =
        ((float)total[d] + parent_weight * parent->share[d]) / (seen + parent_weight);
    guess->share[d] = share;
    guess->gain[d] = share * (6 - share) / (6 - 4 * share);
  }
}

/* The diagonal that rules out most pairs, or -1 if none is worth its filter. */
static int best_diagonal(const uint64_t *masks, size_t count, const stream_guess *guess,
                         uint64_t used) {
  /* Filtering costs about this share of the steps of one block. */
  const float filter_cost = 0.1F;
  uint32_t total[DIAGONALS];
  const size_t seen = tally(total, masks, count);
  const float blocks_each = (float)count / (float)seen / BLOCK_LANES;
  int best = -1;
  float best_score = 0;
  for (int d = 0; d < DIAGONALS; d++) {
    const float blocks = (float)(total[d] == seen ? (int)nq_divide_up(count, BLOCK_LANES)
                                                  : (int)((float)total[d] * blocks_each));
    const float score = guess->gain[d] * (float)total[d];
    if (used >> d & 1 || score <= best_score || guess->share[d] * blocks < filter_cost) continue;
    best = d;
    best_score = score;
  }
  return best;
}

/* Makes blocks of the first masks, and returns how many masks that took. The rest go back to the
 * parent, which has `others` more, and so may find them better company. Only the last block of all
 * is less than full. */
// NOLINTNEXTLINE(misc-no-recursion): once for each diagonal of a mask
static size_t grow(grower *g, uint64_t *masks, nq_owners *owners, size_t count, size_t others,
                   const stream_guess *guess, uint64_t pattern, bool last) {
  const uint8_t depth = (uint8_t)nq_popcount(pattern);
  size_t taken = 0;
  for (uint64_t tried = pattern; count > 0 && !g->stopped;) {
    if (taken > 0 && !last && (count < BLOCK_LANES || 10 * count < 3 * others)) return taken;
    const int diagonal = best_diagonal(masks, count, guess, tried);
    if (diagonal < 0) break;
    g->stopped = nq_stopped_after(g->workspace, &g->effort, 4 * count);
    size_t branch = partition(masks, owners, count, diagonal);
    const bool branch_is_last = last && branch == count;
    if (branch < BLOCK_LANES && !branch_is_last) {
      tried |= nq_bit(diagonal);
      continue;
    }
    stream_guess below = {.sample = guess->sample};
    below.sample_size = partition_sample(guess->sample, guess->sample_size, diagonal);
    weigh_diagonals(&below, guess);
    g->nodes[g->node_count++] = (nq_node){depth, (uint8_t)diagonal};
    branch = grow(g, masks, owners, branch, count - branch, &below, pattern | nq_bit(diagonal),
                  branch_is_last);
    masks += branch;
    owners += branch;
    count -= branch;
    taken += branch;
  }
  if (taken > 0 && !last) return taken;
  const size_t blocks = last ? nq_divide_up(count, BLOCK_LANES) : count / BLOCK_LANES;
  for (size_t i = 0; i < blocks; i++) g->nodes[g->node_count++] = (nq_node){depth, LEAF};
  return taken + NQ_MIN(count, blocks * BLOCK_LANES);
}

nq_status nq_tree_grow(nq_tree *tree, const nq_masks *masks, uint64_t *sample, size_t sample_size,
                       nq_workspace *workspace) {
  /* Each node is on the path to some leaf. */
  const size_t most_nodes = nq_divide_up(masks->count, BLOCK_LANES) * (MOST_DEPTH + 1);
  grower g = {.nodes = nq_arena_keep(&workspace->arena, most_nodes * sizeof(nq_node)),
              .workspace = workspace};
  if (!g.nodes) return NQ_ERROR_MEMORY;
  stream_guess root = {.sample = sample, .sample_size = sample_size};
  weigh_diagonals(&root, &(stream_guess){0});
  grow(&g, masks->masks, masks->owners, masks->count, 0, &root, 0, true);
  if (g.stopped) return NQ_STOPPED;
  *tree = (nq_tree){g.nodes, g.node_count};
  return NQ_OK;
}
