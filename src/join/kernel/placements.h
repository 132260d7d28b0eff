/* Enumerates the placements of a quarter, one group (column set) at a time.
 *
 * The upper and lower halves of the rows are enumerated once, over all columns. A group is then
 * each way to share its columns between the halves, joined by a test with no branch.
 */
#ifndef NQ_JOIN_KERNEL_PLACEMENTS_H
#define NQ_JOIN_KERNEL_PLACEMENTS_H

#include "core/arena.h"
#include "join/geometry.h"
#include "machine/vector/vector.h"

#define nq_halves_build NQ_PER_TARGET(nq_halves_build)
#define nq_group_begin NQ_PER_TARGET(nq_group_begin)
#define nq_group_read NQ_PER_TARGET(nq_group_read)

/* Numbers that the caller gives each square, and gets back summed over a placement's queens. */
enum { TAG_FIELDS = 8 };
typedef uint16_t nq_tag __attribute__((vector_size(2 * TAG_FIELDS), aligned(2), may_alias));

typedef struct {
  nq_tag square[NQ_MAX_LINES][NQ_MAX_LINES];
} nq_square_tags;

typedef struct {
  const uint32_t *start; /* by column set; the next entry is its end */
  const uint64_t *diagonals;
  const nq_tag *tags;
  int queens;
} nq_half;

typedef struct {
  nq_half upper, lower;
} nq_halves;

/* Takes scratch memory, and returns false if there is too little. */
bool nq_halves_build(nq_halves *halves, const nq_quarter *quarter, const nq_square_tags *tags,
                     nq_arena *arena);

/* A place in one group's enumeration. */
typedef struct {
  const nq_halves *halves;
  uint32_t columns, upper_columns;
  uint32_t upper_done;               /* of the upper halves on upper_columns */
  uint32_t lowest[NQ_MAX_LINES + 1]; /* the i lowest columns */
  bool finished;
} nq_group_reader;

enum {
  /* The most that one upper half can yield: (NQ_MAX_QUARTER_QUEENS / 2)!. */
  GROUP_READ_MIN = 720,
  GROUP_READ_MAX = 4096
};

void nq_group_begin(nq_group_reader *reader, const nq_halves *halves, nq_set columns);

/* Reads the next placements, at most GROUP_READ_MAX, and returns how many. Call it until
 * `finished`. The first `fields` numbers of each tag are packed into `tags`. Both arrays need room
 * for GROUP_READ_MAX placements and `tags` for one whole tag more: all of it may be written. */
int nq_group_read(nq_group_reader *reader, uint64_t *diagonals, uint16_t *tags, int fields);

#endif
