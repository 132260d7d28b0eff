#include "engines/monte_carlo/guide.h"

#include <math.h>
#include <stdlib.h>

#include "engines/monte_carlo/mean_field.h"

/* Counting one more row exactly takes two or three times as long, and pays while the rows before it
 * take longer. These are the measured sizes from which it does, for the 12th row and on. */
static int last_rows(int n, int rows) {
  static const int sizes[] = {28,  35,  42,  50,  62,   80,   100, 150,
                              220, 330, 500, 900, 2000, 4000, 8000};
  _Static_assert(11 + NQ_LENGTH(sizes) == NQ_MOST_LAST_ROWS, "each last row needs room");
  int last = 11;
  for (size_t i = 0; i < NQ_LENGTH(sizes); i++) last += n >= sizes[i];
  return rows <= 8 ? rows : NQ_MIN(rows / 2, last);
}

/* Multiples of the golden ratio leave the empty rows evenly spread at every stage. */
static int by_spread(const void *a, const void *b) {
  const uint32_t x = *(const uint16_t *)a * 0x9e3779b9U;
  const uint32_t y = *(const uint16_t *)b * 0x9e3779b9U;
  return (x > y) - (x < y);
}

static void *allocate(nq_guide *guide, size_t count, size_t size) {
  guide->bytes += count * size;
  return malloc(count * size + 1);
}

static bool lay_out(nq_guide *guide, const nq_board *board) {
  const int n = guide->n;
  if (board) nq_partial_of_board(&guide->start, board);
  const nq_search_problem *rest = &guide->start.rest;
  guide->rows = board ? rest->rows : n;
  guide->placed_rows = guide->rows - last_rows(n, guide->rows);
  guide->block_width = 8 * NQ_MIN(NQ_MAX(n / 48, 1), NQ_WIDEST_BLOCK / 8);
  guide->blocks = (int)nq_divide_up(n, guide->block_width);
  guide->allowed = board ? guide->open_squares : NULL;
  guide->order = allocate(guide, guide->rows, sizeof *guide->order);
  guide->weights = allocate(guide, (size_t)guide->placed_rows * guide->blocks, sizeof(uint16_t));
  if (!guide->order || !guide->weights) return false;
  for (int i = 0; i < guide->rows; i++) {
    guide->order[i] = board ? rest->row[i] : (uint16_t)i;
    if (board) guide->open_squares[rest->row[i]] = rest->allowed[i];
  }
  qsort(guide->order, guide->rows, sizeof *guide->order, by_spread);
  /* A stage's variance grows with the share of the empty rows that it fills, and is low at first.
   */
  for (int end = 0; end < guide->placed_rows;) {
    const int empty = guide->rows - end;
    end = NQ_MIN(end + 1 + empty / 9 + empty * empty / (4 * n), guide->placed_rows);
    nq_particle_stage *stage = &guide->stages[guide->stage_count++];
    *stage = (nq_particle_stage){
        end, allocate(guide, (size_t)(guide->rows - end) * guide->blocks, sizeof(uint16_t)),
        allocate(guide, nq_line_count(n), sizeof(float))};
    if (!stage->outlook || !stage->line_costs) return false;
  }
  return true;
}

/* With the loads of the empty rows on it, the chance that a line is still free. */
static double chance_free(int n, const double *factors, const double *loads, int line) {
  return line < n ? fmax(loads[line], 1e-6) : factors[line] + loads[line];
}

/* A square's odds, given that its three lines are free. A wide block is judged by two squares. */
static void weigh_row(const nq_guide *guide, const double *factors, const double *loads, int row,
                      uint16_t *weights) {
  const int n = guide->n;
  const int first_lines[] = {0, nq_first_rising(n, row), nq_first_falling(n, row)};
  double means[NQ_MOST_BLOCKS];
  double most = 1e-300;
  for (int block = 0; block < guide->blocks; block++) {
    const int first = block * guide->block_width;
    const int width = NQ_MIN(guide->block_width, n - first);
    const int step = width > 8 ? (width + 1) / 2 : 1;
    double sum = 0;
    int squares = 0;
    for (int column = first + step / 2; column < first + width; column += step) {
      if (guide->allowed && !(guide->allowed[row] >> column & 1)) continue;
      double odds = 1;
      double chance = 1;
      for (int kind = 0; kind < 3; kind++) {
        odds *= factors[first_lines[kind] + column];
        chance *= chance_free(n, factors, loads, first_lines[kind] + column);
      }
      sum += odds / chance;
      squares++;
    }
    means[block] = sum / NQ_MAX(squares, 1);
    most = fmax(most, means[block]);
  }
  for (int block = 0; block < guide->blocks; block++)
    weights[block] = (uint16_t)(1 + (UINT16_MAX - 1) * means[block] / most);
}

/* The rows' own sums already show a taken diagonal's load to first order, so that is left out. */
static void describe_stage(const nq_guide *guide, const double *factors, const double *loads,
                           nq_particle_stage *stage) {
  const int n = guide->n;
  for (int line = 0; line < nq_line_count(n); line++) {
    const double chance = chance_free(n, factors, loads, line);
    stage->line_costs[line] = (float)(log(chance / factors[line]) - loads[line] / chance);
  }
  for (int i = stage->end; i < guide->rows; i++)
    weigh_row(guide, factors, loads, guide->order[i],
              stage->outlook + (size_t)(i - stage->end) * guide->blocks);
}

/* From the last row back, the loads are those of the rows that are still empty. */
static bool weigh(nq_guide *guide) {
  const int lines = nq_line_count(guide->n);
  double *factors = calloc(2 * (size_t)lines, sizeof *factors);
  const bool solved = factors && nq_solve_mean_field(guide->n, guide->allowed, factors);
  int stage = guide->stage_count - 1;
  for (int i = guide->rows - 1; solved && i >= 0; i--) {
    double *loads = factors + lines;
    nq_add_row_loads(guide->n, guide->allowed, factors, guide->order[i], loads);
    if (stage >= 0 && i == guide->stages[stage].end)
      describe_stage(guide, factors, loads, &guide->stages[stage--]);
    if (i < guide->placed_rows)
      weigh_row(guide, factors, loads, guide->order[i], guide->weights + (size_t)i * guide->blocks);
  }
  free(factors);
  return solved;
}

nq_guide *nq_guide_open(int n, const nq_board *board) {
  nq_guide *guide = calloc(1, sizeof *guide);
  if (!guide) return NULL;
  guide->n = n;
  if (lay_out(guide, board) && weigh(guide)) return guide;
  nq_guide_close(guide);
  return NULL;
}

void nq_guide_close(nq_guide *guide) {
  if (!guide) return;
  for (int i = 0; i < guide->stage_count; i++) {
    free(guide->stages[i].outlook);
    free(guide->stages[i].line_costs);
  }
  free(guide->order);
  free(guide->weights);
  free(guide);
}

double nq_particle_seconds(const nq_guide *guide) {
  return 1e-7 + guide->rows * (8e-8 + 4.5e-9 * guide->blocks);
}
