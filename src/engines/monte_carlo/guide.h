/* What steers the particles of one board. It is read-only once made. docs/estimates.md has the
 * method.
 *
 * Rows are filled in a fixed order, in stages. A row's columns come in blocks, whose squares have
 * one weight, so that the weight of a row's open squares takes one bit count for each block.
 */
#ifndef NQ_ENGINES_MONTE_CARLO_GUIDE_H
#define NQ_ENGINES_MONTE_CARLO_GUIDE_H

#include "engines/backtrack/partial.h"

/* A block, moved by up to 7 bits, fits a word. */
enum { NQ_WIDEST_BLOCK = 56, NQ_MOST_BLOCKS = NQ_MAX_ESTIMATE_N / NQ_WIDEST_BLOCK + 1 };
enum { NQ_MOST_LAST_ROWS = 26, NQ_MOST_PARTICLE_STAGES = 64 };

typedef struct {
  int end;           /* the number of rows that are filled when it ends */
  uint16_t *outlook; /* the weights of each row that is still empty then, in order */
  float *line_costs; /* by line, what a queen on it takes from the log of the completions */
} nq_particle_stage;

typedef struct {
  int n;
  int rows;        /* that are empty */
  int placed_rows; /* by particles. The rest are counted exactly, so with none the count is exact.
                    */
  uint16_t *order;
  int block_width, blocks;
  uint16_t *weights; /* for placing each row's queen, in order. None is zero. */
  int stage_count;
  nq_particle_stage stages[NQ_MOST_PARTICLE_STAGES];
  const uint64_t *allowed; /* by row; NULL for the empty board */
  uint64_t open_squares[NQ_MAX_BOARD_N];
  nq_partial start; /* of a board */
  size_t bytes;     /* that it holds */
} nq_guide;

/* `board` is NULL for the empty one. NULL if memory is short. */
nq_guide *nq_guide_open(int n, const nq_board *board);
void nq_guide_close(nq_guide *guide);

/* A guess at one particle's share of a replicate, with the avx2 kernel. */
double nq_particle_seconds(const nq_guide *guide);

#endif
