#include "join/model.h"

#include <math.h>

#include "join/geometry.h"

/* The share of the ways to put queens on distinct lines in which none shares a diagonal, as if
 * each two queens met independently. */
static double peaceful_share(int n, int queens) {
  double m = NQ_MAX(n / 2.0, 3);
  double meeting = 2 * (2 * m - 1) / (3 * m * (m - 1));
  return exp(-1.1 * meeting * queens * (queens - 1) / 2);
}

static double arrangements(int lines, int queens) {
  double count = 1;
  for (int i = 0; i < queens; i++) count *= lines - i;
  return count;
}

double nq_model_group_size(int n, int queens) {
  return arrangements(queens, queens) * peaceful_share(n, queens);
}

/* Fitted to the layers of n = 20 to 28 on Zen 3. */
static double cell_seconds(int n, int even_queens, int odd_queens) {
  double pairs = nq_model_group_size(n, even_queens) * nq_model_group_size(n, odd_queens);
  double crowding = (even_queens + odd_queens) / (double)n;
  return 0.4e-9 + 0.0068e-9 * pow(pairs, 0.84) * exp(-10 * NQ_MAX(crowding - 0.5, 0));
}

double nq_model_seconds(const nq_tile_shape *shape) {
  const int n = shape->n;
  double cells = (double)shape->row_sets * shape->columns[NQ_EVEN] * shape->columns[NQ_ODD];
  double cell = cell_seconds(n, shape->queens[NQ_WHITE], shape->queens[NQ_WHITE] - n % 2) +
                cell_seconds(n, shape->queens[NQ_BLACK], shape->queens[NQ_BLACK]);
  double streamed = 0;
  for (int colour = 0; colour < 2; colour++)
    streamed += shape->columns[!colour] * nq_model_group_size(n, shape->queens[colour]);
  /* Streaming costs about as much as 1,000 lanes do, however few there are. */
  return 20e-6 + cells * cell + 12e-9 * streamed +
         1000 * cell * (shape->columns[NQ_EVEN] + shape->columns[NQ_ODD]) / 2;
}

size_t nq_model_fixed_bytes(const nq_tile_shape *shape) {
  const int n = shape->n;
  double bytes = 12.0 * NQ_MIB; /* a piece of the stream, with its steps and tables */
  for (int colour = 0; colour < 2; colour++) {
    /* Up to three digits a counter, and one byte a cell for the dot product. */
    double lanes = shape->row_sets * shape->columns[colour] + 512;
    bytes += lanes * (shape->columns[!colour] + 128) * (n > 28 ? 3.5 : 2.5);
  }
  /* The halves of a quarter, while the larger is sorted. */
  int half = (NQ_MAX(shape->queens[NQ_WHITE], shape->queens[NQ_BLACK]) + 1) / 2;
  int lines = nq_line_count(n, NQ_EVEN);
  bytes +=
      arrangements(lines, half) * (64 * peaceful_share(n, half) + 48 * peaceful_share(n, half - 1));
  return (size_t)bytes;
}

double nq_model_placements(const nq_tile_shape *shape, int colour) {
  return shape->row_sets * shape->columns[colour] *
         nq_model_group_size(shape->n, shape->queens[colour]);
}

/* Blocks are about half full, and so are the cover's slots, whose place they take. While a colour
 * is dealt, each of its placements is also held as two masks and a group number. */
double nq_model_lane_bytes(int n, const double placements[2]) {
  double sliced = nq_diagonal_count(n) / 8.0;
  return 2 * sliced * (placements[0] + placements[1]) + 18 * NQ_MAX(placements[0], placements[1]);
}
