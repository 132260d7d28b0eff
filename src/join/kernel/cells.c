#include "join/kernel/cells.h"

#include <string.h>

#include "join/kernel/transpose.h"
#include "join/symmetry.h"

static bool add_digit(nq_cells *cells) {
  size_t bytes = cells_index(cells, cells->vectors, 0) * sizeof(vec);
  vec *digit = nq_arena_keep(cells->arena, bytes);
  if (!digit) {
    cells->out_of_memory = true;
    return false;
  }
  cells->digit[cells->digits++] = memset(digit, 0, bytes);
  return true;
}

bool nq_cells_open(nq_cells *cells, int vectors, int groups, nq_arena *arena) {
  *cells = (nq_cells){.vectors = vectors, .groups = (int)nq_round_up(groups, 8), .arena = arena};
  return add_digit(cells);
}

void nq_cells_carry(nq_cells *cells, size_t index, vec lanes) {
  for (int digit = 1; vec_any(lanes); digit++) {
    if (digit == cells->digits && !add_digit(cells)) return;
    vec *plane = cells->digit[digit] + index;
    for (int p = 0; p < DIGIT_PLANES; p++) {
      vec carry = plane[p] & lanes;
      plane[p] ^= lanes;
      lanes = carry;
    }
  }
}

/* White has lanes (A, C) and streams D; black has lanes (A, D) and streams C. The dot product turns
 * one digit of each into rows of bytes that run along C. It reads whole lines, past a row's end,
 * where the weight is zero. */
typedef struct {
  const nq_lanes *white_lanes, *black_lanes;
  int row_sets;
  uint8_t *row_weight; /* [A] */
  uint8_t *white;      /* [D % 8][white's group] */
  uint8_t *black;      /* [black's group][C] */
  size_t white_stride, black_stride;
  uint32_t *offset[2]; /* by colour: where each lane's bytes go */
} byte_rows;

/* Takes the digits of eight streamed groups, and stores each lane's eight bytes at its own offset.
 */
NQ_INLINE void scatter_lanes(uint8_t *to, const uint32_t *offset, const vec *planes) {
  vec words[64];
  transpose_64(words, planes);
  for (int i = 0; i < 64; i++)
    for (int word = 0; word < VEC_WORDS; word++)
      memcpy(to + offset[64 * word + i], (uint64_t *)&words[i] + word, 8);
}

static void unslice_black(const byte_rows *rows, const nq_cells *cells, int digit) {
  for (int v = 0; v < cells->vectors; v++) {
    const uint32_t *offset = rows->offset[NQ_BLACK] + (size_t)v * VEC_BITS;
    for (int lane = 0; lane < VEC_BITS; lane++)
      memset(rows->black + offset[lane] + rows->white_lanes->stride - WEIGHT_LINE, 0, WEIGHT_LINE);
    for (int c = 0; c < cells->groups; c += 8)
      scatter_lanes(rows->black + c, offset, cells->digit[digit] + cells_index(cells, v, c));
  }
}

/* Group g's bytes land in row g % 8, so a transpose of bytes leaves one row for each D. */
static void unslice_white(const byte_rows *rows, const nq_cells *cells, int digit, int first_d) {
  for (int v = 0; v < cells->vectors; v++)
    scatter_lanes(rows->white, rows->offset[NQ_WHITE] + (size_t)v * VEC_BITS,
                  cells->digit[digit] + cells_index(cells, v, first_d));
  vec *column = (vec *)rows->white;
  for (int i = 0; i < cells->vectors * 8; i++)
    transpose_8(column + i, column + i, (ptrdiff_t)(rows->white_stride / VEC_BYTES), 8);
}

/* At most NQ_TILE_MAX_SETS terms of at most 4 * 255 * 255, which is below 2^31. */
static int32_t dot_row(const uint8_t *white, const uint8_t *black, const uint8_t *weight,
                       uint8_t weight_cap, size_t lines) {
  int32_t sum = 0;
  for (size_t c = 0; c < lines * WEIGHT_LINE; c++) {
    uint8_t lesser = NQ_MIN(weight[c], weight_cap);
    sum += (int16_t)(lesser * white[c]) * (int16_t)black[c];
  }
  return sum;
}

/* At most 2^16 * NQ_TILE_MAX_SETS rows, each below 2^31, with a weight of at most 4: below 2^61. */
static uint64_t dot_digit(const byte_rows *rows, const nq_cells *cells, int digit) {
  const nq_lanes *white = rows->white_lanes;
  const nq_lanes *black = rows->black_lanes;
  uint64_t sum = 0;
  for (int d = 0; d < black->widest; d++) {
    if (d % 8 == 0) unslice_white(rows, cells, digit, d);
    const uint8_t *white_row = rows->white + d % 8 * rows->white_stride;
    for (int a = 0; a < rows->row_sets; a++) {
      int black_group = black->first[a] + d;
      if (black_group >= black->first[a + 1]) continue;
      sum += (uint64_t)rows->row_weight[a] *
             dot_row(white_row + white->first[a], rows->black + black_group * rows->black_stride,
                     white->weight + a * white->stride, black->weight[a * black->stride + d],
                     nq_divide_up(white->first[a + 1] - white->first[a], WEIGHT_LINE));
    }
  }
  return sum;
}

nq_status nq_cells_dot(const nq_tile *tile, const nq_lanes lanes[2], const nq_cells cells[2],
                       nq_set odd_rows, nq_total *sum) {
  nq_arena *arena = cells[NQ_WHITE].arena;
  byte_rows rows = {.white_lanes = &lanes[NQ_WHITE],
                    .black_lanes = &lanes[NQ_BLACK],
                    .row_sets = tile->even_rows.count,
                    /* Odd numbers of lines, or the rows would share a few cache sets. */
                    .white_stride = (size_t)lanes[NQ_WHITE].vectors * VEC_BITS + WEIGHT_LINE,
                    .black_stride = lanes[NQ_WHITE].stride | WEIGHT_LINE};
  rows.row_weight = nq_arena_scratch(arena, rows.row_sets);
  rows.white = nq_arena_scratch(arena, 8 * rows.white_stride);
  rows.black = nq_arena_scratch(arena, rows.black_stride * lanes[NQ_BLACK].vectors * VEC_BITS);
  if (!rows.row_weight || !rows.white || !rows.black) return NQ_ERROR_MEMORY;
  memset(rows.white, 0, 8 * rows.white_stride);
  for (int colour = 0; colour < 2; colour++) {
    size_t count = (size_t)lanes[colour].vectors * VEC_BITS;
    rows.offset[colour] = nq_arena_scratch(arena, count * sizeof(uint32_t));
    if (!rows.offset[colour]) return NQ_ERROR_MEMORY;
    for (size_t lane = 0; lane < count; lane++) {
      size_t g = lanes[colour].group[lane];
      rows.offset[colour][lane] =
          (uint32_t)(colour == NQ_BLACK ? g * rows.black_stride
                                        : g % 8 * rows.white_stride + g / 8 * 8);
    }
  }
  for (int a = 0; a < rows.row_sets; a++)
    rows.row_weight[a] =
        tile->weighted ? nq_row_weight(tile->n, tile->even_rows.sets[a], odd_rows) : 1;

  for (int b = 0; b < cells[NQ_BLACK].digits; b++) {
    unslice_black(&rows, &cells[NQ_BLACK], b);
    for (int w = 0; w < cells[NQ_WHITE].digits; w++)
      *sum += (nq_total)dot_digit(&rows, &cells[NQ_WHITE], w) << DIGIT_PLANES * (w + b);
  }
  return NQ_OK;
}
