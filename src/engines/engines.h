/* Makes the plan of a problem, by either engine. */
#ifndef NQ_ENGINES_ENGINES_H
#define NQ_ENGINES_ENGINES_H

#include "core/problem.h"
#include "engines/targets.h"
#include "parallel/plan.h"

/* An arena of this size holds the small tiles that checks and probes of sums count. */
#define NQ_SMALL_TILE_MEMORY (48 * NQ_MIB)

/* The problem has its engine. NULL if memory is short. */
nq_plan *nq_make_plan(const nq_problem *problem, const nq_target *target);

#endif
