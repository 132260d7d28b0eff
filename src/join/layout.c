#include "join/layout.h"

#include <stdlib.h>

#include "join/bound.h"
#include "join/symmetry.h"

/* The most groups that a colour has in a tile. More lanes share the cost of streaming, even where
 * that makes the tile take several rounds. A small board's chunks are too short to repay rounds. */
static int lane_limit(int n, int queens) {
  if (n > 24 || queens <= 7 || (queens == 8 && n > 22)) return NQ_TILE_MAX_SETS;
  if (queens == 8) return 1536;
  return queens == 9 ? 1024 : 512;
}

/* Odd-row sets in a chunk. Short runs balance a small job; long ones keep a large job's chunks few,
 * and pay for preparing the tile, while a chunk still takes only minutes. */
static int run_length(int n, int heavy_queens) {
  if (n <= 22) return 1;
  if (n <= 24 || n > 28) return 8;
  return n <= 26 || heavy_queens <= 7 ? NQ_MAX_RUN : 16;
}

static int even_row_queens(int n, int colour, nq_set even_rows) {
  return nq_popcount(nq_colour_set(n, NQ_EVEN, colour, even_rows));
}

static int part_count(const nq_strip *strip, int parity) {
  return (int)nq_divide_up(strip->columns[parity].count, strip->part_size[parity]);
}

static nq_sets piece_of(nq_sets all, int size, int index) {
  return (nq_sets){all.sets + (size_t)index * size, NQ_MIN(size, all.count - index * size)};
}

static nq_tile tile_of(const nq_layout *layout, const nq_strip *strip, int even_part,
                       int odd_part) {
  return (nq_tile){
      .n = layout->n,
      .weighted = layout->weighted,
      .even_rows = strip->even_rows,
      .columns = {piece_of(strip->columns[NQ_EVEN], strip->part_size[NQ_EVEN], even_part),
                  piece_of(strip->columns[NQ_ODD], strip->part_size[NQ_ODD], odd_part)}};
}

nq_tile_shape nq_shape_of(const nq_tile *tile) {
  nq_tile_shape shape = {.n = tile->n, .row_sets = tile->even_rows.count};
  for (int i = 0; i < 2; i++) {
    shape.queens[i] = even_row_queens(tile->n, i, tile->even_rows.sets[0]);
    shape.columns[i] = tile->columns[i].count;
  }
  return shape;
}

/* A colour's lanes are the column sets of the same number: white's are the even ones. */
static void add_strip(nq_layout *layout, nq_strip strip) {
  for (int i = 0; i < 2; i++) {
    int limit = lane_limit(layout->n, even_row_queens(layout->n, i, strip.even_rows.sets[0]));
    int count = strip.columns[i].count;
    strip.part_size[i] = (int)nq_divide_up(count, nq_divide_up(count, limit));
  }
  uint64_t tiles = (uint64_t)part_count(&strip, NQ_EVEN) * part_count(&strip, NQ_ODD);
  nq_tile tile = tile_of(layout, &strip, 0, 0);
  nq_tile_shape shape = nq_shape_of(&tile);
  strip.run_length = run_length(layout->n, NQ_MAX(shape.queens[NQ_WHITE], shape.queens[NQ_BLACK]));
  uint64_t runs = nq_divide_up(strip.odd_rows.count, strip.run_length);
  strip.first_chunk = layout->chunks;
  strip.cost_before = layout->cost;
  strip.chunk_cost = nq_model_seconds(&shape) * strip.odd_rows.count / (double)runs;
  layout->chunks += tiles * runs;
  layout->cost += strip.chunk_cost * (double)(tiles * runs);
  layout->strips[layout->strip_count++] = strip;
}

static nq_sets list_sets(int n, int parity, int size, bool by_key, nq_set **room) {
  nq_sets list = {*room, nq_list_sets(n, parity, size, by_key, *room)};
  *room += list.count;
  return list;
}

/* Strips run from the greatest A down, each as wide as the lanes allow. The whole strip streams
 * what its greatest A needs, which wastes less than more strips would cost. */
