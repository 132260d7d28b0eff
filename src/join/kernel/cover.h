/* Deals groups of placements into hands that most of the other quarter cannot match.
 *
 * A hand has at most one placement of each group, and all its placements use the diagonals of its
 * pattern. A streamed placement that uses any of those can skip the whole hand.
 */
#ifndef NQ_JOIN_KERNEL_COVER_H
#define NQ_JOIN_KERNEL_COVER_H

#include "core/workspace.h"
#include "join/kernel/pile.h"
#include "join/kernel/survey.h"

#define nq_cover NQ_PER_TARGET(nq_cover)

enum { MAX_GROUPS = 1 << 16 };

typedef struct nq_hand {
  const struct nq_hand *previous;
  uint64_t pattern;
  double passing; /* about what share of the stream gets past the pattern */
  int count;
  const uint64_t *diagonals; /* of each placement */
  const uint16_t *groups;    /* likewise */
} nq_hand;

/* Uses up `groups`, which has an entry for each bit of `vectors` vectors, at most MAX_GROUPS. Gives
 * the last hand, or NULL if there are no placements. The hands take scratch memory. */
nq_status nq_cover(nq_group *groups, int vectors, const nq_survey *survey, nq_workspace *workspace,
                   const nq_hand **last);

#endif
