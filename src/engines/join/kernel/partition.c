#include "engines/join/kernel/partition.h"

#include "parallel/crew.h"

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
  uint64_t bits = 0;
  NQ_UNROLL for (int i = 0; i < 64; i += VEC_WORDS) bits |=
      (uint64_t)vec_top_bits(vec_load_once(masks + i) << (63 - diagonal)) << i;
  return bits;
}

/* Moves the masks that have the diagonal to the front, and returns how many there are. It works
 * inwards from both ends, 64 at a time, so that no branch depends on one mask. */
static size_t partition_piece(uint64_t *masks, nq_owners *owners, size_t count, int diagonal) {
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

/* Many masks are cut into pieces, for a crew to share and so that a stop need not wait. Each piece
 * is partitioned, and then the ranges that lie on the wrong side of the whole are exchanged. */
enum { LEAST_PIECE = 1 << 16, MOST_PIECES = 256 };

typedef struct {
  nq_masks masks;
  int diagonal;
  size_t piece_size;
  size_t having[MOST_PIECES];
  struct exchange {
    size_t front, back, count;
  } exchanges[2 * MOST_PIECES];
} job;

static nq_status partition_task(void *context, size_t piece, nq_workspace *workspace) {
  (void)workspace;
  job *j = context;
  const size_t first = piece * j->piece_size;
  j->having[piece] = partition_piece(j->masks.masks + first, j->masks.owners + first,
                                     NQ_MIN(j->piece_size, j->masks.count - first), j->diagonal);
  return NQ_OK;
}

static nq_status exchange_task(void *context, size_t index, nq_workspace *workspace) {
  (void)workspace;
  const job *j = context;
  const struct exchange e = j->exchanges[index];
  const nq_masks masks = j->masks;
  for (size_t i = 0; i < e.count; i++) swap(masks.masks, masks.owners, e.front + i, e.back + i);
  return NQ_OK;
}

/* Pairs the masks that lack the diagonal, from the front, with those that have it, from the back.
 * Each exchange uses up the range of a piece. Returns how many exchanges there are. */
static size_t plan_exchanges(job *j, size_t pieces) {
  size_t count = 0;
  size_t front = 0;
  size_t back = pieces - 1;
  while (front < back) {
    const size_t lacking = j->piece_size - j->having[front];
    const size_t moved = NQ_MIN(lacking, j->having[back]);
    j->having[back] -= moved;
    j->exchanges[count++] = (struct exchange){front * j->piece_size + j->having[front],
                                              back * j->piece_size + j->having[back], moved};
    j->having[front] += moved;
    front += moved == lacking;
    back -= j->having[back] == 0;
  }
  return count;
}

nq_status nq_partition(nq_masks masks, int diagonal, nq_workspace *workspace, size_t *having) {
  if (masks.count < 2 * LEAST_PIECE) {
    *having = partition_piece(masks.masks, masks.owners, masks.count, diagonal);
    return NQ_OK;
  }
  job j = {.masks = masks,
           .diagonal = diagonal,
           .piece_size = NQ_MAX(nq_divide_up(masks.count, MOST_PIECES), (size_t)LEAST_PIECE)};
  const size_t pieces = nq_divide_up(masks.count, j.piece_size);
  const nq_status status = nq_run_tasks(workspace, pieces, partition_task, &j);
  if (status != NQ_OK) return status;
  *having = 0;
  for (size_t piece = 0; piece < pieces; piece++) *having += j.having[piece];
  return nq_run_tasks(workspace, plan_exchanges(&j, pieces), exchange_task, &j);
}
