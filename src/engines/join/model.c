#include "engines/join/model.h"

#include <math.h>

/* The share of the ways to put queens on distinct lines in which none shares a diagonal, as if
 * each two queens met independently. */
static double peaceful_share(int n, int queens) {
  double m = NQ_MAX(n / 2.0, 3);
  double meeting = 2 * (2 * m - 1) / (3 * m * (m - 1));
  return exp(-1.1 * meeting * queens * (queens - 1) / 2);
}

double nq_model_group_size(int n, int queens) {
  double arrangements = 1;
  for (int i = 2; i <= queens; i++) arrangements *= i;
  return arrangements * peaceful_share(n, queens);
}

/* A quarter of a board has its share of the given queens, and fewer squares for the others. */
static double group_size(const nq_tile *tile, int queens) {
  if (!tile->closed) return nq_model_group_size(tile->n, queens);
  const double free_queens = queens * (1 - (double)tile->closed->given_queens / tile->n);
  return tgamma(free_queens + 1) * pow(tile->closed->open_share, free_queens) *
         pow(peaceful_share(tile->n, queens), pow(free_queens / NQ_MAX(queens, 1), 2));
}

/* One colour of a tile. */
typedef struct {
  double placements;         /* in its lanes */
  double groups, group_size; /* of its stream */
  double crowding;           /* its share of the queens */
  double positions, lane_sets;
} colour_size;

static colour_size size_of(const nq_tile *tile, bool second) {
  int lane_queens = nq_tile_queens(tile, NQ_A);
  int queens = lane_queens + nq_tile_queens(tile, NQ_B);
  int positions = 1;
  if (second) {
    queens = tile->n - queens;
    /* On an odd board its quarters may differ by one queen, either way. */
    lane_queens = (queens + 1) / 2;
    positions = nq_positions_that_fit(tile);
  }
  const double lane_groups =
      (double)tile->lists[NQ_A].count * tile->lists[second ? NQ_D : NQ_C].count;
  const int lane_sets =
      (tile->row_moves / 2 + 1 + tile->row_moves % 2) * (tile->column_moves / 2 + 1);
  return (colour_size){
      .placements = lane_groups * group_size(tile, lane_queens),
      .groups = (double)tile->lists[NQ_B].count * tile->lists[second ? NQ_C : NQ_D].count,
      .group_size = group_size(tile, queens - lane_queens),
      .crowding = (double)queens / tile->n,
      .positions = positions,
      .lane_sets = tile->n % 2 ? positions : NQ_MIN(lane_sets, positions)};
}

/* In a crowded layer the tree filters better, and the bound rules out more. Quarters of 11
 * queens or more have so few groups in a tile that most of this is lost again. */
static double crowding_gain(const nq_tile *tile) {
  const int first = nq_tile_queens(tile, NQ_A) + nq_tile_queens(tile, NQ_B);
  const int heavy = NQ_MAX(first, tile->n - first);
  return exp(2.1 * NQ_MAX(heavy - 12, 0) * fmax((double)heavy / tile->n - 0.52, 0)) /
         (heavy > 20 ? 3.5 : 1);
}

/* Fitted to the layers of n = 20 to 30, to within a factor of 1.5. */
double nq_model_seconds(const nq_tile *tile) {
  double seconds = 20e-6;
  for (int second = 0; second < 2; second++) {
    const colour_size colour = size_of(tile, second);
    const double blocks = 1 + colour.placements / 600;
    /* The share of a stream that reaches a block. */
    const double passing =
        fmin(1, 0.95 * pow(blocks, -0.3) * exp(-6 * fmax(colour.crowding - 0.5, 0)));
    const double group_nanoseconds =
        blocks * (32 + 2.4 * colour.group_size * passing) + 100 + 8 * colour.group_size;
    seconds +=
        0.85e-9 * colour.positions * (colour.groups + 64) * group_nanoseconds / crowding_gain(tile);
  }
  return seconds;
}

double nq_model_prepare_seconds(const nq_tile *tile) {
  const colour_size second = size_of(tile, true);
  return 25e-9 * (size_of(tile, false).placements + second.lane_sets * second.placements);
}

void nq_model_shrink(nq_tile *tile, double seconds) {
  while (nq_model_prepare_seconds(tile) + nq_model_seconds(tile) > seconds) {
    nq_sets *longest = &tile->lists[nq_longest_list(tile)];
    if (longest->count == 1) return;
    longest->count = (longest->count + 1) / 2;
  }
}

/* A placement takes 12 bytes at most, and a fifth more is allowed for the spread of the groups. */
size_t nq_model_lane_bytes(const nq_tile *tile) {
  const colour_size second = size_of(tile, true);
  const double placements = size_of(tile, false).placements + second.lane_sets * second.placements;
  return NQ_MIB + (size_t)(1.2 * 12 * placements);
}

size_t nq_model_counting_bytes(const nq_tile *tile) {
  const double cells = (double)tile->lists[NQ_A].count * (tile->lists[NQ_C].count + 64) *
                       (tile->lists[NQ_D].count + 64);
  const double stream =
      256 * 8 * 6 * fmax(size_of(tile, false).group_size, size_of(tile, true).group_size);
  return 8 * NQ_MIB + (size_t)(12 * cells + fmin(stream, 192e6));
}

/* A test checks this on the largest groups there are, whose lines lie far apart. */
size_t nq_model_least_bytes(const nq_tile *tile) {
  const int first = NQ_MAX(nq_tile_queens(tile, NQ_A), nq_tile_queens(tile, NQ_B));
  const int queens = NQ_MAX(first, nq_line_count(tile->n, NQ_EVEN) - nq_tile_queens(tile, NQ_A));
  return 8 * NQ_MIB + (size_t)(26 * 4 * nq_model_group_size(tile->n, queens));
}
