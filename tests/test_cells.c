/* Forces the join's counters into their higher digits. It is compiled for the portable target. */
#include "join/kernel/stream.h"
#include "support/testing.h"

/* A cell of n = 24 that has 288 solutions. */
enum { N = 24 };
static const uint32_t rows = 0x893c6d;
static const uint32_t columns = 0xc316e6;

typedef struct {
  nq_set even_rows, odd_rows, columns[2];
  nq_tile tile;
  nq_workspace workspace;
  nq_lanes lanes[2];
  nq_cells cells[2];
} fixture;

static void open_fixture(fixture *f) {
  f->even_rows = nq_set_from_lines(N, NQ_EVEN, rows);
  f->odd_rows = nq_set_from_lines(N, NQ_ODD, rows);
  for (int parity = 0; parity < 2; parity++)
    f->columns[parity] = nq_set_from_lines(N, parity, columns);
  f->tile = (nq_tile){.n = N,
                      .even_rows = {&f->even_rows, 1},
                      .columns = {{&f->columns[0], 1}, {&f->columns[1], 1}}};
  f->workspace = open_workspace(12 * NQ_MIB);
  for (int colour = 0; colour < 2; colour++) {
    assert_int_equal(nq_lanes_build(&f->lanes[colour], &f->tile, colour,
                                    (nq_round){.count = {1, 1}}, &f->workspace),
                     NQ_OK);
    assert_true(nq_cells_open(&f->cells[colour], f->lanes[colour].vectors, 1, &f->workspace.arena));
  }
}

static void join_again(fixture *f, int colour, int times) {
  while (times-- > 0) {
    assert_int_equal(nq_stream_join(&f->tile, colour, f->odd_rows, 1, &f->lanes[colour],
                                    &f->cells[colour], &f->workspace),
                     NQ_OK);
    nq_arena_free_scratch(&f->workspace.arena, 0);
  }
}

static nq_total dot(fixture *f) {
  nq_total sum = 0;
  assert_int_equal(nq_cells_dot(&f->tile, f->lanes, f->cells, f->odd_rows, &sum), NQ_OK);
  return sum;
}

TEST(steps_carry_into_a_second_digit) {
  fixture f;
  open_fixture(&f);
  join_again(&f, NQ_WHITE, 300);
  join_again(&f, NQ_BLACK, 257);
  assert_true(f.cells[NQ_WHITE].digits >= 2 && f.cells[NQ_BLACK].digits >= 2);
  assert_total(dot(&f), (nq_total)288 * 300 * 257, "\n");
  nq_arena_close(&f.workspace.arena);
}

TEST(carries_ripple_and_the_product_passes_64_bits) {
  fixture f;
  open_fixture(&f);
  enum { CARRIES = 70000 };
  for (int colour = 0; colour < 2; colour++) {
    for (int i = 0; i < CARRIES; i++) nq_cells_carry(&f.cells[colour], 0, (vec){1});
    assert_int_equal(f.cells[colour].digits, 4);
    /* Moving the digits up two places multiplies by 2^16. */
    nq_cells *cells = &f.cells[colour];
    for (int digit = 5; digit >= 0; digit--)
      cells->digit[digit] = cells->digit[digit < 2 ? 0 : digit - 2];
    cells->digits = 6;
  }
  nq_total each = (nq_total)CARRIES << 24;
  assert_true(each * each > UINT64_MAX);
  assert_total(dot(&f), each * each, "\n");
  nq_arena_close(&f.workspace.arena);
}

TEST(a_carry_with_no_memory_voids_the_count) {
  fixture f;
  open_fixture(&f);
  nq_arena *arena = &f.workspace.arena;
  while (nq_arena_scratch(arena, 1024)) continue;
  nq_cells_carry(&f.cells[NQ_WHITE], 0, (vec){1});
  nq_arena_free_scratch(arena, 0);
  assert_int_equal(nq_stream_join(&f.tile, NQ_WHITE, f.odd_rows, 1, &f.lanes[NQ_WHITE],
                                  &f.cells[NQ_WHITE], &f.workspace),
                   NQ_ERROR_MEMORY);
  nq_arena_close(arena);
}

RUN_TESTS(CASE(steps_carry_into_a_second_digit),
          CASE(carries_ripple_and_the_product_passes_64_bits),
          CASE(a_carry_with_no_memory_voids_the_count))
