#include "join/kernel/lanes.h"

#include <string.h>

#include "join/kernel/placements.h"
#include "join/model.h"
#include "join/symmetry.h"

/* A placement's heat is how busy its diagonals are. Cool ones fit few patterns, so they go first.
 */
enum { SQUARE_HEAT = 32, HEAT_LEVELS = NQ_MAX_QUARTER_QUEENS * SQUARE_HEAT + 1 };

typedef struct {
  nq_survey survey;
  nq_quarter quarter;
  nq_square_tags heat;
  nq_halves halves;
  uint64_t diagonals[MAX_GROUP_SLOTS + GROUP_READ_MAX];
  uint16_t heats[MAX_GROUP_SLOTS + GROUP_READ_MAX + TAG_FIELDS];
} enumeration;

/* The even rows of white meet the even columns, and those of black the odd ones. */
static int column_parity(int colour) {
  return colour;
}

static int column_weight(const nq_tile *tile, int colour, nq_set rows, int index) {
  int parity = column_parity(colour);
  return tile->weighted ? nq_column_weight(tile->n, rows, parity, tile->columns[parity].sets[index])
                        : 1;
}

static int weighted_columns(const nq_tile *tile, int colour, nq_set rows) {
  int count = tile->columns[column_parity(colour)].count;
  while (count > 0 && !column_weight(tile, colour, rows, count - 1)) count--;
  return count;
}

static nq_set group_columns(const nq_tile *tile, int colour, int index) {
  int parity = column_parity(colour);
  return nq_colour_set(tile->n, parity, colour, tile->columns[parity].sets[index]);
}

static bool begin_rows(enumeration *e, const nq_tile *tile, int colour, nq_set rows,
                       nq_arena *arena) {
  nq_quarter_init(&e->quarter, tile->n, colour, NQ_EVEN, rows);
  for (int row = 0; row < e->quarter.queens; row++) {
    for (int column = 0; column < e->quarter.columns; column++) {
      double use = 0;
      for (uint64_t rest = e->quarter.diagonals[row][column]; rest; rest &= rest - 1)
        use += e->survey.use[nq_lowest_bit(rest)];
      e->heat.square[row][column] = (nq_tag){(uint16_t)(use * SQUARE_HEAT / 2)};
    }
  }
  return nq_halves_build(&e->halves, &e->quarter, &e->heat, arena);
}

nq_status nq_lanes_measure(const nq_tile *tile, int colour, nq_workspace *workspace,
                           double *placements) {
  nq_arena *arena = &workspace->arena;
  size_t mark = arena->scratch;
  nq_set rows = tile->even_rows.sets[tile->even_rows.count - 1];
  int columns = weighted_columns(tile, colour, rows);
  enumeration *e = nq_arena_scratch(arena, sizeof *e);
  if (!e) return NQ_ERROR_MEMORY;
  e->survey = (nq_survey){0};
  if (!begin_rows(e, tile, colour, rows, arena)) return NQ_ERROR_MEMORY;
  int samples = NQ_MIN(columns, NQ_MEASURED_GROUPS);
  *placements = 0;
  for (int i = 0; i < samples; i++) {
    if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
    nq_group_reader reader;
    nq_group_begin(&reader, &e->halves, group_columns(tile, colour, i * columns / samples));
    while (!reader.finished) *placements += nq_group_read(&reader, e->diagonals, e->heats, 1);
  }
  if (samples) *placements *= (double)columns / samples * tile->even_rows.count;
  nq_arena_free_scratch(arena, mark);
  return NQ_OK;
}

/* Reads every step-th placement from the first-th. Returns how many, or -1 if they are too many. */
static int read_share(enumeration *e, nq_set columns, int first, int step) {
  nq_group_reader reader;
  nq_group_begin(&reader, &e->halves, columns);
  int count = 0;
  for (int next = first; !reader.finished;) {
    int base = count;
    int read = nq_group_read(&reader, e->diagonals + base, e->heats + base, 1);
    for (; next < read; next += step, count++) {
      e->diagonals[count] = e->diagonals[base + next];
      e->heats[count] = e->heats[base + next];
    }
    next -= read;
    if (count > MAX_GROUP_SLOTS) return -1;
  }
  return count;
}

static void sort_by_heat(const enumeration *e, nq_group *group) {
  int coolest = HEAT_LEVELS;
  int hottest = 0;
  for (int i = 0; i < group->count; i++) {
    coolest = NQ_MIN(coolest, e->heats[i]);
    hottest = NQ_MAX(hottest, e->heats[i]);
  }
  uint16_t end[HEAT_LEVELS] = {0};
  for (int i = 0; i < group->count; i++) end[e->heats[i]]++;
  for (int heat = coolest; heat < hottest; heat++) end[heat + 1] += end[heat];
  for (int i = 0; i < group->count; i++) group->diagonals[--end[e->heats[i]]] = e->diagonals[i];
}

