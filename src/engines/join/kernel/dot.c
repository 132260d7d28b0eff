#include "engines/join/kernel/dot.h"

#include "engines/join/kernel/transpose.h"

/* The second colour's counts are transposed a patch at a time, to run along D as the first's do. */
enum { PATCH_C = VEC_BYTES, PATCH_D = 256 };

typedef struct {
  _Alignas(VEC_BYTES) uint8_t rows[PATCH_C][PATCH_D];
  /* Of the even D and the odd D in each vector, for a C of rank 1 and one of rank 2. */
  uint16_t weights[2][PATCH_D / VEC_BYTES][2][VEC_BYTES / 2];
  int count; /* of D */
} patch;

typedef uint8_t unaligned __attribute__((vector_size(VEC_BYTES), aligned(1), may_alias));
typedef uint16_t shorts __attribute__((vector_size(VEC_BYTES), may_alias));

/* Reads a whole number of vectors' worth of rows, which the counts have to spare. */
static void transpose_patch(patch *p, const uint8_t *from, size_t stride) {
  for (int d = 0; d < p->count; d += VEC_BYTES)
    for (int c = 0; c < PATCH_C; c += 16)
      transpose_bytes(&p->rows[c][d], PATCH_D, from + d * stride + c, stride);
}

/* Reads whole vectors, where the weight is zero past the last D. A weighted digit is below 2^10. */
NQ_INLINE vec32 dot_row(const patch *p, const uint8_t *first, int c, int rank) {
  vec32 sums = {0};
  for (int v = 0; v * VEC_BYTES < p->count; v++) {
    const shorts *weights = (const shorts *)p->weights[rank - 1][v];
    const shorts a = (shorts) * (const unaligned *)(first + v * VEC_BYTES);
    const shorts b = ((const shorts *)p->rows[c])[v];
    sums += (vec32)vec_multiply_pairs((vec)((a & 0xff) * weights[0]), (vec)(b & 0xff)) +
            (vec32)vec_multiply_pairs((vec)((a >> 8) * weights[1]), (vec)(b >> 8));
  }
  return sums;
}

/* One digit of the first colour times the patch. A vector's lane sums 1,024 cells of less than
 * 2^19 each. */
static uint64_t dot_patch(const nq_tile *tile, nq_keyed_set a, nq_sets c_sets, const patch *p,
                          const uint8_t *first, size_t stride) {
  vec32 sums = {0};
  for (int c = 0; c < c_sets.count; c++) {
    const int rank = nq_column_rank(tile, NQ_C, a, c_sets.sets[c]);
    if (rank) sums += dot_row(p, first + c * stride, c, rank) << (c_sets.sets[c].weight - 1);
  }
  uint64_t sum = 0;
  for (int i = 0; i < VEC32_LANES; i++) sum += sums[i];
  return sum;
}

static void weigh_columns(patch *p, const nq_tile *tile, nq_keyed_set a, nq_sets d_sets) {
  p->count = d_sets.count;
  for (int d = 0; d < (int)nq_round_up(d_sets.count, VEC_BYTES); d++) {
    const int rank = d < d_sets.count ? nq_column_rank(tile, NQ_D, a, d_sets.sets[d]) : 0;
    for (int i = 0; i < 2; i++)
      p->weights[i][d / VEC_BYTES][d % 2][d % VEC_BYTES / 2] =
          rank ? d_sets.sets[d].weight * NQ_MIN(rank, i + 1) : 0;
  }
}

/* Over all B and C, for one A and one band of PATCH_D sets D. */
static nq_total dot_band(const nq_tile *tile, const nq_cell_counts *first,
                         const nq_cell_counts *second, int a, int band) {
  const nq_keyed_set a_set = tile->lists[NQ_A].sets[a];
  const size_t c_count = tile->lists[NQ_C].count;
  const size_t d_count = tile->lists[NQ_D].count;
  const size_t d = (size_t)band * PATCH_D;
  patch p;
  weigh_columns(&p, tile, a_set, nq_sublist(tile->lists[NQ_D], PATCH_D, band));
  nq_total sum = 0;
  for (int b = 0; b < tile->lists[NQ_B].count; b++) {
    const uint64_t weight = nq_row_weight(tile, a_set, tile->lists[NQ_B].sets[b]);
    for (size_t c = 0; c < c_count && weight; c += PATCH_C) {
      const nq_sets c_sets = nq_sublist(tile->lists[NQ_C], PATCH_C, (int)(c / PATCH_C));
      const size_t first_at = (a * c_count + c) * first->stride + b * d_count + d;
      const size_t second_at = (a * d_count + d) * second->stride + b * c_count + c;
      for (int j = 0; j < second->digits; j++) {
        transpose_patch(&p, second->digit[j] + second_at, second->stride);
        for (int i = 0; i < first->digits; i++)
          sum += (nq_total)(weight * dot_patch(tile, a_set, c_sets, &p, first->digit[i] + first_at,
                                               first->stride))
                 << DIGIT_BITS * (i + j);
      }
    }
  }
  return sum;
}

nq_status nq_cell_counts_dot(const nq_tile *tile, const nq_cell_counts *first,
                             const nq_cell_counts *second, nq_workspace *workspace, nq_total *sum) {
  const size_t band_cells = (size_t)tile->lists[NQ_B].count * tile->lists[NQ_C].count * PATCH_D;
  size_t effort = 0;
  for (int a = 0; a < tile->lists[NQ_A].count; a++) {
    for (int band = 0; band * PATCH_D < tile->lists[NQ_D].count; band++) {
      *sum += dot_band(tile, first, second, a, band);
      if (nq_stopped_after(workspace, &effort, band_cells)) return NQ_STOPPED;
    }
  }
  return NQ_OK;
}
