/* Sorts masks into blocks that share diagonals, by growing a tree.
 *
 * Each branch names a diagonal that all the masks below it have. A streamed placement on that
 * diagonal matches none of them, and is filtered out once for the whole branch.
 */
#ifndef NQ_ENGINES_JOIN_KERNEL_TREE_H
#define NQ_ENGINES_JOIN_KERNEL_TREE_H

#include "engines/join/kernel/masks.h"

#define nq_tree_grow NQ_PER_TARGET(nq_tree_grow)

enum { MOST_DEPTH = 2 * NQ_MAX_QUARTER_QUEENS, LEAF = UINT8_MAX };

/* Nodes are stored depth first. The i-th leaf is the i-th block. */
typedef struct {
  uint8_t depth;        /* the branches above it */
  uint8_t diagonal;     /* or LEAF */
  bool has_lone_branch; /* the next node is a branch, and its only child */
} nq_node;

typedef struct {
  nq_node *nodes;
  size_t node_count;
} nq_tree;

/* Each node is on the path to some leaf. */
NQ_INLINE size_t most_nodes(size_t blocks) {
  return blocks * (MOST_DEPTH + 1);
}

/* Reorders the masks, with their owners. tree->nodes must have room for most_nodes. `sample` has
 * masks of streamed placements, which tell how well a diagonal filters. It is reordered too. If the
 * stream is far too large for the cache, the tree gets fewer branches near its root. */
nq_status nq_tree_grow(nq_tree *tree, nq_masks masks, uint64_t *sample, size_t sample_size,
                       bool filters_read_memory, nq_workspace *workspace);

#endif
