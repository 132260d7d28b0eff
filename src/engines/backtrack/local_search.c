#include "engines/backtrack/local_search.h"

#include "core/random.h"

/* The queens on each diagonal. */
typedef struct {
  uint8_t rising[2 * NQ_MAX_ROWS], falling[2 * NQ_MAX_ROWS];
  int attacks; /* pairs that share one */
} diagonals;

NQ_INLINE void put(diagonals *d, int row, int column) {
  d->attacks += d->rising[row + column]++ + d->falling[NQ_MAX_ROWS + column - row]++;
}

NQ_INLINE void lift(diagonals *d, int row, int column) {
  d->attacks -= --d->rising[row + column] + --d->falling[NQ_MAX_ROWS + column - row];
}

NQ_INLINE void swap_columns(diagonals *d, const uint8_t *rows, uint8_t *columns, int i, int j) {
  const uint8_t first = columns[i];
  const uint8_t second = columns[j];
  lift(d, rows[i], first);
  lift(d, rows[j], second);
  put(d, rows[i], columns[i] = second);
  put(d, rows[j], columns[j] = first);
}

nq_status nq_local_search(const nq_search_problem *problem, const nq_workspace *workspace,
                          uint8_t *columns) {
  /* A swap that adds k attacks is kept with odds of 2^(-k * coldness). Each round cools anew. */
  enum { LEAST_COLDNESS = 6, STAGES = 4, STAGE_TRIES = 1 << 18, MOST_TRIES = 1 << 26 };
  diagonals d = {0};
  for (int i = 0; i < problem->rows; i++) put(&d, problem->row[i], columns[i]);
  nq_random random = {0};
  for (uint64_t try = 0; d.attacks > 0 && try < MOST_TRIES; try++) {
    if (try % STAGE_TRIES == 0 && nq_workspace_stopped(workspace)) return NQ_STOPPED;
    const uint64_t bits = nq_random_next(&random);
    const int i = (int)((bits >> 48) * problem->rows >> 16);
    const int j = (int)((bits >> 32 & UINT16_MAX) * problem->rows >> 16);
    if (i == j || !(problem->allowed[i] >> columns[j] & problem->allowed[j] >> columns[i] & 1))
      continue;
    const int before = d.attacks;
    swap_columns(&d, problem->row, columns, i, j);
    const int coldness = LEAST_COLDNESS + (int)(try / STAGE_TRIES % STAGES);
    if ((d.attacks - before) * coldness > nq_lowest_bit(bits | nq_bit(32)))
      swap_columns(&d, problem->row, columns, i, j);
  }
  return d.attacks == 0 ? NQ_OK : NQ_INCOMPLETE;
}
