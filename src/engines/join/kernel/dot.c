#include "engines/join/kernel/dot.h"

#include "engines/join/kernel/transpose.h"

/* The second colour's counts are transposed a patch at a time, to run along D as the first's do. */
enum { PATCH_C = VEC_BYTES, PATCH_D = WIDE_PANEL };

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

/* One digit of the first colour times the patch. A vector's lane sums 512 cells of less than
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

/* How many of `count` streamed groups, from `first` on, lie in one panel. */
static int within_panel(const nq_cell_counts *cells, size_t first, int count) {
  return (int)NQ_MIN(cells->width - first % cells->width, (size_t)count);
}

/* Over all C, for one A, one B and the patch's D, which begin with the d-th. */
static nq_total dot_columns(const nq_tile *tile, const nq_cell_counts *first,
                            const nq_cell_counts *second, patch *p, size_t a, size_t b, size_t d) {
  const nq_sets all_c = tile->lists[NQ_C];
  const size_t d_count = tile->lists[NQ_D].count;
  nq_total sum = 0;
  for (int c = 0; c < all_c.count;) {
    const size_t streamed = b * all_c.count + c;
    const nq_sets c_sets = {all_c.sets + c,
                            within_panel(second, streamed, NQ_MIN(all_c.count - c, (int)PATCH_C))};
    const size_t first_at = cell_index(first, a * all_c.count + c, b * d_count + d);
    const size_t second_at = cell_index(second, a * d_count + d, streamed);
    for (int j = 0; j < second->digits; j++) {
      transpose_patch(p, second->digit[j] + second_at, second->width);
      for (int i = 0; i < first->digits; i++)
        sum += (nq_total)dot_patch(tile, tile->lists[NQ_A].sets[a], c_sets, p,
                                   first->digit[i] + first_at, first->width)
               << DIGIT_BITS * (i + j);
    }
    c += c_sets.count;
  }
  return sum;
}

/* Over all B, C and D, for one A. */
static nq_total dot_rows(const nq_tile *tile, const nq_cell_counts *first,
                         const nq_cell_counts *second, int a) {
  const nq_keyed_set a_set = tile->lists[NQ_A].sets[a];
  const nq_sets all_d = tile->lists[NQ_D];
  patch p;
  int first_weighed = -1;
  nq_total sum = 0;
  for (int b = 0; b < tile->lists[NQ_B].count; b++) {
    const uint64_t weight = nq_row_weight(tile, a_set, tile->lists[NQ_B].sets[b]);
    for (int d = 0; d < all_d.count && weight; d += p.count) {
      const nq_sets d_sets = {all_d.sets + d,
                              within_panel(first, (size_t)b * all_d.count + d, all_d.count - d)};
      if (d != first_weighed || d_sets.count != p.count) weigh_columns(&p, tile, a_set, d_sets);
      first_weighed = d;
      sum += weight * dot_columns(tile, first, second, &p, a, b, d);
    }
  }
  return sum;
}

nq_status nq_cell_counts_dot(const nq_tile *tile, const nq_cell_counts *first,
                             const nq_cell_counts *second, nq_workspace *workspace, nq_total *sum) {
  const size_t cells_each =
      (size_t)tile->lists[NQ_B].count * tile->lists[NQ_C].count * tile->lists[NQ_D].count;
  size_t effort = 0;
  for (int a = 0; a < tile->lists[NQ_A].count; a++) {
    *sum += dot_rows(tile, first, second, a);
    if (nq_stopped_after(workspace, &effort, cells_each)) return NQ_STOPPED;
  }
  return NQ_OK;
}
