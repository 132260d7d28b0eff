#include "parallel/queues.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "platform/host.h"

/* The bounds change only under the lock. Thieves read them without it, to choose a victim. */
typedef struct {
  _Alignas(128) pthread_mutex_t lock;
  _Atomic uint64_t begin, end;
  atomic_bool attended;   /* its worker is running */
  int members;            /* who take from it; none unless its worker leads */
  pthread_mutex_t taking; /* held for a whole take, or two members would both refill the range */
} range;

struct nq_queues {
  const nq_plan *plan;
  const nq_place *places;
  const int *leaders;
  int workers;
  range ranges[];
};

static int leader_of(const nq_queues *queues, int worker) {
  return queues->leaders ? queues->leaders[worker] : worker;
}

nq_queues *nq_queues_open(const nq_plan *plan, int workers, const nq_place *places,
                          const int *leaders) {
  nq_queues *queues =
      nq_allocate_aligned(_Alignof(nq_queues), sizeof *queues + workers * sizeof(range));
  if (!queues) return NULL;
  queues->plan = plan;
  queues->places = places;
  queues->workers = workers;
  queues->leaders = leaders;
  for (int i = 0; i < workers; i++)
    queues->ranges[i] =
        (range){.lock = PTHREAD_MUTEX_INITIALIZER, .taking = PTHREAD_MUTEX_INITIALIZER};
  for (int i = 0; i < workers; i++) queues->ranges[leader_of(queues, i)].members++;
  const double cost = nq_plan_cost(plan, 0, plan->chunks);
  uint64_t begin = 0;
  for (int i = 0, served = 0; served < workers; i++) {
    range *r = &queues->ranges[i];
    if (r->members == 0) continue;
    served += r->members;
    uint64_t end = plan->chunks;
    if (served < workers && begin < end)
      end = nq_plan_chunk_at(plan, begin, end, cost * served / workers);
    r->begin = begin;
    r->end = begin = end;
  }
  return queues;
}

void nq_queues_close(nq_queues *queues) {
  for (int i = 0; i < queues->workers; i++) {
    pthread_mutex_destroy(&queues->ranges[i].lock);
    pthread_mutex_destroy(&queues->ranges[i].taking);
  }
  nq_free_aligned(queues);
}

static int distance(const nq_queues *queues, int a, int b) {
  int level = 0;
  while (queues->places && level < NQ_DOMAIN_LEVELS &&
         queues->places[a].domain[level] != queues->places[b].domain[level])
    level++;
  return level;
}

/* A running owner would finish its next few chunks before a cold thief could. */
static uint64_t first_worth_stealing(const nq_queues *queues, const range *range) {
  return range->begin + (range->attended ? queues->plan->warm_up_chunks : 0);
}

/* The richest of the nearest workers that have chunks to spare, or -1. */
static int choose_victim(const nq_queues *queues, int thief) {
  int victim = -1;
  int nearest = 0;
  double richest = 0;
  for (int i = 0; i < queues->workers; i++) {
    uint64_t begin = first_worth_stealing(queues, &queues->ranges[i]);
    uint64_t end = queues->ranges[i].end;
    int away = distance(queues, thief, i);
    if (begin >= end || (victim >= 0 && away > nearest)) continue;
    double cost = nq_plan_cost(queues->plan, begin, end);
    if (victim >= 0 && away == nearest && cost <= richest) continue;
    victim = i;
    nearest = away;
    richest = cost;
  }
  return victim;
}

/* False if the victim ran dry meanwhile. The thief's own range is empty. */
static bool steal(nq_queues *queues, int thief, int victim, uint64_t *chunk) {
  const nq_plan *plan = queues->plan;
  range *from = &queues->ranges[victim];
  pthread_mutex_lock(&from->lock);
  uint64_t begin = first_worth_stealing(queues, from);
  uint64_t end = from->end;
  if (begin < end) {
    double half = (plan->cost_before(plan, begin) + plan->cost_before(plan, end)) / 2;
    from->end = *chunk = nq_plan_chunk_at(plan, begin, end, half);
  }
  pthread_mutex_unlock(&from->lock);
  if (begin >= end) return false;

  range *own = &queues->ranges[thief];
  pthread_mutex_lock(&own->lock);
  own->begin = *chunk + 1;
  own->end = end;
  pthread_mutex_unlock(&own->lock);
  return true;
}

static nq_taken take(nq_queues *queues, int worker, uint64_t *chunk) {
  range *own = &queues->ranges[worker];
  pthread_mutex_lock(&own->lock);
  own->attended = true;
  bool found = own->begin < own->end;
  if (found) *chunk = own->begin++;
  pthread_mutex_unlock(&own->lock);
  if (found) return NQ_OWN_CHUNK;
  for (;;) {
    int victim = choose_victim(queues, worker);
    if (victim < 0) return NQ_NONE_LEFT;
    if (steal(queues, worker, victim, chunk)) return NQ_STOLEN_CHUNK;
  }
}

nq_taken nq_queues_take(nq_queues *queues, int worker, uint64_t *chunk) {
  const int leader = leader_of(queues, worker);
  pthread_mutex_lock(&queues->ranges[leader].taking);
  const nq_taken taken = take(queues, leader, chunk);
  pthread_mutex_unlock(&queues->ranges[leader].taking);
  return taken;
}