/* Fills `groups` in the order of their numbers. */
static nq_status read_groups(nq_group *groups, const nq_lanes *lanes, enumeration *e,
                             const nq_tile *tile, int colour, nq_round round,
                             nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  for (int a = 0; a < tile->even_rows.count; a++) {
    if (!begin_rows(e, tile, colour, tile->even_rows.sets[a], arena)) return NQ_ERROR_MEMORY;
    for (int g = lanes->first[a]; g < lanes->first[a + 1]; g++) {
      if (nq_workspace_stopped(workspace)) return NQ_STOPPED;
      int count = read_share(e, group_columns(tile, colour, g - lanes->first[a]),
                             round.index[colour], round.count[colour]);
      if (count < 0) return NQ_ERROR_MEMORY;
      if (count == 0) continue;
      groups[g] = (nq_group){nq_arena_scratch(arena, count * sizeof(uint64_t)), count};
      if (!groups[g].diagonals) return NQ_ERROR_MEMORY;
      sort_by_heat(e, &groups[g]);
    }
  }
  return NQ_OK;
}

static bool number_groups(nq_lanes *lanes, const nq_tile *tile, int colour, nq_arena *arena) {
  nq_sets rows = tile->even_rows;
  int *first = nq_arena_keep(arena, (rows.count + 1) * sizeof *first);
  if (!first) return false;
  *lanes = (nq_lanes){.first = first};
  first[0] = 0;
  for (int a = 0; a < rows.count; a++) {
    int columns = weighted_columns(tile, colour, rows.sets[a]);
    first[a + 1] = first[a] + columns;
    lanes->widest = NQ_MAX(lanes->widest, columns);
  }
  lanes->vectors = (int)nq_round_up(nq_divide_up(first[rows.count], VEC_BITS), VEC_WAYS);
  lanes->stride = nq_round_up(lanes->widest, WEIGHT_LINE);
  uint8_t *weight = nq_arena_keep(arena, rows.count * lanes->stride);
  if (!weight) return false;
  lanes->weight = memset(weight, 0, rows.count * lanes->stride);
  for (int a = 0; a < rows.count; a++, weight += lanes->stride)
    for (int i = 0; i < first[a + 1] - first[a]; i++)
      weight[i] = (uint8_t)column_weight(tile, colour, rows.sets[a], i);
  return true;
}

nq_status nq_lanes_build(nq_lanes *lanes, const nq_tile *tile, int colour, nq_round round,
                         nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  if (!number_groups(lanes, tile, colour, arena)) return NQ_ERROR_MEMORY;
  if (lanes->vectors == 0) return NQ_OK;

  size_t mark = arena->scratch;
  size_t lane_count = (size_t)lanes->vectors * VEC_BITS;
  enumeration *e = nq_arena_scratch(arena, sizeof *e);
  nq_group *groups = nq_arena_scratch(arena, lane_count * sizeof *groups);
  int *lane_group = nq_arena_keep(arena, lane_count * sizeof *lane_group);
  if (!e || !groups || !lane_group) return NQ_ERROR_MEMORY;
  lanes->group = lane_group;
  uint64_t nothing = 0;
  for (size_t g = 0; g < lane_count; g++) groups[g] = (nq_group){&nothing, 0};
  int streamed_parity = !column_parity(colour);
  nq_set streamed =
      nq_colour_set(tile->n, streamed_parity, colour, tile->columns[streamed_parity].sets[0]);
  const double placements = lanes->first[tile->even_rows.count] *
                            nq_model_group_size(tile->n, nq_popcount(streamed)) /
                            round.count[colour];
  if (!nq_survey_take(&e->survey, tile->n, colour, nq_popcount(streamed), placements, arena))
    return NQ_ERROR_MEMORY;

  nq_status status = read_groups(groups, lanes, e, tile, colour, round, workspace);
  if (status != NQ_OK) return status;
  const nq_hand *last = NULL;
  status = nq_cover(groups, lanes->vectors, &e->survey, workspace, &last);
  if (status != NQ_OK) return status;
  status = nq_blocks_build(last, (int)lane_count, e->survey.diagonals, workspace, &lanes->blocks,
                           lane_group);
  nq_arena_free_scratch(arena, mark);
  return status;
}
