#include "checks/by_search.h"

#include <inttypes.h>

#include "backtrack/backtrack.h"
#include "core/failure.h"
#include "join/chunk.h"
#include "join/weights.h"

typedef struct {
  const nq_problem *problem;
  const uint64_t *usable;
  nq_search search;
  nq_workspace *workspace;
  nq_searched *searched;
} searching;

static int weight_of(const nq_problem *problem, const nq_tile *tile, const int index[NQ_LISTS],
                     uint32_t rows, uint32_t columns, int colour) {
  if (problem->kind != NQ_GIVEN_BOARD)
    return problem->split == 1 ? nq_split_1_weight(problem->n, rows, columns)
                               : nq_split_2_weight(problem->n, rows, columns, colour);
  nq_keyed_set sets[NQ_LISTS];
  for (int list = 0; list < NQ_LISTS; list++) sets[list] = tile->lists[list].sets[index[list]];
  return nq_row_weight(tile, sets[NQ_A], sets[NQ_B]) * sets[NQ_C].weight * sets[NQ_D].weight *
         NQ_MIN(nq_column_rank(tile, NQ_C, sets[NQ_A], sets[NQ_C]),
                nq_column_rank(tile, NQ_D, sets[NQ_A], sets[NQ_D]));
}

static nq_status search_cell(const searching *s, uint32_t rows, uint32_t columns, int colour,
                             int weight) {
  const int n = s->problem->n;
  const uint64_t all = nq_low_bits(n);
  const bool moves = s->problem->split >= 2 && !s->usable;
  uint64_t first = 0;
  nq_total second = 0;
  nq_status status =
      nq_backtrack_colour(rows, columns, colour, s->usable, s->search, s->workspace, &first);
  for (int i = 0; first && (uint64_t)rows << i <= all && (moves || i == 0); i++) {
    for (int j = 0; status == NQ_OK && (uint64_t)columns << j <= all && (moves || j == 0); j++) {
      if (moves && !nq_split_2_has_position(n, rows << i, columns << j, (colour + i + j) % 2))
        continue;
      uint64_t count = 0;
      status = nq_backtrack_colour(all ^ rows << i, all ^ columns << j, (colour + i + j + 1) % 2,
                                   s->usable, s->search, s->workspace, &count);
      second += count;
    }
  }
  s->searched->sum += second * first * (unsigned)weight;
  s->searched->cells++;
  s->searched->nonzero_cells += second > 0;
  return status == NQ_OK && nq_workspace_stopped(s->workspace) ? NQ_STOPPED : status;
}

static uint64_t cell_count(const nq_tile *tile) {
  uint64_t cells = 1;
  for (int list = 0; list < NQ_LISTS; list++) cells *= tile->lists[list].count;
  return cells;
}

nq_status nq_search_tile(const nq_problem *problem, const nq_tile *tile, nq_search search,
                         nq_workspace *workspace, nq_searched *searched) {
  uint64_t usable[NQ_MAX_BOARD_N];
  nq_usable_squares(&problem->board, usable);
  const searching s = {problem, problem->kind == NQ_GIVEN_BOARD ? usable : NULL, search, workspace,
                       searched};
  const int colour = tile->parity[NQ_A] ^ tile->parity[NQ_C];
  *searched = (nq_searched){0};
  nq_status status = NQ_OK;
  for (uint64_t cell = 0, cells = cell_count(tile); cell < cells && status == NQ_OK; cell++) {
    int index[NQ_LISTS];
    uint32_t lines[2] = {0};
    uint64_t rest = cell;
    for (int list = 0; list < NQ_LISTS; rest /= tile->lists[list++].count) {
      index[list] = (int)(rest % tile->lists[list].count);
      lines[list >= NQ_C] |= nq_tile_lines(tile, list, index[list]);
    }
    const int weight = weight_of(problem, tile, index, lines[0], lines[1], colour);
    if (weight) status = search_cell(&s, lines[0], lines[1], colour, weight);
  }
  return status;
}

/* Each further queen makes a search about three times as long. */
bool nq_is_quick_to_search(const nq_tile *tile) {
  const int first = nq_tile_queens(tile, NQ_A) + nq_tile_queens(tile, NQ_B);
  uint64_t most = 128;
  for (int queens = NQ_MAX(first, tile->n - first); queens > 13; queens--)
    most = NQ_MAX(most / 3, 1);
  return cell_count(tile) <= most;
}

nq_tile nq_random_small_part(nq_tile tile, nq_random *random) {
  while (!nq_is_quick_to_search(&tile)) {
    nq_sets *longest = &tile.lists[nq_longest_list(&tile)];
    *longest = nq_part_of(*longest, (longest->count + 1) / 2, (int)nq_random_below(random, 2));
  }
  return tile;
}

nq_status nq_compare_engines(const nq_problem *problem, const nq_tile *tile,
                             const nq_target *target, nq_workspace *workspace,
                             nq_searched *searched, char *message) {
  nq_total joined = 0;
  nq_status status = nq_count_tile(target->join, tile, workspace, &joined);
  if (status == NQ_OK) status = nq_search_tile(problem, tile, target->search, workspace, searched);
  if (status != NQ_OK || joined == searched->sum) return status;
  char sums[2][NQ_DECIMAL_SIZE];
  return nq_fail(message, NQ_ERROR_MISMATCH,
                 "%" PRIu64 " cells of n=%d, from rows 0x%" PRIx32 " and columns 0x%" PRIx32
                 ", sum to %s by join but %s by backtrack",
                 cell_count(tile), tile->n,
                 nq_tile_lines(tile, NQ_A, 0) | nq_tile_lines(tile, NQ_B, 0),
                 nq_tile_lines(tile, NQ_C, 0) | nq_tile_lines(tile, NQ_D, 0),
                 nq_to_decimal(nq_total_export(joined), sums[0]),
                 nq_to_decimal(nq_total_export(searched->sum), sums[1]));
}
