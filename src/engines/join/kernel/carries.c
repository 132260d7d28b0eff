/* From planes to their nonzero 32-bit pieces, from those to the owners of their bits, and from
 * those to cells. No branch depends on the data. Only whole vectors are stored at places that do,
 * since a CPU may hold back later loads until it knows a store's address. */
#include "engines/join/kernel/carries.h"

#include <string.h>

enum { GROUP_SHIFT = 16 };

typedef struct {
  uint32_t bits[MOST_PIECES + VEC32_LANES];
  uint32_t origins[MOST_PIECES + VEC32_LANES]; /* group << GROUP_SHIFT | the lane of bit 0 */
  size_t count;
} pieces;

static void list_pieces(pieces *list, const nq_carries *carries, const uint64_t *words,
                        uint64_t chosen) {
  size_t count = 0;
  for (; chosen; chosen &= chosen - 1) {
    const int p = nq_lowest_bit(chosen);
    const uint32_t group = (uint32_t)(words[p] >> WORD_GROUP_SHIFT);
    const vec32 origins = 32 * vec32_indices() + (group << GROUP_SHIFT);
    NQ_UNROLL FOR_VECTORS(i) {
      const vec32 bits = (vec32)carries->planes[p].vector[i];
      count += vec32_store_both_where_zero(list->bits + count, bits, list->origins + count,
                                           origins + (uint32_t)i * VEC_BITS, (vec32)(bits == 0));
    }
  }
  list->count = count;
}

/* Takes the lowest bit of each piece, and keeps the pieces that have more. Returns how many cells
 * it wrote. */
static size_t take_lowest_bits(pieces *list, const nq_destination *to, uint32_t *cells) {
  const size_t end = list->count;
  nq_owners owners[MOST_PIECES + VEC32_LANES];
  for (size_t i = 0; i < end; i++) {
    const int lane = (uint16_t)list->origins[i] + nq_lowest_bit(list->bits[i]);
    owners[i] = (nq_owners){to->owners->first[lane], to->owners->second[lane]};
  }
  *(vec32 *)(owners + end) = ~(vec32){0};
  *(vec32 *)(list->bits + end) = (vec32){0};

  const uint32_t width = (uint32_t)to->cells->width;
  const int width_bits = nq_lowest_bit(width);
  const uint32_t panel_bytes = (uint32_t)to->cells->panel_bytes;
  size_t kept = 0;
  size_t count = 0;
  for (size_t i = 0; i < end; i += VEC32_LANES) {
    const vec32 bits = *(const vec32 *)(list->bits + i);
    const vec32 origins = *(const vec32 *)(list->origins + i);
    const vec32 both = *(const vec32 *)(owners + i);
    /* As cell_index. */
    const vec32 groups = origins >> GROUP_SHIFT;
    const vec32 in_row_0 = (groups >> width_bits) * panel_bytes + (groups & (width - 1));
    NQ_UNROLL for (int shift = 0; shift < 32; shift += 16) {
      const vec32 owner = both >> shift & UINT16_MAX;
      count += vec32_store_where_zero(cells + count, (owner << width_bits) + in_row_0,
                                      (owner + 1) >> 16);
    }
    const vec32 rest = bits & (bits - 1);
    kept += vec32_store_both_where_zero(list->bits + kept, rest, list->origins + kept, origins,
                                        (vec32)(rest == 0));
  }
  list->count = kept;
  return count;
}

void nq_carries_resolve(nq_carries *carries, const uint64_t *words, uint64_t chosen,
                        const nq_destination *to) {
  pieces list;
  list_pieces(&list, carries, words, chosen);
  while (list.count > 0) {
    if (carries->cell_count + 2 * list.count > MOST_CELLS) nq_carries_add(carries, to);
    carries->cell_count += take_lowest_bits(&list, to, carries->cells + carries->cell_count);
  }
}

void nq_carries_add(nq_carries *carries, const nq_destination *to) {
  const int digit = top_digit(to->counter_bits);
  uint8_t *const digits = first_digits(to, digit);
  const uint8_t weight = (uint8_t)nq_bit(bits_of_digit(to->counter_bits, digit));
  uint32_t *const end = carries->cells + carries->cell_count;
  memset(end, 0, CELLS_AHEAD * sizeof *end);
  for (const uint32_t *next = carries->cells; next < end; next++) {
    __builtin_prefetch(digits + next[CELLS_AHEAD], 1);
    const size_t cell = *next;
    if (!NQ_RARELY((digits[cell] += weight) >= DIGIT_LIMIT)) continue;
    nq_row_addends taken;
    const size_t width = to->cells->width;
    take_carries(to->cells, digit, to->first_cell + cell - cell % width, width, &taken);
    nq_cell_counts_add(to->cells, digit + 1, &taken, 1);
  }
  carries->cell_count = 0;
}
