#include "engines/cross_check.h"

#include <inttypes.h>

#include "core/failure.h"
#include "engines/backtrack/backtrack.h"
#include "engines/join/chunk.h"
#include "engines/join/join.h"
#include "engines/join/weights.h"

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

nq_tile nq_random_subtile(nq_tile tile, nq_random *random) {
  while (!nq_is_quick_to_search(&tile)) {
    nq_sets *longest = &tile.lists[nq_longest_list(&tile)];
    *longest = nq_sublist(*longest, (longest->count + 1) / 2, (int)nq_random_below(random, 2));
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

nq_status nq_compare_random_cells(const nq_plan *plan, uint64_t chunk, nq_workspace *workspace,
                                  nq_comparison *c) {
  const nq_tile tile = nq_random_subtile(nq_tiling_tile(nq_tiling_of(plan), chunk), &c->random);
  return nq_compare_engines(c->problem, &tile, c->target, workspace, &c->searched, c->message);
}

/* Cuts a tile in up to four and sums the subtiles. It then becomes one of them, drawn by their
 * sums.
 */
static nq_status sum_subtiles(nq_tile *tile, const nq_target *target, nq_random *random,
                              nq_workspace *workspace, nq_total *sum, nq_total *drawn_sum) {
  const nq_tile whole = *tile;
  /* Sublists of B keep all the lanes, and so cost no more than the whole. */
  const int list = whole.lists[NQ_B].count > 1 ? NQ_B : nq_longest_list(&whole);
  const int size = (int)nq_divide_up(whole.lists[list].count, 4);
  nq_status status = NQ_OK;
  *sum = 0;
  for (int i = 0; i * size < whole.lists[list].count && status == NQ_OK; i++) {
    nq_tile subtile = whole;
    subtile.lists[list] = nq_sublist(whole.lists[list], size, i);
    nq_total own_sum = 0;
    status = nq_count_tile(target->join, &subtile, workspace, &own_sum);
    *sum += own_sum;
    if (i > 0 && nq_random_fraction(random) * (double)*sum >= (double)own_sum) continue;
    *tile = subtile;
    *drawn_sum = own_sum;
  }
  return status;
}

nq_status nq_recount_in_subtiles(const nq_plan *plan, uint64_t chunk, nq_total recorded,
                                 nq_workspace *workspace, nq_comparison *c, nq_total *sum) {
  nq_tile tile = nq_tiling_tile(nq_tiling_of(plan), chunk);
  nq_total drawn_sum = 0;
  nq_status status = sum_subtiles(&tile, c->target, &c->random, workspace, sum, &drawn_sum);
  if (*sum != recorded) return status;
  while (status == NQ_OK && !nq_is_quick_to_search(&tile)) {
    const nq_total whole = drawn_sum;
    nq_total subtiles = 0;
    status = sum_subtiles(&tile, c->target, &c->random, workspace, &subtiles, &drawn_sum);
    c->subtiles_differ = status == NQ_OK && subtiles != whole;
    if (c->subtiles_differ)
      return nq_fail(c->message, NQ_ERROR_MISMATCH,
                     "a part of chunk %" PRIu64 " is not the sum of its own parts", chunk);
  }
  if (status != NQ_OK) return status;
  return nq_compare_engines(c->problem, &tile, c->target, workspace, &c->searched, c->message);
}

uint64_t nq_row_sets_of_chunk(const nq_plan *plan, uint64_t chunk) {
  const nq_tile tile = nq_tiling_tile(nq_tiling_of(plan), chunk);
  return (uint64_t)tile.lists[NQ_A].count * tile.lists[NQ_B].count;
}

nq_status nq_search_row_set(const nq_problem *problem, const nq_plan *plan, uint64_t chunk,
                            uint64_t index, nq_search search, nq_workspace *workspace,
                            nq_total *sum) {
  nq_tile tile = nq_tiling_tile(nq_tiling_of(plan), chunk);
  const int a_count = tile.lists[NQ_A].count;
  tile.lists[NQ_A] = nq_sublist(tile.lists[NQ_A], 1, (int)(index % a_count));
  tile.lists[NQ_B] = nq_sublist(tile.lists[NQ_B], 1, (int)(index / a_count));
  nq_searched searched;
  const nq_status status = nq_search_tile(problem, &tile, search, workspace, &searched);
  *sum = searched.sum;
  return status;
}
