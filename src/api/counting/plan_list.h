/* Runs the plans of one count, one after another, and reports their progress as one. There are
 * up to four: the main plan, the other engine's for a double check, and two that count the
 * solutions which a rotation leaves unchanged. */
#ifndef NQ_API_COUNTING_PLAN_LIST_H
#define NQ_API_COUNTING_PLAN_LIST_H

#include "api/call.h"
#include "journal/pending.h"
#include "parallel/scheduler.h"

/* Runs a plan in place of the scheduler, on more than this process. */
typedef struct nq_runner {
  /* `pending` is `plan` again if the plan has a journal, and otherwise NULL. `writer` describes
   * this process. */
  nq_status (*run)(struct nq_runner *runner, const nq_plan *plan, const nq_pending *pending,
                   const nq_writer *writer, const nq_team *team, nq_run *run);
  nq_neighbours neighbours;
  int processes;  /* in all */
  bool gets_sums; /* in the other processes they mean nothing */
  /* Tells the other processes of a problem whose engine this one has chosen. May be NULL. */
  void (*announce)(nq_problem problem);
} nq_runner;

enum { NQ_MAIN, NQ_SECOND_ENGINE, NQ_HALF_TURN, NQ_QUARTER_TURN, NQ_MOST_PLANS };

typedef struct {
  nq_call *call;
  nq_runner *runner;                 /* may be NULL */
  nq_plan *plans[NQ_MOST_PLANS];     /* owned; NULL for a plan that is not needed */
  const nq_pending *pending;         /* the main plan, if it has a journal */
  const nq_problem *checked_problem; /* if not NULL, its engine passes a self-check first */
  nq_writer writer;
  nq_total sums[NQ_MOST_PLANS]; /* each plan adds to its own */
} nq_plan_list;

/* Adds the two list that Burnside's lemma needs. */
nq_status nq_add_rotation_plans(nq_plan_list *list, int n);

/* Forms the call's team, runs the list, and adds their statistics to `result`. */
nq_status nq_run_plan_list(nq_plan_list *list, nq_result *result);

void nq_free_plan_list(nq_plan_list *list);

#endif
