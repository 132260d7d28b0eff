/* The plan for the empty board, which uses all eight symmetries.
 *
 * Every solution has one queen on each edge, and a queen in a corner serves two edges. Those
 * queens are its border. Borders that a symmetry takes to each other have equally many
 * solutions, so one of them is searched, and its count is multiplied by their number.
 */
#include <math.h>
#include <stdlib.h>

#include "engines/backtrack/backtrack.h"
#include "engines/backtrack/subtrees.h"
#include "platform/clock.h"

typedef struct {
  uint8_t top, bottom; /* columns */
  uint8_t left, right; /* rows */
} border;

typedef struct {
  border border;
  int weight;
} orbit;

typedef struct {
  nq_plan plan;
  nq_search search;
  int n;
  int depth;         /* rows that are placed to make a border's subtrees */
  uint64_t subtrees; /* of each border; each is a chunk */
  double chunk_cost;
  orbit orbits[];
} border_plan;

typedef struct {
  int row, column;
} square;

static void border_queens(border b, int n, square queens[4]) {
  queens[0] = (square){0, b.top};
  queens[1] = (square){n - 1, b.bottom};
  queens[2] = (square){b.left, 0};
  queens[3] = (square){b.right, n - 1};
}

static bool peaceful(border b, int n) {
  square queens[4];
  border_queens(b, n, queens);
  for (int i = 1; i < 4; i++) {
    for (int j = 0; j < i; j++) {
      int rows = abs(queens[i].row - queens[j].row);
      int columns = abs(queens[i].column - queens[j].column);
      bool same_queen = rows == 0 && columns == 0;
      if (!same_queen && (rows == 0 || columns == 0 || rows == columns)) return false;
    }
  }
  return true;
}

/* Bit 0 of `symmetry` mirrors the columns, bit 1 the rows, and bit 2 transposes. */
static border image(border b, int n, int symmetry) {
  const uint8_t far = (uint8_t)(n - 1);
  if (symmetry & 1) b = (border){far - b.top, far - b.bottom, b.right, b.left};
  if (symmetry & 2) b = (border){b.bottom, b.top, far - b.left, far - b.right};
  if (symmetry & 4) b = (border){b.left, b.right, b.top, b.bottom};
  return b;
}

static int off_centre(int line, int n) {
  return abs(2 * line - (n - 1));
}

/* Tells borders apart; the least stands for its orbit. The search runs from the top, and its tree
 * is about half the size when the top and side queens are central and the bottom one is not. */
static uint64_t rank(border b, int n) {
  int size = 2 * off_centre(b.top, n) + 3 * (n - off_centre(b.bottom, n)) + off_centre(b.left, n) +
             off_centre(b.right, n);
  return (((((uint64_t)size * n + b.top) * n + b.bottom) * n + b.left) * n) + b.right;
}

/* The orbit's size, or 0 if another border stands for it. */
static int orbit_weight(border b, int n) {
  uint64_t own = rank(b, n);
  int stabilisers = 1;
  for (int symmetry = 1; symmetry < 8; symmetry++) {
    uint64_t other = rank(image(b, n, symmetry), n);
    if (other < own) return 0;
    stabilisers += other == own;
  }
  return 8 / stabilisers;
}

/* Returns their number. `orbits` may be NULL. */
static size_t list_orbits(int n, orbit *orbits) {
  size_t count = 0;
  for (int ends = 0; ends < n * n; ends++) {
    for (int sides = 0; sides < n * n; sides++) {
      border b = {ends / n, ends % n, sides / n, sides % n};
      int weight = orbit_weight(b, n);
      if (weight == 0 || !peaceful(b, n)) continue;
      if (orbits) orbits[count] = (orbit){b, weight};
      count++;
    }
  }
  return count;
}

/* Returns the chunk's weight. */
static int chunk_problem(const border_plan *board, uint64_t chunk, nq_search_problem *problem) {
  const int n = board->n;
  const orbit *orbit = &board->orbits[chunk / board->subtrees];
  square queens[4];
  border_queens(orbit->border, n, queens);
  problem->rows = 0;
  for (int row = 1; row < n - 1; row++) {
    if (row == orbit->border.left || row == orbit->border.right) continue;
    uint64_t allowed = nq_low_bits(n);
    for (int i = 0; i < 4; i++) allowed &= ~nq_attacked(queens[i].column, abs(row - queens[i].row));
    nq_search_add_row(problem, row, allowed);
  }
  nq_narrow_to_subtree(problem, n, board->depth, chunk % board->subtrees);
  return orbit->weight;
}

static double cost_before(const nq_plan *plan, uint64_t chunk) {
  return ((const border_plan *)plan)->chunk_cost * (double)chunk;
}

static nq_status count(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                       nq_total *sum) {
  const border_plan *board = (const border_plan *)plan;
  nq_search_problem problem;
  int weight = chunk_problem(board, chunk, &problem);
  uint64_t solutions = 0;
  nq_status status = board->search(&problem, workspace, &solutions);
  if (status == NQ_OK) *sum = (nq_total)weight * solutions;
  return status;
}

static nq_status probe(const nq_plan *plan, uint64_t chunk, nq_probe_goal goal, nq_random *random,
                       nq_workspace *workspace, double *estimate) {
  /* Enough to fill the vectors, and few enough to take milliseconds. */
  enum { FREE_ROWS = 14 };
  const border_plan *board = (const border_plan *)plan;
  nq_search_problem problem;
  int weight = chunk_problem(board, chunk, &problem);
  double subtrees = nq_narrow_at_random(&problem, FREE_ROWS, random);
  double start = nq_cpu_seconds();
  uint64_t solutions = 0;
  nq_status status = board->search(&problem, workspace, &solutions);
  *estimate =
      subtrees * (goal == NQ_PROBE_SUM ? weight * (double)solutions : nq_cpu_seconds() - start);
  return status;
}

static void destroy(nq_plan *plan) {
  free(plan);
}

/* n = 16 takes about 0.13 s, and each further row about 0.41 n times as long. */
static double guess_seconds(int n) {
  double seconds = 0.13 * pow(0.41, n - 16);
  for (int i = 16; i < n; i++) seconds *= i + 1;
  for (int i = 16; i > n; i--) seconds /= i;
  return seconds;
}

nq_plan *nq_backtrack_plan(int n, nq_search search) {
  size_t orbits = list_orbits(n, NULL);
  border_plan *board = malloc(sizeof *board + orbits * sizeof(orbit));
  if (!board) return NULL;
  list_orbits(n, board->orbits);
  board->search = search;
  board->n = n;
  /* Up to n = 20 a border's whole tree takes under 0.1 s. */
  board->depth = NQ_MAX(0, (n - 19) / 2);
  board->subtrees = nq_subtree_count(n, board->depth);
  board->plan = (nq_plan){.chunks = orbits * board->subtrees,
                          .needs = nq_own_memory(NQ_SEARCH_MEMORY, NQ_SEARCH_MEMORY),
                          .cost_before = cost_before,
                          .count = count,
                          .probe = probe,
                          .destroy = destroy};
  board->chunk_cost = guess_seconds(n) / (double)NQ_MAX(board->plan.chunks, 1);
  return &board->plan;
}
