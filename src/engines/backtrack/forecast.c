#include "engines/backtrack/forecast.h"

#include "core/random.h"

enum { PATHS_FOR_EACH_ROW = 4, LOOK_AHEAD = 3 };

/* Returns the number of choices. */
static int choose(const nq_partial *partial, nq_order order, nq_random *random, nq_choice *choice) {
  const nq_search_problem *rest = &partial->rest;
  if (order == NQ_TIGHTEST_FIRST) {
    nq_choice choices[NQ_MAX_ROWS];
    const int count = nq_list_choices(partial, order, choices);
    if (count) *choice = choices[nq_random_below(random, count)];
    return count;
  }
  for (int i = 0; i < NQ_MIN(rest->rows, LOOK_AHEAD); i++)
    if (!rest->allowed[i]) return 0;
  *choice = (nq_choice){0, (uint8_t)nq_random_member(random, rest->allowed[0])};
  return nq_popcount(rest->allowed[0]);
}

nq_forecast nq_forecast_tree(const nq_partial *start, nq_order order) {
  const int paths = PATHS_FOR_EACH_ROW * start->rest.rows;
  nq_forecast forecast = {.total = 1};
  forecast.nodes[start->rest.rows] = 1;
  nq_random random = {0};
  for (int path = 0; path < paths; path++) {
    nq_partial partials[2] = {*start};
    double nodes = 1.0 / paths;
    for (int depth = 0; depth < start->rest.rows; depth++) {
      nq_choice choice = {0};
      nodes *= choose(&partials[depth % 2], order, &random, &choice);
      if (nodes == 0) break;
      nq_place_queen(&partials[!(depth % 2)], &partials[depth % 2], choice);
      forecast.nodes[start->rest.rows - depth - 1] += nodes;
      forecast.total += nodes;
    }
  }
  return forecast;
}
