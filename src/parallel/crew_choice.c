#include "parallel/crew_choice.h"

#include <stdlib.h>

#include "platform/bits.h"

typedef struct {
  nq_place place;
  int worker;
} seat;

/* By NUMA node, and then from the outermost cache in. */
static int by_nearness(const void *first, const void *second) {
  const seat *a = first;
  const seat *b = second;
  for (int level = NQ_NUMA_LEVEL; level >= 0; level--)
    if (a->place.domain[level] != b->place.domain[level])
      return a->place.domain[level] < b->place.domain[level] ? -1 : 1;
  return a->worker - b->worker;
}

static int end_of_node(const seat *seats, int first, int count) {
  int end = first;
  while (end < count &&
         seats[end].place.domain[NQ_NUMA_LEVEL] == seats[first].place.domain[NQ_NUMA_LEVEL])
    end++;
  return end;
}

static void make_crew(const seat *first, const seat *end, int *leaders) {
  int leader = first->worker;
  for (const seat *s = first; s < end; s++) leader = NQ_MIN(leader, s->worker);
  for (const seat *s = first; s < end; s++) leaders[s->worker] = leader;
}

int nq_choose_crews(const nq_place *places, int workers, int most, int *leaders) {
  seat *seats = calloc(workers, sizeof *seats);
  if (!seats) return 0;
  for (int w = 0; w < workers; w++) seats[w] = (seat){places ? places[w] : (nq_place){0}, w};
  qsort(seats, workers, sizeof *seats, by_nearness);
  int nodes = 0;
  for (int first = 0; first < workers; first = end_of_node(seats, first, workers)) nodes++;
  const bool by_node = nodes <= most;
  int total = 0;
  for (int first = 0, end = 0; first < workers; first = end) {
    end = by_node ? end_of_node(seats, first, workers) : workers;
    const int size = end - first;
    const int crews = NQ_MIN(by_node ? 1 + (most - nodes) * size / workers : most, size);
    for (int i = 0; i < crews; i++)
      make_crew(seats + first + size * i / crews, seats + first + size * (i + 1) / crews, leaders);
    total += crews;
  }
  free(seats);
  return total;
}
