/* Every layer of n = 27 to 32, where no total can be checked: the join on each kernel, against a
 * search by the definition. */
#include "engines/cross_check.h"
#include "engines/join/chunk.h"
#include "support/testing.h"

/* A cell with solutions in each layer, as a strip of split 3 and an index in each of its lists. */
static const struct {
  int n, queens, strip, sets[NQ_LISTS];
} cells[] = {
    {27, 14, 30, {139, 370, 377, 139}},    {27, 15, 214, {176, 572, 123, 211}},
    {27, 16, 363, {113, 537, 341, 320}},   {27, 17, 472, {29, 171, 229, 292}},
    {27, 18, 592, {43, 168, 68, 394}},     {27, 19, 674, {14, 263, 28, 140}},
    {27, 20, 800, {5, 168, 353, 28}},      {27, 21, 900, {1, 94, 8, 124}},
    {28, 14, 102, {168, 151, 35, 159}},    {28, 16, 296, {73, 294, 213, 313}},
    {28, 18, 442, {40, 440, 89, 748}},     {28, 20, 514, {16, 253, 419, 253}},
    {29, 15, 85, {13, 786, 81, 144}},      {29, 16, 322, {71, 95, 613, 1237}},
    {29, 17, 657, {10, 351, 366, 16}},     {29, 18, 841, {60, 79, 192, 896}},
    {29, 19, 1070, {5, 1176, 39, 510}},    {29, 20, 1548, {18, 886, 399, 142}},
    {29, 21, 1820, {2, 460, 141, 460}},    {29, 22, 2640, {0, 294, 534, 98}},
    {30, 16, 92, {19, 1626, 214, 1507}},   {30, 18, 363, {30, 108, 512, 823}},
    {30, 20, 658, {14, 1394, 437, 1000}},  {30, 22, 1171, {1, 366, 472, 472}},
    {31, 16, 205, {79, 112, 149, 149}},    {31, 17, 827, {24, 465, 658, 1510}},
    {31, 18, 1426, {43, 1720, 1688, 159}}, {31, 19, 2007, {13, 796, 1371, 602}},
    {31, 20, 3710, {11, 531, 716, 2108}},  {31, 21, 4740, {1, 898, 358, 1301}},
    {31, 22, 8264, {0, 1203, 1203, 44}},   {31, 23, 9883, {1, 472, 241, 682}},
    {31, 24, 10820, {2, 527, 527, 37}},    {32, 16, 175, {215, 312, 1878, 2771}},
    {32, 18, 866, {32, 1627, 2469, 779}},  {32, 20, 1355, {12, 3057, 2587, 1710}},
    {32, 22, 3198, {2, 1571, 1430, 891}},  {32, 24, 6812, {0, 579, 580, 389}},
};

/* In the lighter layers, the cell's neighbours come too. */
static nq_tile part_around(const nq_tiling *tiling, size_t i) {
  nq_tile tile = tiling->strips[cells[i].strip].whole;
  const int size = cells[i].queens <= 18 ? 2 : 1;
  for (int list = 0; list < NQ_LISTS; list++)
    tile.lists[list] = nq_sublist(tile.lists[list], size, cells[i].sets[list] / size);
  return tile;
}

TEST(a_part_of_every_layer_equals_a_search) {
  nq_workspace workspace = open_workspace(256 * NQ_MIB);
  nq_tiling tiling = {0};
  for (size_t i = 0; i < NQ_LENGTH(cells); i++) {
    const nq_problem problem = nq_empty_board(cells[i].n, NQ_ENGINE_JOIN, 3);
    if (i == 0 || cells[i].n != cells[i - 1].n) {
      nq_tiling_free(&tiling);
      tiling = open_tiling(problem.n, problem.split);
    }
    if (cells[i].queens > test_size(24, 21)) continue;
    const nq_tile tile = part_around(&tiling, i);
    assert_int_equal(nq_tile_queens(&tile, NQ_A) + nq_tile_queens(&tile, NQ_B), cells[i].queens);
    nq_searched searched;
    assert_int_equal(
        nq_search_tile(&problem, &tile, fastest_target()->search, &workspace, &searched), NQ_OK);
    assert_true(searched.sum > 0);
    FOR_EACH_TARGET(target) {
      nq_total sum = 0;
      assert_int_equal(nq_count_tile(target->join, &tile, &workspace, &sum), NQ_OK);
      assert_total(sum, searched.sum, "%s: n=%d, layer %d\n", nq_kernel_name(target->kernel),
                   problem.n, cells[i].queens);
    }
  }
  nq_tiling_free(&tiling);
  nq_arena_close(&workspace.arena);
}

RUN_TESTS(CASE(a_part_of_every_layer_equals_a_search))
