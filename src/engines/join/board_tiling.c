/* The chunks of a board with given queens or blocked squares. Journals depend on every rule here,
 * so none may change.
 *
 * The first colour is white, and does not move. Each layer is one tile, with odd rows in A and odd
 * columns in C. Its weights use the symmetries that the board keeps.
 */
#include <stdlib.h>

#include "core/board.h"
#include "engines/join/bound.h"
#include "engines/join/tiling.h"

typedef struct {
  nq_tiling *tiling;
  int n;
  unsigned symmetries; /* as from nq_symmetries_of */
  /* By rows or columns, and by colour: the lines that have an open square of that colour. */
  uint32_t open_lines[2][2];
  int white_queens; /* of the layer */
} cutting;

static bool keeps(const cutting *c, int symmetry) {
  return c->symmetries >> symmetry & 1;
}

/* On an even board, a mirror or a quarter turn swaps the colours. */
static bool swaps_colours(const cutting *c) {
  return c->n % 2 == 0 && (keeps(c, NQ_MIRROR_ROWS) || keeps(c, NQ_MIRROR_COLUMNS) ||
                           keeps(c, NQ_MIRROR_ROWS | NQ_TRANSPOSE));
}

/* Whether a symmetry takes each set of the list to its partner, and keeps the other lists' keys. */
static bool is_paired(const cutting *c, int list) {
  if (c->n % 2 && list == NQ_A) return keeps(c, NQ_MIRROR_ROWS) || keeps(c, NQ_MIRROR_BOTH);
  if (c->n % 2) return list == NQ_C && keeps(c, NQ_MIRROR_COLUMNS);
  if (2 * c->white_queens != c->n) return false;
  if (keeps(c, NQ_MIRROR_COLUMNS)) return list == NQ_A;
  return keeps(c, NQ_MIRROR_ROWS) && list == NQ_C;
}

static nq_set partner_of(const cutting *c, int parity, nq_set set) {
  if (c->n % 2) return nq_set_reversed(set, nq_line_count(c->n, parity));
  return 2 * c->white_queens == c->n ? set ^ nq_all_lines(c->n, parity) : set;
}

/* A line with no open black square must be among white's, and one with no white square must not. */
static bool list_sets(const cutting *c, nq_tile *tile, int list, int size) {
  const int parity = tile->parity[list];
  const int lines = nq_line_count(c->n, parity);
  const nq_set allowed = nq_set_from_lines(parity, c->open_lines[list >= NQ_C][0]);
  const nq_set needed =
      nq_all_lines(c->n, parity) & ~nq_set_from_lines(parity, c->open_lines[list >= NQ_C][1]);
  nq_keyed_set *sets = nq_tiling_new_list(c->tiling, nq_subset_count(lines, size));
  if (!sets) return false;
  int count = 0;
  for (unsigned bits = 0; bits < 1U << lines; bits++) {
    if (bits & ~allowed || needed & ~bits || nq_popcount(bits) != size) continue;
    const nq_set image =
        c->n % 2 || parity == NQ_ODD ? (nq_set)bits : nq_set_reversed((nq_set)bits, lines);
    const uint64_t own = nq_set_order(image);
    const uint64_t partner = nq_set_order(partner_of(c, parity, image));
    const int weight = is_paired(c, list) ? nq_rank(partner, own) : 1;
    if (weight) sets[count++] = (nq_keyed_set){NQ_MAX(own, partner), (nq_set)bits, (uint8_t)weight};
  }
  nq_sort_by_key(sets, count);
  tile->lists[list] = (nq_sets){sets, count};
  return true;
}

static bool add_layer(cutting *c, int odd_rows) {
  const int n = c->n;
  const int even_rows = odd_rows + n % 2;
  c->white_queens = odd_rows + even_rows;
  if (!nq_layer_possible(n, c->white_queens) || (swaps_colours(c) && 2 * c->white_queens < n))
    return true;
  nq_tile tile = {.n = n,
                  .closed = c->tiling->closed,
                  .parity = {NQ_ODD, NQ_EVEN, NQ_ODD, NQ_EVEN},
                  .weight = swaps_colours(c) && 2 * c->white_queens > n ? 2 : 1};
  if (n % 2) {
    tile.ranked[NQ_C] = c->symmetries >> NQ_TRANSPOSE != 0;
  } else {
    tile.ranked[NQ_B] = keeps(c, NQ_MIRROR_BOTH);
    tile.ranked[NQ_C] = keeps(c, NQ_TRANSPOSE);
    tile.ranked[NQ_D] = keeps(c, NQ_TRANSPOSE | NQ_MIRROR_BOTH);
  }
  for (int list = 0; list < NQ_LISTS; list++) {
    if (!list_sets(c, &tile, list, tile.parity[list] == NQ_ODD ? odd_rows : even_rows))
      return false;
    if (tile.lists[list].count == 0) return true;
  }
  return nq_tiling_add_family(c->tiling, &tile);
}

bool nq_tiling_board(nq_tiling *tiling, const nq_board *board) {
  const int n = board->n;
  *tiling = (nq_tiling){.closed = calloc(1, sizeof *tiling->closed)};
  nq_closed_squares *closed = tiling->closed;
  if (!closed) return false;
  uint64_t open[NQ_MAX_BOARD_N];
  nq_usable_squares(board, open);
  cutting c = {.tiling = tiling, .n = n, .symmetries = nq_symmetries_of(n, open)};
  int squares = 0;
  for (int row = 0; row < n; row++) {
    for (int parity = 0; parity < 2; parity++) {
      const nq_set columns = nq_set_from_lines(parity, (uint32_t)open[row]);
      closed->columns[row][parity] = columns ^ nq_all_lines(n, parity);
      c.open_lines[0][(row + parity) % 2] |= (uint32_t)(columns != 0) << row;
      c.open_lines[1][(row + parity) % 2] |= nq_set_to_lines(parity, columns);
    }
    closed->given_queens += board->queens[row] != 0;
    squares += board->queens[row] ? 0 : nq_popcount(open[row]);
  }
  const int empty_rows = NQ_MAX(n - closed->given_queens, 1);
  closed->open_share = (double)squares / (empty_rows * empty_rows);
  for (int odd_rows = 0; odd_rows <= n / 2; odd_rows++)
    if (!add_layer(&c, odd_rows)) return false;
  return true;
}