static void add_layer(nq_layout *layout, int white_in_even_rows, nq_set **room) {
  const int n = layout->n;
  nq_strip strip = {.columns = {list_sets(n, NQ_EVEN, white_in_even_rows, true, room),
                                list_sets(n, NQ_ODD, white_in_even_rows - n % 2, true, room)}};
  nq_set *rows = *room;
  int left = 0;
  for (int i = 0; i < strip.columns[NQ_EVEN].count; i++) {
    nq_set set = strip.columns[NQ_EVEN].sets[i];
    if (nq_set_key(n, NQ_EVEN, set) == set) rows[left++] = set;
  }
  *room += left;

  while (left > 0) {
    int width = left;
    for (int i = 0; i < 2; i++) {
      nq_sets *columns = &strip.columns[i];
      /* The least set has a weight for every A. */
      while (columns->count > 1 &&
             !nq_column_weight(n, rows[left - 1], i, columns->sets[columns->count - 1]))
        columns->count--;
      int fitting = lane_limit(n, even_row_queens(n, i, rows[0])) / NQ_MAX(columns->count, 1);
      width = NQ_MAX(1, NQ_MIN(width, fitting));
    }
    left -= width;
    strip.even_rows = (nq_sets){rows + left, width};
    /* B has a weight just when D would. */
    strip.odd_rows = strip.columns[NQ_ODD];
    add_strip(layout, strip);
  }
}

static bool open_layout(nq_layout *layout, int n, bool weighted, size_t strips) {
  /* Each set is listed at most once for each parity, and once more as rows. */
  size_t sets = 3 * nq_bit(nq_line_count(n, NQ_EVEN)) + 2;
  *layout = (nq_layout){.n = n,
                        .weighted = weighted,
                        .strips = malloc(strips * sizeof(nq_strip)),
                        .sets = malloc(sets * sizeof(nq_set))};
  return layout->strips && layout->sets;
}

bool nq_layout_board(nq_layout *layout, int n) {
  const int even_lines = nq_line_count(n, NQ_EVEN);
  if (!open_layout(layout, n, true, nq_bit(even_lines))) return false;
  nq_set *room = layout->sets;
  for (int a = nq_first_layer(n); a <= even_lines; a++)
    if (nq_layer_possible(n, 2 * a - n % 2)) add_layer(layout, a, &room);
  return true;
}

static nq_sets list_one(int n, int parity, uint32_t lines, nq_set **room) {
  **room = nq_set_from_lines(n, parity, lines);
  return (nq_sets){(*room)++, 1};
}

bool nq_layout_slice(nq_layout *layout, const nq_slice *slice) {
  const int n = slice->n;
  if (!open_layout(layout, n, false, 1)) return false;
  nq_set *room = layout->sets;
  nq_strip strip = {.even_rows = list_one(n, NQ_EVEN, slice->rows, &room),
                    .odd_rows = list_one(n, NQ_ODD, slice->rows, &room)};
  int size[2] = {nq_popcount(strip.even_rows.sets[0]), nq_popcount(strip.odd_rows.sets[0])};
  /* Sets of other sizes have no solutions, and so no chunks. */
  if (size[NQ_ODD] != size[NQ_EVEN] - n % 2 || !nq_layer_possible(n, size[NQ_EVEN] + size[NQ_ODD]))
    return true;
  for (int parity = 0; parity < 2; parity++) {
    strip.columns[parity] = slice->is_cell ? list_one(n, parity, slice->columns, &room)
                                           : list_sets(n, parity, size[parity], false, &room);
    if (nq_popcount(strip.columns[parity].sets[0]) != size[parity]) return true;
  }
  add_strip(layout, strip);
  return true;
}

void nq_layout_free(nq_layout *layout) {
  free(layout->strips);
  free(layout->sets);
}

const nq_strip *nq_layout_strip(const nq_layout *layout, uint64_t number) {
  const nq_strip *first = layout->strips;
  for (size_t count = layout->strip_count; count > 1; count -= count / 2)
    if (first[count / 2].first_chunk <= number) first += count / 2;
  return first;
}

nq_chunk nq_layout_chunk(const nq_layout *layout, uint64_t number) {
  const nq_strip *strip = nq_layout_strip(layout, number);
  uint64_t runs = nq_divide_up(strip->odd_rows.count, strip->run_length);
  int run = (int)((number - strip->first_chunk) % runs);
  int tile = (int)((number - strip->first_chunk) / runs);
  int odd_parts = part_count(strip, NQ_ODD);
  return (nq_chunk){.strip = strip,
                    .tile_number = number - run,
                    .runs = (int)runs,
                    .tile = tile_of(layout, strip, tile / odd_parts, tile % odd_parts),
                    .odd_rows = piece_of(strip->odd_rows, strip->run_length, run)};
}
