/* The masks of a colour's lane quarter, over all its groups, with equal ones merged. */
#ifndef NQ_JOIN_KERNEL_MASKS_H
#define NQ_JOIN_KERNEL_MASKS_H

#include "core/workspace.h"
#include "join/kernel/placements.h"

#define nq_masks_list NQ_PER_TARGET(nq_masks_list)

enum { BLOCK_LANES = 512, MOST_LANE_GROUPS = 1 << 16 };

/* The group on the a-th A and the c-th set of columns has the number a * (column sets) + c. */
typedef struct {
  uint16_t number;
  uint32_t end; /* just past its last placement */
} nq_listed_group;

typedef struct {
  uint64_t *masks; /* padded with all ones to whole blocks */
  size_t mask_count;
  uint32_t *mask_of; /* by placement: the index of its mask */
  size_t placements;
  nq_listed_group *groups;
  size_t group_count;
} nq_masks;

/* The masks are the last thing that it keeps, and the rest is scratch. Groups that have no weight
 * are left out. */
nq_status nq_masks_list(nq_masks *masks, const nq_tile *tile, const nq_colour *colour,
                        nq_workspace *workspace);

#endif
