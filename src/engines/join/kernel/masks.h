/* The masks of a colour's lane quarter, over all its groups, with equal ones merged in twos. */
#ifndef NQ_ENGINES_JOIN_KERNEL_MASKS_H
#define NQ_ENGINES_JOIN_KERNEL_MASKS_H

#include "engines/join/kernel/placements.h"
#include "parallel/workspace.h"

#define nq_masks_list NQ_PER_TARGET(nq_masks_list)

enum { BLOCK_LANES = 512, NO_GROUP = UINT16_MAX };

/* The groups that have a mask. A third gets the mask anew, which is rare. The group on the a-th A
 * and the c-th set of columns has the number a * (column sets) + c. */
typedef struct {
  uint16_t first, second; /* or NO_GROUP */
} nq_owners;

typedef struct {
  uint64_t *masks;
  nq_owners *owners;
  size_t count;
} nq_masks;

/* Both arrays are kept in `arena`, in no fixed order. They are padded to whole blocks, with masks
 * of all ones that are owned by group 0. Groups that have no weight are left out. */
nq_status nq_masks_list(nq_masks *masks, const nq_tile *tile, const nq_colour *colour,
                        nq_arena *arena, nq_workspace *workspace);

#endif
